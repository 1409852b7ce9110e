"""A text that seems to end near the caret, so that reading it to its end reads little."""

from assistant.desktop.core.text import Text


class NearbyText:
    """A field's text without what lies beyond `end`. The hidden part keeps its length while the rest is edited."""

    def __init__(self, text: Text, end: int) -> None:
        self._text = text
        self._hidden_units = max(0, text.length() - end)
        self.may_track_changes = text.may_track_changes

    def has_deletion(self, start: int, end: int) -> bool:
        return self._text.has_deletion(start, end)

    def length(self) -> int:
        return self._text.length() - self._hidden_units

    def units(self, text: str) -> int:
        return self._text.units(text)

    def caret(self) -> int:
        return self._text.caret()

    def between(self, start: int, end: int) -> str:
        return self._text.between(start, end)

    def selection(self) -> tuple[int, int] | None:
        return self._text.selection()

    def select(self, start: int, end: int) -> None:
        self._text.select(start, end)
