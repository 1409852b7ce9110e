"""Fields as the accessibility bus shows them, for the X11 and the Wayland back end."""
