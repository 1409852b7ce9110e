"""The parts for KDE Plasma on Wayland. Text comes through AT-SPI, windows through a KWin script, and keys by a relay.

KWin shows keys only to its input method, which Plasma calls the Virtual Keyboard, and it starts that program itself.
Ours is the relay: a small process that lasts as long as the desktop, and that a helper asks for keys.

    keyboard -> KWin -> relay -> helper, which answers "pass it on" or "kept"
                 |        `-> KWin -> application, once that answer is back
                 `-> application, while no helper wants keys
"""
