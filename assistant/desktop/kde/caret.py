"""Where the caret is on Plasma: AT-SPI tells its place in the window, and KWin the window's on the desktop."""

from dataclasses import replace
from functools import lru_cache

from assistant.desktop.kde.focused_window import KWinWindow
from assistant.desktop.linux.atspi.bus import Accessible
from assistant.desktop.linux.atspi.caret import CaretLocator
from assistant.desktop.linux.atspi.kinds import screen_extents_of
from assistant.desktop.linux.atspi.text import AtspiText
from assistant.desktop.x11.xwayland import Xwayland, scaled
from assistant.protocol.snapshot import Rect


class KdeCaret:
    """Finds a field's caret on Xwayland's screen, where the overlay is.

    An application on Xwayland knows that screen. A Wayland one measures from the corner of its `frame`: a browser in
    the screen's own pixels, and others in logical ones. Some count their shadow as part of that frame, which its size
    tells.
    """

    def __init__(self, field: AtspiText, frame: Accessible | None, window: KWinWindow, xwayland: Xwayland) -> None:
        self._field = field
        self._frame = frame
        self._window = window
        self._xwayland = xwayland
        self._cached_frame_box = lru_cache(maxsize=1)(self._frame_box)
        self._is_on_xwayland = xwayland.has_focus_in(window.process)
        if self._is_on_xwayland:
            self._locator = CaretLocator(field, lambda: self._on_xwayland(window.content), frame)
        else:
            unconverted = AtspiText(field.bus, field.target, replace(field.quirks, scales_pixels=False))
            self._locator = CaretLocator(unconverted, self._content_in_frame, frame)
        self.room_lines = self._locator.room_lines

    def rectangle(self, text: AtspiText, offset: int, before: str) -> Rect:
        caret = self._locator.rectangle(text, offset, before)
        if self._is_on_xwayland:
            return caret
        caret = scaled(caret, 1 / self._pixels_per_logical())
        left, top = self._origin()
        return self._on_xwayland(caret._replace(x=left + caret.x, y=top + caret.y))

    def _content_in_frame(self) -> Rect:
        """Returns the window without its shadow, as a Wayland application would measure it."""
        content = self._window.content
        left, top = self._origin()
        return scaled(content._replace(x=content.x - left, y=content.y - top), self._pixels_per_logical())

    def _origin(self) -> tuple[int, int]:
        """Returns the place on the desktop that a Wayland application measures from."""
        window = self._window
        frame = self._cached_frame_box(window.surface)
        drawn = min((window.content, window.surface), key=lambda box: abs(box.width - frame.width))
        if self._field.quirks.window_coordinates:
            return drawn.x, drawn.y
        return drawn.x - frame.x, drawn.y - frame.y

    def _pixels_per_logical(self) -> float:
        return self._window.scale if self._field.quirks.has_web_engine else 1.0

    def _frame_box(self, _surface: Rect) -> Rect:
        """Returns the window as its application gives it. The argument is only the cache's key."""
        box = screen_extents_of(self._field.bus, self._frame) if self._frame else None
        if box and box.width > 0:
            return box
        return self._window.content._replace(x=0, y=0)

    def _on_xwayland(self, box: Rect) -> Rect:
        return scaled(box, self._xwayland.scale(self._window.desktop_width))
