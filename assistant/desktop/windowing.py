"""Whether Qt can open a window here. Where it cannot, it aborts the process."""

import ctypes
import os
import sys

from assistant.errors import UserError


def check_for_windows() -> None:
    is_x11 = not os.environ.get("WAYLAND_DISPLAY") and os.environ.get("QT_QPA_PLATFORM", "xcb") == "xcb"
    if sys.platform == "linux" and is_x11:
        check_for_x11()


def check_for_x11() -> None:
    if not os.environ.get("DISPLAY"):
        raise UserError("There is no display: DISPLAY is not set. Start Typing Assistant from a desktop.")
    from assistant.desktop.x11.server import open_display  # Its library exists only on Linux.

    open_display().close()
    try:
        ctypes.CDLL("libxcb-cursor.so.0")
    except OSError:
        raise UserError("No window can be opened without libxcb-cursor. Install libxcb-cursor0.") from None
