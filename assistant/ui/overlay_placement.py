"""Where the overlay stands on the screen."""

from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QGuiApplication, QScreen

from assistant.host import IS_MACOS
from assistant.protocol.snapshot import Rect
from assistant.ui.overlay_layout import TEXT_INSET_PX

_CARET_GAP_PX = 4
# A caret that is lower than this is only a point, on a line whose height is unknown.
_LOWEST_CARET_PX = 4
_USUAL_LINE_PX = 20


class ScreenCaret(NamedTuple):
    """A caret in Qt's units, with its screen."""

    box: QRect
    screen: QScreen
    # How many of the pixels in which it was reported go to one of those units.
    scale: float

    def x_of(self, reported_x: int) -> int:
        """Returns in Qt's units a place that was reported as the caret was."""
        left = self.screen.geometry().left()
        return left + round((reported_x - left) / self.scale)


def overlay_box(size: QSize, caret: QRect, screen: QRect, place: str = "below", room: QSize | None = None) -> QRect:
    """Returns the overlay's rectangle: wholly on the screen, and above or below the caret's line but never on it.

    `place` is a value of the setting `overlay_place`, which holds where there is room. An overlay that fits on
    neither side is cut to the larger one. It keeps its corner at the caret for as long as it is no larger than `room`.

    In place of a caret, a desktop may give the whole field or window. If that leaves no room, the overlay takes the
    top right corner, which text is least likely to reach.
    """
    line = _line_of(caret)
    screen_end = screen.bottom() + 1
    start_below = max(line.bottom() + 1 + _CARET_GAP_PX, screen.top())
    end_above = min(line.top() - _CARET_GAP_PX, screen_end)
    room_below = screen_end - start_below
    room_above = end_above - screen.top()
    width = min(size.width(), screen.width())
    height = min(size.height(), screen.height())
    most_room = max(room_above, room_below)
    wanted = size.expandedTo(room or size).boundedTo(QSize(screen.width(), most_room))
    if most_room < height and line.height() > screen.height() // 2:
        return QRect(screen.right() + 1 - width, screen.top(), width, height)
    height = min(height, most_room)
    if place == "bottom" and room_below >= wanted.height():
        return QRect(screen.left() + (screen.width() - wanted.width()) // 2, screen_end - height, width, height)
    goes_above = room_below < wanted.height() or (place == "above" and room_above >= wanted.height())
    top = end_above - height if goes_above else start_below
    left = max(screen.left(), min(caret.left() - TEXT_INSET_PX, screen.right() + 1 - wanted.width()))
    return QRect(left, top, width, height)


def _line_of(caret: QRect) -> QRect:
    """Returns a rectangle that is as high as the caret's line. A point may be that line's top or its bottom."""
    if caret.height() >= _LOWEST_CARET_PX:
        return caret
    return QRect(caret.left(), caret.top() - _USUAL_LINE_PX, 1, 2 * _USUAL_LINE_PX)


def locate_caret(caret: Rect) -> ScreenCaret:
    """Returns a caret of the desktop's, on its screen or else on the first."""
    on_each_screen = [_as_if_on(screen, caret) for screen in QGuiApplication.screens()]
    on_own_screen = (each for each in on_each_screen if each.screen.geometry().contains(each.box.topLeft()))
    return next(on_own_screen, on_each_screen[0])


def own_caret(caret: Rect, screen: QScreen) -> ScreenCaret:
    """Returns a caret that is in Qt's units already."""
    return ScreenCaret(QRect(*caret), screen, scale=1)


def _as_if_on(screen: QScreen, caret: Rect) -> ScreenCaret:
    """Returns where the caret is if it is on this screen. Qt's scaling keeps each screen's corner in place."""
    scale = 1 if IS_MACOS else screen.devicePixelRatio()  # macOS gives the caret in points, as Qt counts.
    corner = screen.geometry().topLeft()
    top_left = corner + (QPoint(caret.x, caret.y) - corner) / scale
    return ScreenCaret(QRect(top_left, QSize(caret.width, caret.height) / scale), screen, scale)
