"""Where a field's caret is on the screen, from AT-SPI."""

from collections.abc import Callable

from assistant.debug import log
from assistant.desktop.core.text import NoAnswer
from assistant.desktop.linux.atspi.bus import Accessible
from assistant.desktop.linux.atspi.coordinates import FieldCoordinates
from assistant.desktop.linux.atspi.qt_carets import KTextEditorCaret, StackedParagraphs
from assistant.desktop.linux.atspi.text import AtspiText
from assistant.protocol.snapshot import Rect

_CARET_WIDTH_PX = 1
# The next line of a paragraph starts within this many line heights, even with double spacing.
_WIDEST_SPACING_LINES = 3
# A caret up to this many lines outside its field is being scrolled in. One that is further out is wrongly reported.
_MOST_LINES_OUTSIDE = 3


class CaretLocator:
    """Finds the caret's rectangle from those of the characters beside it.

    The overlay keeps clear of the rectangle, so that must hold the caret's line. Where the line is in doubt, the
    rectangle grows: to two lines at a wrap, and to the whole field or window where the application will not say.
    """

    def __init__(self, field: AtspiText, window: Callable[[], Rect], frame: Accessible | None) -> None:
        """`window` gives the true place of the field's window on the screen. `frame` is that window on the bus."""
        self._field = field
        self._window_rectangle = window
        self._coordinates = FieldCoordinates(field, window, frame)
        self._stacked_paragraphs = StackedParagraphs(field, self._coordinates)
        self._ktexteditor = KTextEditorCaret(field, self._coordinates)

    def rectangle(self, text: AtspiText, offset: int, before: str) -> Rect:
        """Returns the caret's rectangle on the screen. `before` is the text from `offset` to the caret."""
        field = self._coordinates.bounds(self._field.target)
        try:
            caret = self._reported_caret(text, offset, before, field)
        except NoAnswer as error:
            log.debug("The field does not say where its caret is: %s", error)
            caret = None
        if field.height > 0:
            return self._coordinates.on_screen(_within(caret, field) if caret else field)
        return self._coordinates.on_screen(caret) if caret else self._window_rectangle()

    def room_lines(self, text: AtspiText, offset: int, before: str) -> float | None:
        """Returns how far the field's right edge is from the character before the caret, in heights of that.

        In that measure it holds at any scale, and for a caret's rectangle that comes from elsewhere.
        """
        if not before:
            return None
        try:
            field = self._coordinates.bounds(self._field.target)
            previous = self._coordinates.character_box(text, offset + text.units(before[:-1]))
        except NoAnswer:
            return None
        if not _is_character(previous) or not field.x <= previous.x < field.x + field.width:
            return None
        return (field.x + field.width - previous.x - previous.width) / previous.height

    def _reported_caret(self, text: AtspiText, offset: int, before: str, field: Rect) -> Rect | None:
        following = self._coordinates.character_box(text, offset + text.units(before))
        previous = None
        if before and not before.endswith("\n"):
            previous = self._coordinates.character_box(text, offset + text.units(before[:-1]))
        # At the end of the text Qt and Chromium give an empty rectangle, so the character before the caret comes first.
        if previous and _is_character(previous):
            caret = _between(previous, following)
            line_height_px = previous.height
        elif _is_character(following):
            caret = following._replace(width=_CARET_WIDTH_PX)
            line_height_px = following.height
        else:
            is_native = not text.quirks.has_web_engine
            line = self._ktexteditor.line(offset, before, previous, following, field) if is_native else None
            return line._replace(width=_CARET_WIDTH_PX) if line else None
        if not self._field.quirks.stacks_paragraphs:
            return caret
        shift_px = self._stacked_paragraphs.shift_px(offset, before, line_height_px, field)
        if shift_px is None:
            return Rect(caret.x, field.y, _CARET_WIDTH_PX, field.height)
        return caret._replace(y=caret.y + shift_px)


def _is_character(box: Rect) -> bool:
    return box.height > 0 and box.width >= 0


def _between(previous: Rect, following: Rect) -> Rect:
    """Returns the caret between two characters. At a wrap it takes both lines: End and Home give the same offset."""
    lines_down = (following.y - previous.y) / previous.height
    is_wrapped = _is_character(following) and following.x < previous.x and 0.5 < lines_down <= _WIDEST_SPACING_LINES
    if is_wrapped:
        return Rect(following.x, previous.y, _CARET_WIDTH_PX, following.y + following.height - previous.y)
    return Rect(previous.x + previous.width, previous.y, _CARET_WIDTH_PX, previous.height)


def _within(caret: Rect, field: Rect) -> Rect:
    """Returns the caret, stretched to the line at its field's edge if it lies beyond that. No event ends a scroll."""
    x = max(field.x, min(caret.x, field.x + field.width))
    y = max(field.y, min(caret.y, field.y + field.height - caret.height))
    distance_px = abs(caret.y - y)
    if distance_px > _MOST_LINES_OUTSIDE * caret.height:
        return field
    return Rect(x, min(y, caret.y), caret.width, caret.height + distance_px)
