"""A field's text, as the accessibility API shows it."""

from typing import Any

from assistant.desktop.core.text import NoAnswer, utf16_units, whole_letters
from assistant.desktop.macos import ax

SELECTION = "AXSelectedTextRange"
# The attributes of text that a word processor has struck out, and that a web page marks as deleted.
_DELETION_MARKS = ("AXStrikethrough", "AXIsSuggestedDeletion")


class ElementText:
    """The `Text` of an accessibility element. Offsets are in UTF-16 units."""

    may_track_changes = True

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
        # A web editor keeps a space that it would otherwise collapse as a no-break one, and changes it back later.
        return whole_letters(text or "").replace("\u00a0", " ")

    def selection(self) -> tuple[int, int] | None:
        start, end = ax.ends_of(ax.get(self._element, SELECTION))
        return (start, end) if start != end else None

    def select(self, start: int, end: int) -> None:
        ax.put(self._element, SELECTION, ax.span(start, end))

    def has_deletion(self, start: int, end: int) -> bool:
        try:
            text = ax.for_range(self._element, "AXAttributedStringForRange", start, end)
        except NoAnswer:
            return False  # A plain field has no attributes. One that has stalled fails the edit's next call too.
        for index in range(text.length() if text else 0):
            attributes, _ = text.attributesAtIndex_effectiveRange_(index, None)
            if any(attributes.get(mark) for mark in _DELETION_MARKS):
                return True
        return False
