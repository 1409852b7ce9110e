"""The two Qt editors whose characters' rectangles are wrong: QPlainTextEdit, and KDE's KTextEditor."""

import re
from collections import deque
from functools import lru_cache
from itertools import islice

from assistant.desktop.linux.atspi.ancestry import parent_of
from assistant.desktop.linux.atspi.coordinates import FieldCoordinates
from assistant.desktop.linux.atspi.text import AtspiText
from assistant.protocol.snapshot import Rect

# What lies between the top of a QPlainTextEdit and its first line: the frame, and the document's margin.
_FRAME_PX = 1
_MARGIN_PX = 4
# A line is up to this many times as high as a letter is wide. In the usual monospaced fonts it is 1.9 to 2.3.
_LINE_HEIGHT_IN_LETTER_WIDTHS = 2.4
# Enough for one to be of the usual width, in a font whose letters differ.
_LETTERS_MEASURED = 6


class StackedParagraphs:
    """The true lines of a QPlainTextEdit.

    It reports every paragraph at its top, less one pixel for each line that is scrolled away.
    """

    def __init__(self, field: AtspiText, coordinates: FieldCoordinates) -> None:
        self._field = field
        self._coordinates = coordinates
        # Whether the field has been seen to be one. Qt's other fields have their lines right.
        self._is_stacked = False
        self._cached_line_count = lru_cache(maxsize=1)(self._line_count)

    def shift_px(self, offset: int, before: str, line_height_px: int, field: Rect) -> int | None:
        """Returns how far down the caret's paragraph truly is, or None if too many stand above it to count them."""
        earlier_paragraphs = before[: before.rfind("\n") + 1]
        text_top = self._box(0).y
        if earlier_paragraphs:
            self._is_stacked = self._box(offset + self._field.units(earlier_paragraphs)).y == text_top
        # With one paragraph, it shows only by the margin that it leaves out.
        lacks_margin = not earlier_paragraphs and not offset and text_top == field.y + _FRAME_PX
        if not (self._is_stacked or lacks_margin):
            return 0
        if offset:
            return None
        lines_scrolled_away = field.y + _FRAME_PX - text_top
        lines_above = self._cached_line_count(earlier_paragraphs, field.width) - lines_scrolled_away
        margin_px = 0 if lines_scrolled_away else _MARGIN_PX
        first_line_y = field.y + _FRAME_PX + margin_px
        return first_line_y + lines_above * line_height_px - text_top

    def _line_count(self, paragraphs: str, _field_width: int) -> int:
        """Returns how many lines they take after wrapping. The width is only part of the cache's key."""
        first = self._box(0)
        line_height = max(first.height, 1)
        lines = 0
        for line_break in re.finditer("\n", paragraphs):
            last = self._box(self._field.units(paragraphs[: line_break.start()]))
            lines += 1 + round((last.y - first.y) / line_height)
        return lines

    def _box(self, offset: int) -> Rect:
        return self._coordinates.character_box(self._field, offset)


class KTextEditorCaret:
    """The caret of a KTextEditor, in whichever application.

    That gives a character the rectangle from its own top left corner to the next one's. So a letter has a width and no
    height, by which the editor is known. It also adds the margin with the line numbers twice.

    Its measures are kept from one key to the next, since a read that takes long is overtaken by a fast typist.
    """

    def __init__(self, field: AtspiText, coordinates: FieldCoordinates) -> None:
        self._field = field
        self._coordinates = coordinates
        self._letter_widths_px: deque[int] = deque(maxlen=_LETTERS_MEASURED)
        self._cached_margin_px = lru_cache(maxsize=1)(self._margin_px)

    def line(self, offset: int, before: str, previous: Rect | None, following: Rect, field: Rect) -> Rect | None:
        """Returns the caret as a line of no width, or None if the field is no KTextEditor.

        `previous` and `following` are the characters beside it. A paragraph's start has no previous one.
        """
        if not self._letter_widths_px:
            self._measure_last_letters(offset, before)
        elif previous and previous.width > 0 and before[-1].isprintable():
            self._letter_widths_px.append(previous.width)
        if not self._letter_widths_px:
            return None
        # At a wrap, the following character is on the next line.
        top = min(previous.y, following.y) if previous else following.y
        bottom = following.y + round(max(self._letter_widths_px) * _LINE_HEIGHT_IN_LETTER_WIDTHS)
        return Rect(following.x - self._cached_margin_px(field.x), top, 0, bottom - top)

    def _measure_last_letters(self, offset: int, before: str) -> None:
        """Notes their widths, unless they have a height as well."""
        positions = (position for position in reversed(range(len(before))) if before[position].isprintable())
        for position in islice(positions, _LETTERS_MEASURED):
            box = self._coordinates.character_box(self._field, offset + self._field.units(before[:position]))
            if box.width > 0 and box.height > 0:
                return
            if box.width > 0:
                self._letter_widths_px.append(box.width)

    def _margin_px(self, field_x: int) -> int:
        return field_x - self._coordinates.bounds(parent_of(self._field.bus, self._field.target)).x
