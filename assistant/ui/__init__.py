"""The tray and the overlay: the only code that imports Qt."""
