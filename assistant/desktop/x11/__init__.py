"""The parts for X11: text comes through AT-SPI, and keys through grabs."""
