"""IBus, the input method framework through which keys come on Wayland."""
