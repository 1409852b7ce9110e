"""Xwayland's screen, on which the overlay stands on a Wayland desktop."""

from assistant.desktop.x11.connection import open_display
from assistant.desktop.x11.focused_window import describe_window
from assistant.protocol.snapshot import Rect


class Xwayland:
    """The X server of a Wayland desktop.

    The desktop measures in logical pixels. Xwayland's may be smaller, so that its windows are sharp on a scaled screen.
    At 200%, a desktop that is 1,000 wide then has an X screen of 2,000.
    """

    def __init__(self) -> None:
        self._display = open_display()

    def scale(self, desktop_width: int) -> float:
        """Returns how many of its pixels go to one of a desktop that is this wide."""
        return float(self._display.screen().root.get_geometry().width / desktop_width)

    def has_focus_in(self, process: int) -> bool:
        """Returns whether that process has the keyboard in a window of Xwayland's, and not in a Wayland one."""
        window = describe_window(self._display.get_input_focus().focus)
        return window is not None and window.process == process


def scaled(box: Rect, scale: float) -> Rect:
    return Rect(*(round(value * scale) for value in box))
