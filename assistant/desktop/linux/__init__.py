"""What the Linux desktops share: AT-SPI, IBus, libxkbcommon, /proc and freedesktop.org's launchers."""
