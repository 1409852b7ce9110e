"""The tray, the overlay and the windows: the only code that imports Qt."""
