"""Edits in a paragraph that runs over a page's end. A word processor shares its part on each page as a text apart."""

import contextlib
from collections.abc import Callable
from typing import Generic, TypeVar

from assistant.desktop.core.text import NoAnswer, Text, reads
from assistant.desktop.core.waiting import wait_until
from assistant.desktop.core.whole_field import Neighbours
from assistant.desktop.core.writers import TextWriter
from assistant.protocol.edit_failure import EditFailure
from assistant.text.edit import Edit

T = TypeVar("T", bound=Text)
# With less than a line or two, the rest might not be drawn up to the first page, and the edit would stop half done.
LEAST_UNITS_ON_FIRST_PAGE = 300


class FlowedOn(NoAnswer):
    """A write has been made, and has moved text to another page. What is left here is no part of it to repair."""


class EditOverPages(Generic[T]):
    """One edit of a text that begins on an earlier page than the caret's, as a snippet's undo may be.

    All of the old text is checked first. The caret then goes to its start, and it is deleted there a page's worth at a
    time, since each deletion draws the rest up to that place.
    """

    def __init__(self, text: T, neighbours: Neighbours[T], writer_for: Callable[[T], TextWriter]) -> None:
        # The part that has the caret.
        self._text = text
        self._neighbours = neighbours
        self._writer_for = writer_for

    def make(self, edit: Edit, end: int) -> EditFailure | None:
        """`end` is where the old text ends in the caret's part. Returns None if the edit landed."""
        last_part = self._text
        caret = last_part.caret()
        found = self._find_start(edit.old, end)
        if found is None:
            return EditFailure.OLD_TEXT_MISSING
        self._text, start = found
        if self._text.length() - start < LEAST_UNITS_ON_FIRST_PAGE:
            return EditFailure.CARET_CANNOT_RETURN
        self._writer_for(self._text).place_caret(start)
        if not wait_until(lambda: self._text.caret() == start):
            last_part.select(caret, caret)
            return EditFailure.SELECTION_NOT_SHOWN
        self._swap(start, "", edit.new)
        if not reads(self._text, start, edit.new):
            return EditFailure.WRITE_IGNORED
        new_end = start + self._text.units(edit.new)
        failure = self._delete(new_end, edit.old)
        self._writer_for(self._text).place_caret(new_end if failure else new_end + caret - end)
        return failure

    def _find_start(self, old: str, end: int) -> tuple[T, int] | None:
        """Returns the part in which the old text begins, and its offset there. No text before that is read."""
        shown = self._text.between(0, end)
        if not old.endswith(shown):
            return None
        missing = old.removesuffix(shown)
        for part in self._neighbours.earlier:
            length = part.length()
            start = max(0, length - part.units(missing))
            shown = part.between(start, length)
            if not shown or not missing.endswith(shown):
                return None
            missing = missing.removesuffix(shown)
            if not missing:
                return part, start
        return None

    def _delete(self, start: int, remaining: str) -> EditFailure | None:
        while remaining:
            text = self._text
            shown = text.between(start, min(text.length(), start + text.units(remaining)))
            if not shown or not remaining.startswith(shown):
                return EditFailure.UNEXPECTED_TEXT
            remaining = remaining.removeprefix(shown)
            self._swap(start, shown, "")
        return None

    def _swap(self, start: int, old: str, new: str) -> None:
        with contextlib.suppress(FlowedOn):
            self._writer_for(self._text).swap(start, old, new)
        wait_until(self._has_text)

    def _has_text(self) -> bool:
        """A part's object may be replaced when the number of pages changes."""
        try:
            self._text.length()
        except NoAnswer:
            self._text = self._neighbours.find_focused() or self._text
            return False
        return True
