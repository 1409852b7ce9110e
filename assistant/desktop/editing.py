"""Makes edits in a field while the user's keys wait. Each step is read back, and one that fails is undone."""

import contextlib
import time
from collections.abc import Callable, Sequence
from typing import Protocol

from assistant.desktop.text import EMBEDDED, NoAnswer, Text, reads
from assistant.engine.desktop import Snapshot
from assistant.text.edit import Edit
from assistant.text.words import plain

# Seconds for an application to show the effect of a step.
PATIENCE = 0.7
# This much of the text after an edit is read back too.
MOST_CHECKED = 2000


class Pen(Protocol):
    def swap(self, start: int, old: str, new: str) -> bool:
        """Returns once the field shows what came of it, which may be anything. False if nothing was tried."""

    def place_caret(self, offset: int) -> None: ...

    def give_up(self, caret: int) -> None:
        """The field does not answer. If a word may be selected, the user's next key must not type over it."""


def apply(pen: Pen, text: Text, now: Snapshot, edits: Sequence[Edit]) -> bool:
    """Returns whether all the edits landed. If not, the text is as it was, unless the application has stalled."""
    try:
        return _apply(pen, text, now, edits)
    except NoAnswer:
        pen.give_up(now.offset + text.units(now.before))
        raise


def _apply(pen: Pen, text: Text, now: Snapshot, edits: Sequence[Edit]) -> bool:
    whole, expected = now.before + now.after, now.edited(edits)
    made: list[tuple[int, Edit]] = []
    length = text.length()
    for edit in map(_widest_needed, sorted(edits, reverse=True)):
        start = now.offset + text.units(whole[: edit.start - now.offset])
        if not _replace(pen, text, start, edit.old, edit.new):
            for start, done in reversed(made):
                _replace(pen, text, start, done.new, done.old)
            # If a late key of the user's has come in, the caret belongs after that.
            if text.length() == length:
                pen.place_caret(now.offset + text.units(now.before))
            return False
        made.append((start, edit))
    pen.place_caret(now.offset + text.units(expected.before))
    return _shows(text, now.offset, expected.before)


def _widest_needed(edit: Edit) -> Edit:
    """Words are replaced whole, so that the application's own undo never stops at half of one."""
    small = edit.smallest()
    return small if small.end == edit.end and not (small.old and small.new) else edit


def _replace(pen: Pen, text: Text, start: int, old: str, new: str) -> bool:
    end, length = start + text.units(old), text.length()
    unread = max(0, length - end - MOST_CHECKED)
    tail = text.between(end, length - unread)
    if not pen.swap(start, old, new):
        return False
    there = text.between(start, text.length() - unread)
    landed = there == new + tail or (there != old + tail and _alike(there, new + tail))
    if not landed and there != old + tail and len(there) <= len(old + new + tail):
        # The field refused some of the letters, or was full and dropped its last ones.
        back = Edit(0, there, old + tail).smallest()
        pen.swap(start + text.units(there[: back.start]), back.old, back.new)
    return landed


def _alike(there: str, wanted: str) -> bool:
    """A word processor curls the apostrophe that we type, and capitalises a sentence's first word."""
    return plain(there).lower() == plain(wanted).lower()


def _shows(text: Text, start: int, wanted: str) -> bool:
    return _alike(text.between(start, start + text.units(wanted)), wanted)


def comes_true(is_done: Callable[[], bool], seconds: float = PATIENCE) -> bool:
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        with contextlib.suppress(NoAnswer):
            if is_done():
                return True
        time.sleep(0.002)
    return False


class SelectingPen:
    """Selects the old text, and writes over it once the field shows that it has followed."""

    def __init__(self, text: Text, write: Callable[[str], None], progress: Callable[[], None]) -> None:
        self._text, self._write, self._progress = text, write, progress
        # Whether the field may yet follow a call that it has not followed so far.
        self._lags = self._has_selected = False

    def swap(self, start: int, old: str, new: str) -> bool:
        text = self._text
        if not new and start:  # A deletion cannot be typed, so a letter beside it is typed again.
            new = text.between(max(0, start - 2), start)[-1:]
            start, old = start - text.units(new), new + old
        elif not new:
            new = text.between(text.units(old), text.units(old) + 2)[:1]
            old += new
        if not new or not new.isprintable() or EMBEDDED in old:
            return False
        end, length, added = start + text.units(old), text.length(), text.units(new)
        if not (self._select(start, end) and text.length() == length and reads(text, start, old)):
            return False

        def has_landed() -> bool:
            self._progress()
            grown = text.length() == length - (end - start) + added
            return grown and not text.selection() and text.caret() == start + added and _shows(text, start, new)

        self._progress()
        self._write(new)
        comes_true(has_landed)
        return True

    def place_caret(self, offset: int) -> None:
        self._select(offset, offset)

    def give_up(self, caret: int) -> None:
        if self._has_selected:
            self._text.select(caret, caret)

    def _select(self, start: int, end: int) -> bool:
        text = self._text

        def is_there() -> bool:
            self._progress()
            # After an emoji, Chromium gives a selection's length rightly and its place wrongly.
            first, last = text.selection() or (0, 0)
            return last - first == end - start and text.caret() == end

        if self._lags or not is_there():
            self._has_selected |= start != end
            text.select(start, end)
            self._lags = not comes_true(is_there)
        return not self._lags
