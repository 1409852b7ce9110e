"""Mouse buttons that wait behind the user's keys, so that those still reach the field that they were typed in."""

import ctypes
from ctypes.wintypes import POINT
from typing import NamedTuple

from assistant.desktop.windows.strokes import TAG, InputRefused
from assistant.desktop.windows.win32 import ButtonInput, MouseInput, api

LEFT, RIGHT, MIDDLE = 0x01, 0x02, 0x04
# Each message of the hook, with its button's virtual key and whether that goes down.
BUTTON_MESSAGES = {
    0x0201: (LEFT, True),
    0x0202: (LEFT, False),
    0x0204: (RIGHT, True),
    0x0205: (RIGHT, False),
    0x0207: (MIDDLE, True),
    0x0208: (MIDDLE, False),
}
# SendInput's flags for a press and a release.
_FLAGS = {LEFT: (0x02, 0x04), RIGHT: (0x08, 0x10), MIDDLE: (0x20, 0x40)}
_SWAPPED = {LEFT: RIGHT, RIGHT: LEFT, MIDDLE: MIDDLE}
_MOUSE = 0
_SM_SWAPBUTTON = 23


class Click(NamedTuple):
    """A button's press or release, at a place on the screen."""

    button: int
    is_press: bool
    x: int
    y: int


def send(click: Click) -> None:
    """Sends the click at its own place, and leaves the pointer where it is now. Raises InputRefused."""
    # The hook names a button by its job, and SendInput by its side.
    button = _SWAPPED[click.button] if api.GetSystemMetrics(_SM_SWAPBUTTON) else click.button
    press, release = _FLAGS[button]
    inputs = (ButtonInput * 1)(ButtonInput(_MOUSE, MouseInput(flags=press if click.is_press else release, tag=TAG)))
    pointer = POINT()
    if not (api.GetCursorPos(pointer) and api.SetCursorPos(click.x, click.y)):
        raise InputRefused(0)
    sent = api.SendInput(1, inputs, ctypes.sizeof(ButtonInput))
    api.SetCursorPos(pointer.x, pointer.y)
    if not sent:
        raise InputRefused(0)
