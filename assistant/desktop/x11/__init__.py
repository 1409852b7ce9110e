"""X11: fields through AT-SPI, keys through grabs."""
