"""Where a field's caret is on the screen, from AT-SPI."""

import re
from collections.abc import Callable
from functools import lru_cache

from assistant.debug import log
from assistant.desktop.core.text import NoAnswer
from assistant.desktop.linux.atspi.bus import Accessible
from assistant.desktop.linux.atspi.text import AtspiText
from assistant.protocol.snapshot import Rect

# AT-SPI's kinds of coordinates.
SCREEN_COORDINATES = 0
_WINDOW_COORDINATES = 1
# What lies between the top of a QPlainTextEdit and its first line: the frame, and the document's margin.
_QT_FRAME_PX = 1
_QT_MARGIN_PX = 4
_CARET_WIDTH_PX = 1
# A screen's scale is rounded to a multiple of this: 100%, 125%, 150% and so on.
_SCALE_STEP = 0.25


class CaretLocator:
    """Finds the caret's rectangle from that of a character beside it, and corrects what toolkits get wrong.

    Some toolkits measure from their window's corner, some in pixels that the screen scales, and QPlainTextEdit as if
    each paragraph were the first. The field's `quirks` say which.
    """

    def __init__(self, field: AtspiText, window: Callable[[], Rect], frame: Accessible | None) -> None:
        """`window` gives the true place of the field's window on the screen. `frame` is that window on the bus."""
        self._field = field
        self._window_rectangle = window
        self._frame = frame
        self._quirks = field.quirks
        self._coordinates = _WINDOW_COORDINATES if field.quirks.window_coordinates else SCREEN_COORDINATES
        self._cached_line_count = lru_cache(maxsize=1)(self._line_count)
        self._cached_frame_size = lru_cache(maxsize=1)(self._frame_size)

    def rectangle(self, text: AtspiText, offset: int, before: str) -> Rect:
        """Returns the caret's rectangle, or the whole field's where it will not say, so that no text gets covered.

        `before` is the text up to the caret, and starts at `offset`.
        """
        try:
            if caret := self._beside_character(text, offset, before):
                if self._quirks.stacks_paragraphs and "\n" in before:
                    caret = self._moved_to_its_paragraph(caret, offset, before)
                return self._on_screen(caret)
        except NoAnswer as error:
            log.debug("The field does not say where its caret is: %s", error)
        return self._on_screen(self._bounds(self._field.target))

    def _beside_character(self, text: AtspiText, offset: int, before: str) -> Rect | None:
        # At the end of the text Qt and Chromium give an empty rectangle, so the character before the caret is asked.
        if before and not before.endswith("\n"):
            box = self._character_box(text, offset + text.units(before[:-1]))
            x = box.x + box.width
        else:
            box = self._character_box(text, offset + text.units(before))
            x = box.x
        return Rect(x, box.y, _CARET_WIDTH_PX, box.height) if box.height > 0 else None

    def _on_screen(self, box: Rect) -> Rect:
        """Converts to the screen's pixels. The scale is the window's true width over the one its application gives."""
        if not self._quirks.scales_pixels:
            return box
        window = self._window_rectangle()
        frame_width, frame_height = self._cached_frame_size(window.width, window.height)
        scale = max(1.0, round(window.width / frame_width / _SCALE_STEP) * _SCALE_STEP)
        x = box.x * scale
        y = box.y * scale
        if self._quirks.window_coordinates:  # What the frame leaves of the window is its border, half on each side.
            x += window.x + (window.width - frame_width * scale) / 2
            y += window.y + (window.height - frame_height * scale) / 2
        return Rect(round(x), round(y), round(box.width * scale), round(box.height * scale))

    def _frame_size(self, window_width: int, window_height: int) -> tuple[int, int]:
        """Returns the size that the application gives for its window, which is truly of this size."""
        frame = self._bounds(self._frame) if self._frame else None
        if frame and frame.width > 0:
            return frame.width, frame.height
        return window_width, window_height

    def _moved_to_its_paragraph(self, caret: Rect, offset: int, before: str) -> Rect:
        """Moves the caret down by the lines of the paragraphs above it.

        QPlainTextEdit lays every paragraph out at the top, less one pixel for each line that is scrolled away.
        """
        field = self._bounds(self._field.target)
        earlier_paragraphs = before[: before.rfind("\n") + 1]
        text_top = self._character_box(self._field, 0).y
        paragraph_top = self._character_box(self._field, offset + self._field.units(earlier_paragraphs)).y
        if paragraph_top != text_top:
            return caret  # This is another of Qt's fields, which has it right.
        if offset:
            return Rect(caret.x, field.y, _CARET_WIDTH_PX, field.height)  # There are too many paragraphs to count.
        lines_scrolled_away = field.y + _QT_FRAME_PX - text_top
        lines_above = self._cached_line_count(earlier_paragraphs, field.width) - lines_scrolled_away
        first_line_y = field.y + _QT_FRAME_PX + _QT_MARGIN_PX
        y = first_line_y + lines_above * caret.height + (caret.y - paragraph_top)
        lowest_y = field.y + field.height - caret.height
        return caret._replace(y=max(field.y, min(y, lowest_y)))

    def _line_count(self, paragraphs: str, _field_width: int) -> int:
        """Returns how many lines they take after wrapping. The width is only part of the cache's key."""
        first = self._character_box(self._field, 0)
        line_height = max(first.height, 1)
        lines = 0
        for line_break in re.finditer("\n", paragraphs):
            last = self._character_box(self._field, self._field.units(paragraphs[: line_break.start()]))
            lines += 1 + round((last.y - first.y) / line_height)
        return lines

    def _bounds(self, target: Accessible) -> Rect:
        return Rect(*self._field.bus.call(target, "Component.GetExtents", "u", self._coordinates))

    def _character_box(self, text: AtspiText, offset: int) -> Rect:
        return Rect(*text.call("Text.GetCharacterExtents", "iu", offset, self._coordinates))
