"""Where the caret is on the screen."""

import contextlib
import re
from collections.abc import Callable
from functools import lru_cache

from assistant.desktop.core.text import NoAnswer
from assistant.desktop.linux.atspi.bus import Accessible
from assistant.desktop.linux.atspi.text import SharedText
from assistant.protocol.desktop import Rect

_SCREEN_COORDINATES, _WINDOW_COORDINATES = 0, 1
# Pixels between the top of a QPlainTextEdit and its first line: the frame, and the document's margin.
_FRAME, _MARGIN = 1, 4


class Caret:
    def __init__(self, field: SharedText, window: Callable[[], Rect], frame: Accessible | None) -> None:
        """`window` gives the place of the field's window on the screen."""
        self._field, self._window, self._frame, self._quirks = field, window, frame, field.quirks
        self._coordinates = _WINDOW_COORDINATES if field.quirks.window_coordinates else _SCREEN_COORDINATES
        self._lines_of = lru_cache(maxsize=1)(self._count_lines)
        self._frame_size = lru_cache(maxsize=1)(self._measure_frame)

    def rectangle(self, text: SharedText, offset: int, before: str) -> Rect:
        """Where the field will not say, this is the whole field, so that the overlay covers no text."""
        # At the end of the text Qt and Chromium give an empty rectangle, so the character before the caret is asked.
        behind = bool(before) and before[-1] != "\n"
        with contextlib.suppress(NoAnswer):
            box = self._extents(offset + text.units(before[:-1] if behind else before), text)
            if box.height > 0:
                caret = Rect(box.x + box.width * behind, box.y, 1, box.height)
                if self._quirks.stacks_paragraphs and "\n" in before:
                    caret = self._in_paragraph(caret, self._bounds(self._field.target), offset, before)
                return self._on_screen(caret)
        return self._on_screen(self._bounds(self._field.target))

    def _on_screen(self, box: Rect) -> Rect:
        if not self._quirks.scales_pixels:
            return box
        window = self._window()
        width, height = self._frame_size(window.width, window.height)
        scale = max(1.0, round(4 * window.width / width) / 4)
        x, y = box.x * scale, box.y * scale
        if self._quirks.window_coordinates:  # What is left of the window is its border.
            x += window.x + (window.width - width * scale) / 2
            y += window.y + (window.height - height * scale) / 2
        return Rect(round(x), round(y), round(box.width * scale), round(box.height * scale))

    def _measure_frame(self, width: int, height: int) -> tuple[int, int]:
        """The size that the application gives for a window of this size."""
        frame = self._bounds(self._frame) if self._frame else None
        return (frame.width, frame.height) if frame and frame.width > 0 else (width, height)

    def _bounds(self, target: Accessible) -> Rect:
        return Rect(*self._field.bus.call(target, "Component.GetExtents", "u", self._coordinates))

    def _in_paragraph(self, caret: Rect, field: Rect, offset: int, before: str) -> Rect:
        """QPlainTextEdit lays every paragraph out at the top, less one pixel for each line scrolled away."""
        earlier = before[: before.rfind("\n") + 1]
        top = self._extents(0).y
        if self._extents(offset + self._field.units(earlier)).y != top:
            return caret
        if offset:
            return Rect(caret.x, field.y, 1, field.height)  # Too many paragraphs to count.
        lines = self._lines_of(earlier, field.width) - (field.y + _FRAME - top)
        y = field.y + _FRAME + _MARGIN + lines * caret.height + caret.y - top
        return caret._replace(y=max(field.y, min(y, field.y + field.height - caret.height)))

    def _count_lines(self, paragraphs: str, width: int) -> int:
        """`width` is here so that a count is not reused once the field has been resized."""
        first = self._extents(0)
        ends = (self._field.units(paragraphs[: match.start()]) for match in re.finditer("\n", paragraphs))
        return sum(1 + round((self._extents(end).y - first.y) / max(first.height, 1)) for end in ends)

    def _extents(self, offset: int, text: SharedText | None = None) -> Rect:
        return Rect(*(text or self._field).call("Text.GetCharacterExtents", "iu", offset, self._coordinates))
