"""What X11 and Wayland share of Linux itself."""
