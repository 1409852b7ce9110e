"""The base of texts that have no offsets of their own, and are read outwards from the selection."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from assistant.desktop.core.text import whole_letters


class Reading(NamedTuple):
    """The text before the selection, in it, and after it."""

    before: str
    selected: str
    after: str

    @property
    def whole(self) -> str:
        return self.before + self.selected + self.after


class ReadingText(ABC):
    """The part of a `Text` that a `Reading` answers. Offsets count code points from the reading's start.

    For a snapshot, `cache` reads the text once and may choose a new start. During an edit each call reads it anew,
    from the same start.
    """

    may_track_changes = True

    def __init__(self) -> None:
        self._cached: Reading | None = None

    def cache(self) -> None:
        """Reads the text, and answers all calls from that until `drop_cache`."""
        self._cached = self._fetch(for_snapshot=True)

    def drop_cache(self) -> None:
        self._cached = None

    def units(self, text: str) -> int:
        return len(text)

    def caret(self) -> int:
        reading = self._read()
        return len(reading.before) + len(reading.selected)

    def length(self) -> int:
        return len(self._read().whole)

    def between(self, start: int, end: int) -> str:
        return self._read().whole[start:end]

    def selection(self) -> tuple[int, int] | None:
        reading = self._read()
        start = len(reading.before)
        return (start, start + len(reading.selected)) if reading.selected else None

    def _read(self) -> Reading:
        return self._cached or self._fetch(for_snapshot=False)

    @abstractmethod
    def _fetch(self, for_snapshot: bool) -> Reading:
        """Asks the application."""


def as_typed(text: str | None) -> str:
    """Returns an application's answer with whole letters and plain spaces.

    A web editor keeps a space that it would otherwise collapse as a no-break one, and changes it back later.
    """
    return whole_letters(text or "").replace("\u00a0", " ")
