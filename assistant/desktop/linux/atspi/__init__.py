"""Text fields as AT-SPI, the accessibility bus of Linux desktops, shows them."""
