"""The parts for GNOME on Wayland: text comes through AT-SPI, and keys through an IBus engine."""
