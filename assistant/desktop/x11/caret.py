"""Where the caret is on the screen."""

import contextlib
import re
from collections.abc import Callable
from functools import lru_cache

from assistant.desktop.x11.bus import Accessible, Bus, NoAnswer
from assistant.engine.desktop import Rect

_SCREEN_COORDINATES = 0
# Pixels between the top of a QPlainTextEdit and its first line: the frame, and the document's margin.
_FRAME, _MARGIN = 1, 4


class Caret:
    def __init__(self, bus: Bus, target: Accessible, units: Callable[[str], int], is_qt: bool) -> None:
        self._bus, self._target, self._units, self._is_qt = bus, target, units, is_qt
        self._lines_of = lru_cache(maxsize=1)(self._count_lines)

    def rectangle(self, offset: int, before: str) -> Rect:
        """Where the field will not say, this is the whole field, so that the overlay covers no text."""
        field = Rect(*self._bus.call(self._target, "Component.GetExtents", "u", _SCREEN_COORDINATES))
        # At the end of the text Qt gives an empty rectangle, so the character before the caret is asked.
        behind = bool(before) and before[-1] != "\n"
        with contextlib.suppress(NoAnswer):
            box = self._extents(offset + self._units(before[:-1] if behind else before))
            if box.height > 0:
                caret = Rect(box.x + box.width * behind, box.y, 1, box.height)
                return self._in_paragraph(caret, field, offset, before) if self._is_qt else caret
        return field

    def _in_paragraph(self, caret: Rect, field: Rect, offset: int, before: str) -> Rect:
        """QPlainTextEdit lays every paragraph out at the top, less one pixel for each line scrolled away."""
        earlier = before[: before.rfind("\n") + 1]
        if not earlier:
            return caret
        top = self._extents(0).y
        if self._extents(offset + self._units(earlier)).y != top:
            return caret
        if offset:
            return Rect(caret.x, field.y, 1, field.height)  # Too many paragraphs to count.
        lines = self._lines_of(earlier, field.width) - (field.y + _FRAME - top)
        y = field.y + _FRAME + _MARGIN + lines * caret.height + caret.y - top
        return caret._replace(y=max(field.y, min(y, field.y + field.height - caret.height)))

    def _count_lines(self, paragraphs: str, width: int) -> int:
        """`width` is here so that a count is not reused once the field has been resized."""
        first = self._extents(0)
        ends = (self._units(paragraphs[: match.start()]) for match in re.finditer("\n", paragraphs))
        return sum(1 + round((self._extents(end).y - first.y) / max(first.height, 1)) for end in ends)

    def _extents(self, offset: int) -> Rect:
        return Rect(*self._bus.call(self._target, "Text.GetCharacterExtents", "iu", offset, _SCREEN_COORDINATES))
