"""Edits in a paragraph that runs over a page's end. A word processor shares its part on each page as a text apart."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from assistant.desktop.core.text import NoAnswer, Text, reads
from assistant.desktop.core.waiting import wait_until
from assistant.desktop.core.writers import TextWriter
from assistant.protocol.edit_failure import EditFailure
from assistant.text.edit import Edit

T = TypeVar("T", bound=Text)


class FlowedOn(NoAnswer):
    """A write has been made, and has moved text to another page. What is left here is no part of it to repair."""


def replace_over_pages(
    last_part: T, earlier_parts: Iterable[T], edit: Edit, end: int, writer_for: Callable[[T], TextWriter]
) -> EditFailure | None:
    """Replaces a text that begins on an earlier page, and ends at `end` in `last_part`, at or before the caret.

    All of the old text is checked first. It is then deleted where it begins, a page's worth at a time, since each
    deletion draws the rest up to that place.
    """
    caret_past_end = last_part.caret() - end
    found = _find_start(last_part, earlier_parts, edit.old, end)
    if found is None:
        return EditFailure.OLD_TEXT_MISSING
    text, start = found
    writer = writer_for(text)
    remaining = edit.old
    while remaining:
        if not wait_until(lambda: text.length() > start):
            return EditFailure.WRITTEN_IN_PART
        shown = text.between(start, min(text.length(), start + text.units(remaining)))
        if not shown or not remaining.startswith(shown):
            return EditFailure.UNEXPECTED_TEXT
        remaining = remaining.removeprefix(shown)
        try:
            writer.swap(start, shown, "" if remaining else edit.new)
        except FlowedOn:
            continue
    writer.place_caret(start + text.units(edit.new) + caret_past_end)
    return None if reads(text, start, edit.new) else EditFailure.FINAL_TEXT_DIFFERS


def _find_start(last_part: T, earlier_parts: Iterable[T], old: str, end: int) -> tuple[T, int] | None:
    """Returns the part in which the old text begins, and its offset there. No text before that is read."""
    shown = last_part.between(0, end)
    if not old.endswith(shown):
        return None
    missing = old.removesuffix(shown)
    for part in earlier_parts:
        length = part.length()
        start = max(0, length - part.units(missing))
        shown = part.between(start, length)
        if not shown or not missing.endswith(shown):
            return None
        missing = missing.removesuffix(shown)
        if not missing:
            return part, start
    return None
