"""A field's rectangles as its application gives them over AT-SPI, and their conversion to the screen's pixels."""

from collections.abc import Callable
from functools import cached_property, lru_cache

from assistant.desktop.linux.atspi.ancestry import ancestry_of
from assistant.desktop.linux.atspi.bus import Accessible
from assistant.desktop.linux.atspi.libreoffice import is_in_document
from assistant.desktop.linux.atspi.text import AtspiText
from assistant.protocol.snapshot import Rect

# AT-SPI's kinds of coordinates.
SCREEN_COORDINATES = 0
_WINDOW_COORDINATES = 1
# AT-SPI's number for the role.
_ROOT_PANE_ROLE = 46
# A screen's scale is rounded to a multiple of this: 100%, 125%, 150% and so on.
_SCALE_STEP = 0.25


class FieldCoordinates:
    """The coordinates in which a field's application measures. Any method may raise NoAnswer.

    Some toolkits measure from their window's corner, and some in pixels that the screen scales. LibreOffice measures
    its documents as if the window had no menu bar. The field's `quirks` say which.
    """

    def __init__(self, field: AtspiText, window: Callable[[], Rect], frame: Accessible | None) -> None:
        """`window` gives the true place of the field's window on the screen. `frame` is that window on the bus."""
        self._field = field
        self._window_rectangle = window
        self._frame = frame
        self._quirks = field.quirks
        self._cached_frame_size = lru_cache(maxsize=1)(self._frame_size)

    def character_box(self, text: AtspiText, offset: int) -> Rect:
        part, own_offset = text.locate(offset)
        return Rect(*part.call("Text.GetCharacterExtents", "iu", own_offset, self._kind))

    def bounds(self, target: Accessible) -> Rect:
        """Returns a whole object's rectangle, in the same coordinates as a character's."""
        if self._kind == _WINDOW_COORDINATES and self._quirks.distorts_window_extents and self._frame:
            box = self._extents(target, SCREEN_COORDINATES)
            frame = self._extents(self._frame, SCREEN_COORDINATES)
            return box._replace(x=box.x - frame.x, y=box.y - frame.y)
        box = self._extents(target, self._kind)
        if self._quirks.scales_bounds and self._frame and target != self._frame:
            window = self._window_rectangle()
            frame_width, _frame_height = self._cached_frame_size(window.width, window.height)
            return _transformed(box, _scale_of(window, frame_width), 0, 0)
        return box

    def on_screen(self, box: Rect) -> Rect:
        """Converts to the screen's pixels."""
        if self._root_pane:
            return self._on_screen_from_pane(box, self.bounds(self._root_pane))
        if not self._quirks.scales_pixels:
            return box
        window = self._window_rectangle()
        frame_width, frame_height = self._cached_frame_size(window.width, window.height)
        scale = _scale_of(window, frame_width)
        if not self._quirks.window_coordinates:
            return _transformed(box, scale, 0, 0)
        # What the frame leaves of the window is its border, half on each side.
        left = window.x + (window.width - frame_width * scale) / 2
        top = window.y + (window.height - frame_height * scale) / 2
        return _transformed(box, scale, left, top)

    @cached_property
    def _kind(self) -> int:
        # A cell's window coordinates are not from the same corner as its root pane's.
        if self._quirks.window_coordinates and not self._root_pane:
            return _WINDOW_COORDINATES
        return SCREEN_COORDINATES

    @cached_property
    def _root_pane(self) -> Accessible | None:
        """The part of the window below its menu bar, if the field's rectangles are right only in relation to that.

        Fields outside the document, such as the formula bar, are the toolkit's own widgets, which are measured rightly.
        """
        if not self._quirks.omits_menu_bar:
            return None
        ancestry = ancestry_of(self._field.bus, self._field.target, is_in_browser=False)
        if not is_in_document(ancestry):
            return None
        roles = ancestry.roles
        return next((ancestor for ancestor in reversed(roles) if roles[ancestor] == _ROOT_PANE_ROLE), None)

    def _on_screen_from_pane(self, box: Rect, pane: Rect) -> Rect:
        """The pane and the window have the same bottom left corner, whatever stands above the pane."""
        window = self._window_rectangle()
        scale = _scale_of(window, pane.width)
        left = window.x - pane.x * scale
        top = window.y + window.height - (pane.y + pane.height) * scale
        return _transformed(box, scale, left, top)

    def _frame_size(self, window_width: int, window_height: int) -> tuple[int, int]:
        """Returns the size that the application gives for its window, which is truly of this size."""
        frame = self.bounds(self._frame) if self._frame else None
        if frame and frame.width > 0:
            return frame.width, frame.height
        return window_width, window_height

    def _extents(self, target: Accessible, kind: int) -> Rect:
        return Rect(*self._field.bus.call(target, "Component.GetExtents", "u", kind))


def _scale_of(window: Rect, given_width: int) -> float:
    """Returns the window's true width over the one that its application gives."""
    if given_width <= 0:
        return 1.0
    return max(1.0, round(window.width / given_width / _SCALE_STEP) * _SCALE_STEP)


def _transformed(box: Rect, scale: float, left: float, top: float) -> Rect:
    """Returns the box scaled, and with its origin at (left, top)."""
    x = left + box.x * scale
    y = top + box.y * scale
    return Rect(round(x), round(y), round(box.width * scale), round(box.height * scale))
