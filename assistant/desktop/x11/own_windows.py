"""What the tray's own windows need of an X server. On a Wayland desktop too they are X11's, through Xwayland."""

import contextlib
import ctypes
import os
from functools import cache

from Xlib.display import Display

from assistant.desktop.x11.connection import XConnection, open_display
from assistant.desktop.x11.key_grabs import stroke_of
from assistant.desktop.x11.key_sender import KeySender
from assistant.errors import UserError
from assistant.settings.chord import Chord


def check_display() -> None:
    """Raises UserError, which says what to do, if Qt could not open a window on the display."""
    if not os.environ.get("DISPLAY"):
        raise UserError("There is no display: DISPLAY is not set. Start Typing Assistant from a desktop.")
    open_display().close()
    try:
        ctypes.CDLL("libxcb-cursor.so.0")
    except OSError:
        raise UserError("No window can be opened without libxcb-cursor. Install libxcb-cursor0.") from None


def has_compositor() -> bool:
    """Returns whether a compositing manager runs, which the user may turn on or off at any time."""
    display = _kept_display()
    return bool(display.get_selection_owner(display.get_atom(f"_NET_WM_CM_S{display.get_default_screen()}")))


@cache
def _kept_display() -> Display:
    return open_display()


def press_chord(chord: Chord) -> None:
    """Presses the chord as a keyboard would, for the test that `doctor` makes in a window of ours."""
    connection = XConnection()
    with contextlib.closing(connection.display):
        stroke = stroke_of(connection, chord)
        KeySender(connection).press([stroke] if stroke else [])
