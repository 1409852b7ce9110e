"""Picks the back end for this desktop."""

import os
import sys

from assistant.engine.system import System
from assistant.errors import UserError

_WITHOUT_DESKTOP = "The commands predict, correct and guard work anywhere."


def this_system() -> System:
    """Raises UserError where there is no back end, with the cure."""
    if sys.platform != "linux":
        raise UserError(f"The tray runs only on Linux with X11. {_WITHOUT_DESKTOP}")
    if os.environ.get("XDG_SESSION_TYPE") == "wayland":
        raise UserError(
            "This is a Wayland session, where the tray cannot hear its keys. "
            f"Choose an X11 (Xorg) session when you log in. {_WITHOUT_DESKTOP}"
        )
    if not os.environ.get("DISPLAY"):
        raise UserError(f"There is no display: DISPLAY is not set. Start the tray from a desktop. {_WITHOUT_DESKTOP}")
    from assistant.desktop.x11.system import X11

    return X11()
