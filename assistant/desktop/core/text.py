"""A field's text, by whatever way the desktop shares it."""

from typing import Protocol

import regex

from assistant.protocol.edit_failure import EditFailure

# The character that stands in a text for a child: a paragraph, a link, a mention or an image.
EMBEDDED = "\ufffc"


class NoAnswer(Exception):
    """The application is gone or stuck, or lacks the method."""

    # What this counts as when it ends an edit.
    failure = EditFailure.NO_ANSWER


class EditInterrupted(NoAnswer):
    """An edit must stop at once, as if the application had not answered, but for another reason."""

    def __init__(self, failure: EditFailure) -> None:
        super().__init__()
        self.failure = failure


class Text(Protocol):
    """The live text of a field. Offsets are in the application's own units. Each method may raise NoAnswer."""

    @property
    def may_track_changes(self) -> bool:
        """Whether it may be a word processor's, which keeps deleted text in place, struck out."""

    def has_deletion(self, start: int, end: int) -> bool:
        """Returns whether any of this text is known to be struck out so."""

    def units(self, text: str) -> int:
        """Returns the length of `text` as the application counts."""

    def caret(self) -> int: ...

    def length(self) -> int: ...

    def between(self, start: int, end: int) -> str: ...

    def selection(self) -> tuple[int, int] | None:
        """Returns the start and the end of the selected text, or None if there is none."""

    def select(self, start: int, end: int) -> None:
        """Selects the text. With no length, this places the caret. The field may follow late, or never."""


def reads(text: Text, start: int, expected: str) -> bool:
    """Returns whether exactly the expected text stands at `start`."""
    return text.between(start, start + text.units(expected)) == expected


def graphemes(text: str) -> list[str]:
    """Returns the letters as people see them, and as an arrow key counts them: an accent belongs to its letter."""
    return regex.findall(r"\X", text)


def utf16_units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def whole_letters(text: str) -> str:
    """Replaces half an emoji, which a range in UTF-16 may have cut off, with a character of the same length."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
