"""A field's text, as the accessibility API shows it."""

from typing import Any

from assistant.desktop.core.hooked.reading import as_typed
from assistant.desktop.core.text import NoAnswer, utf16_units
from assistant.desktop.macos import ax
from assistant.protocol.snapshot import Rect

SELECTION = "AXSelectedTextRange"
# The attributes of text that a word processor has struck out, and that a web page marks as deleted.
_DELETION_MARKS = ("AXStrikethrough", "AXIsSuggestedDeletion")


class ElementText:
    """The `Text` of an accessibility element. Offsets are in UTF-16 units."""

    may_track_changes = True
    # How much of the field comes before this text.
    position = 0

    def __init__(self, element: Any) -> None:
        self._element = element

    def units(self, text: str) -> int:
        return utf16_units(text)

    def caret(self) -> int:
        _, end = ax.ends_of(ax.get(self._element, SELECTION))
        return end

    def length(self) -> int:
        length = ax.get(self._element, "AXNumberOfCharacters")
        if length is None:
            raise NoAnswer
        return int(length)

    def between(self, start: int, end: int) -> str:
        end = min(end, self.length())  # A range past the end is an error.
        text = ax.for_range(self._element, "AXStringForRange", start, end) if start < end else ""
        return as_typed(text)

    def selection(self) -> tuple[int, int] | None:
        start, end = ax.ends_of(ax.get(self._element, SELECTION))
        return (start, end) if start != end else None

    def select(self, start: int, end: int) -> None:
        ax.put(self._element, SELECTION, ax.span(start, end))

    def has_deletion(self, start: int, end: int) -> bool:
        return is_struck_out(ax.get_for(self._element, "AXAttributedStringForRange", ax.span(start, end)))

    def bounds_before_caret(self, letter: str) -> Rect:
        """Returns the rectangle of the letter before the caret, or of the caret itself if there is none."""
        caret = self.caret()
        return ax.rectangle_of(ax.for_range(self._element, "AXBoundsForRange", caret - utf16_units(letter), caret))


def is_struck_out(text: Any) -> bool:
    """Returns whether any of an attributed string is. A plain field gives None for one."""
    for index in range(text.length() if text else 0):
        attributes, _ = text.attributesAtIndex_effectiveRange_(index, None)
        if any(attributes.get(mark) for mark in _DELETION_MARKS):
            return True
    return False
