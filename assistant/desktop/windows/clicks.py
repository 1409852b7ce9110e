"""Mouse clicks on Windows. They wait behind the user's keys, so that those reach the field that they were typed in."""

import ctypes
from ctypes.wintypes import POINT
from typing import NamedTuple

from assistant.desktop.windows.strokes import OWN_EVENT_TAG, InputRefused
from assistant.desktop.windows.virtual_keys import VK_LBUTTON, VK_MBUTTON, VK_RBUTTON
from assistant.desktop.windows.win32 import InputWithMouse, MouseInput, api


class ButtonAction(NamedTuple):
    """A button's press or release. The button is named by its virtual key."""

    button: int
    is_press: bool


class Click(NamedTuple):
    """A button's press or release, at a place on the screen."""

    action: ButtonAction
    x: int
    y: int


ACTION_BY_MESSAGE = {
    0x0201: ButtonAction(VK_LBUTTON, is_press=True),  # WM_LBUTTONDOWN
    0x0202: ButtonAction(VK_LBUTTON, is_press=False),  # WM_LBUTTONUP
    0x0204: ButtonAction(VK_RBUTTON, is_press=True),  # WM_RBUTTONDOWN
    0x0205: ButtonAction(VK_RBUTTON, is_press=False),  # WM_RBUTTONUP
    0x0207: ButtonAction(VK_MBUTTON, is_press=True),  # WM_MBUTTONDOWN
    0x0208: ButtonAction(VK_MBUTTON, is_press=False),  # WM_MBUTTONUP
}
_INPUT_FLAG_BY_ACTION = {
    ButtonAction(VK_LBUTTON, is_press=True): 0x02,  # MOUSEEVENTF_LEFTDOWN
    ButtonAction(VK_LBUTTON, is_press=False): 0x04,  # MOUSEEVENTF_LEFTUP
    ButtonAction(VK_RBUTTON, is_press=True): 0x08,  # MOUSEEVENTF_RIGHTDOWN
    ButtonAction(VK_RBUTTON, is_press=False): 0x10,  # MOUSEEVENTF_RIGHTUP
    ButtonAction(VK_MBUTTON, is_press=True): 0x20,  # MOUSEEVENTF_MIDDLEDOWN
    ButtonAction(VK_MBUTTON, is_press=False): 0x40,  # MOUSEEVENTF_MIDDLEUP
}
_SWAPPED_BUTTONS = {VK_LBUTTON: VK_RBUTTON, VK_RBUTTON: VK_LBUTTON, VK_MBUTTON: VK_MBUTTON}
_INPUT_MOUSE = 0
_SM_SWAPBUTTON = 23


def send(click: Click) -> None:
    """Sends the click at its own place, and leaves the pointer where it is now. Raises InputRefused."""
    action = click.action
    if api.GetSystemMetrics(_SM_SWAPBUTTON):  # The hook names a button by its job, and SendInput by its side.
        action = action._replace(button=_SWAPPED_BUTTONS[action.button])
    event = MouseInput(flags=_INPUT_FLAG_BY_ACTION[action], tag=OWN_EVENT_TAG)
    inputs = (InputWithMouse * 1)(InputWithMouse(_INPUT_MOUSE, event))
    pointer = POINT()
    if not (api.GetCursorPos(pointer) and api.SetCursorPos(click.x, click.y)):
        raise InputRefused(sent=0)
    sent = api.SendInput(len(inputs), inputs, ctypes.sizeof(InputWithMouse))
    api.SetCursorPos(pointer.x, pointer.y)
    if not sent:
        raise InputRefused(sent=0)
