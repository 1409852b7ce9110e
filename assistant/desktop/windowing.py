"""The check that Qt can open a window here. Where it cannot, Qt aborts the process."""

import os
import sys


def check_window_system() -> None:
    """Raises UserError, which says what to do, if no window can be opened."""
    is_x11 = not os.environ.get("WAYLAND_DISPLAY") and os.environ.get("QT_QPA_PLATFORM", "xcb") == "xcb"
    if sys.platform == "linux" and is_x11:
        from assistant.desktop.x11.own_windows import check_display  # Its library exists only on Linux.

        check_display()
