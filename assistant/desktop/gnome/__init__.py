"""The back end for GNOME on Wayland: keys come through an IBus engine, and text through AT-SPI."""
