"""Where the overlay stands on the screen."""

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QGuiApplication, QScreen

from assistant.host import IS_MACOS
from assistant.protocol.snapshot import Rect
from assistant.ui.overlay_layout import PADDING_PX

_CARET_GAP_PX = 4
# A caret that is lower than this is only a point, on a line whose height is unknown.
_LOWEST_CARET_PX = 4
_USUAL_LINE_PX = 20


def overlay_box(size: QSize, caret: QRect, screen: QRect, place: str = "below") -> QRect:
    """Returns the overlay's rectangle: wholly on the screen, and above or below the caret's line but never on it.

    `place` is a value of the setting `overlay_place`, which holds where there is room. An overlay that fits on
    neither side is cut to the larger one.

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
    rightmost = screen.right() + 1 - width
    most_room = max(room_above, room_below)
    if most_room < height and line.height() > screen.height() // 2:
        return QRect(rightmost, screen.top(), width, height)
    height = min(height, most_room)
    if place == "bottom" and room_below >= height:
        return QRect(screen.left() + (screen.width() - width) // 2, screen_end - height, width, height)
    goes_above = room_below < height or (place == "above" and room_above >= height)
    top = end_above - height if goes_above else start_below
    left = max(screen.left(), min(caret.left() - PADDING_PX, rightmost))
    return QRect(left, top, width, height)


def _line_of(caret: QRect) -> QRect:
    """Returns a rectangle that is as high as the caret's line. A point may be that line's top or its bottom."""
    if caret.height() >= _LOWEST_CARET_PX:
        return caret
    return QRect(caret.left(), caret.top() - _USUAL_LINE_PX, 1, 2 * _USUAL_LINE_PX)


def locate_caret(caret: Rect) -> tuple[QRect, QScreen]:
    """Returns a caret of the desktop's in Qt's scaled coordinates, and its screen, or else the first screen."""
    screens = QGuiApplication.screens()
    for screen in screens:
        scaled_caret = _scaled(caret, screen)
        if screen.geometry().contains(scaled_caret.topLeft()):
            return scaled_caret, screen
    return _scaled(caret, screens[0]), screens[0]


def _scaled(caret: Rect, screen: QScreen) -> QRect:
    """Returns where the caret is if it is on this screen. Qt's scaling keeps each screen's corner in place."""
    scale = 1 if IS_MACOS else screen.devicePixelRatio()  # macOS gives the caret in points, as Qt counts.
    corner = screen.geometry().topLeft()
    top_left = corner + (QPoint(caret.x, caret.y) - corner) / scale
    return QRect(top_left, QSize(caret.width, caret.height) / scale)
