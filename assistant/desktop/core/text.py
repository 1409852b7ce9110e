"""A field's text, by whatever way the platform shares it."""

from typing import Protocol

import regex

# Stands in a text for a child: a paragraph, a link, a mention or an image.
EMBEDDED = "\ufffc"


class NoAnswer(Exception):
    """The application is gone or stuck, or lacks the method."""


class Text(Protocol):
    """Offsets are in the application's own units. Each method may raise NoAnswer."""

    @property
    def may_track_changes(self) -> bool:
        """Whether it may be a word processor's, which keeps deleted text in place, struck out."""

    def has_deletion(self, start: int, end: int) -> bool:
        """Whether any of this text is known to be struck out so."""

    def units(self, text: str) -> int:
        """Its length, as the application counts."""

    def caret(self) -> int: ...

    def length(self) -> int: ...

    def between(self, start: int, end: int) -> str: ...

    def selection(self) -> tuple[int, int] | None: ...

    def select(self, start: int, end: int) -> None:
        """With no length, this places the caret. The field may follow late, or never."""


def reads(text: Text, start: int, expected: str) -> bool:
    return text.between(start, start + text.units(expected)) == expected


def graphemes(text: str) -> list[str]:
    """Its letters as people see them, and as an arrow key counts them: an accent belongs to its letter."""
    return regex.findall(r"\X", text)


def utf16_units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def whole_letters(text: str) -> str:
    """A range in UTF-16 may cut an emoji in two. The half becomes a sign of the same length."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
