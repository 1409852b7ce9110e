"""Makes edits in a field while the user's keys wait. Each step is read back, and one that fails is undone."""

import contextlib
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from assistant.desktop.core.text import EMBEDDED, NoAnswer, Text, reads
from assistant.protocol.desktop import Snapshot
from assistant.text.edit import Edit
from assistant.text.words import plain

# Seconds for an application to show the effect of a step.
PATIENCE = 0.7
# This much of the text after an edit is read back too.
MOST_CHECKED = 2000


class TextWriter(Protocol):
    def swap(self, start: int, old: str, new: str) -> bool:
        """Returns once the field shows what came of it, which may be anything. False if nothing was tried."""

    def place_caret(self, offset: int) -> None: ...

    def give_up(self, caret: int) -> None:
        """The field does not answer. If a word may be selected, the user's next key must not type over it."""


class _Change(NamedTuple):
    """An edit that has landed, as it is needed to take it back."""

    start: int
    old: str
    # What stands in the place of `old`: the new text, and beside it any old text that is kept struck out.
    written: str
    # The field's, just afterwards.
    length: int


def apply(writer: TextWriter, text: Text, now: Snapshot, edits: Sequence[Edit]) -> bool:
    """Returns whether all the edits landed. If not, the text is as it was, unless the application has stalled."""
    try:
        return _apply(writer, text, now, edits)
    except Exception:
        # Whatever went wrong, the keys that wait come next.
        writer.give_up(now.offset + text.units(now.before))
        raise


def touches_deletion(text: Text, now: Snapshot, edits: Sequence[Edit]) -> bool:
    """Whether a word that an edit changes or adds to has struck-out letters, and so is one that nobody wrote."""
    whole = now.before + now.after
    for edit in edits:
        start = edit.start - now.offset
        end = edit.end - now.offset
        while start > 0 and whole[start - 1].isalnum():
            start -= 1
        while end < len(whole) and whole[end].isalnum():
            end += 1
        first, last = (now.offset + text.units(whole[:place]) for place in (start, end))
        if start < end and text.has_deletion(first, last):
            return True
    return False


def _apply(writer: TextWriter, text: Text, now: Snapshot, edits: Sequence[Edit]) -> bool:
    whole = now.before + now.after
    length = text.length()
    made: list[_Change] = []
    # The edits as the field shows them, with any struck-out text.
    shown: list[Edit] = []
    for edit in map(_widest_needed, sorted(edits, reverse=True)):
        start = now.offset + text.units(whole[: edit.start - now.offset])
        written = _replace(writer, text, start, edit.old, edit.new)
        if written is None:
            restored = zip(shown, _take_back(writer, text, made), strict=True)
            undone = now.edited(Edit(done.start, done.old, there) for done, there in restored if there != done.old)
            growth = text.units(undone.before + undone.after) - text.units(whole)
            # If a late key of the user's has come in, the caret belongs after that.
            if text.length() == length + growth:
                writer.place_caret(now.offset + text.units(undone.before))
            return False
        made.append(_Change(start, edit.old, written, text.length()))
        shown.append(Edit(edit.start, edit.old, written))
    expected = now.edited(_with_caret_of(edits, shown))
    writer.place_caret(now.offset + text.units(expected.before))
    return _shows(text, now.offset, expected.before)


def _with_caret_of(edits: Sequence[Edit], shown: Sequence[Edit]) -> list[Edit]:
    """`shown`, with the starts of `edits`, which decide on which side of an edit the caret ends up."""
    pairs = zip(sorted(edits, reverse=True), shown, strict=True)
    return [Edit(edit.start, edit.old, edit.old[: done.start - edit.start] + done.new) for edit, done in pairs]


def _take_back(writer: TextWriter, text: Text, made: Sequence[_Change]) -> list[str]:
    """Undoes the changes from the text's start on. Returns what then stands in the place of each."""
    restored: list[str] = []
    for change in reversed(made):
        # Struck-out text before a change has moved it on. A late key of the user's after it has not.
        starts = (change.start + text.length() - change.length, change.start)
        start = next((start for start in starts if reads(text, start, change.written)), None)
        written = None if start is None else _replace(writer, text, start, change.written, change.old)
        restored.insert(0, change.written if written is None else written)
    return restored


def _widest_needed(edit: Edit) -> Edit:
    """Words are replaced whole, so that the application's own undo never stops at half of one."""
    small = edit.smallest()
    return small if small.end == edit.end and not (small.old and small.new) else edit


def _replace(writer: TextWriter, text: Text, start: int, old: str, new: str) -> str | None:
    """Returns what now stands in the place of `old`, or None if the edit did not land."""
    end, length = start + text.units(old), text.length()
    unread = max(0, length - end - MOST_CHECKED)
    tail = text.between(end, length - unread)
    if not writer.swap(start, old, new):
        return None
    there = text.between(start, text.length() - unread)
    if there == old + tail and old != new:
        return None
    written = there[: len(there) - len(tail)]
    has_old_letters = there.endswith(tail) and _has_old_letters(written, old, new)
    # Editors in a browser can track changes too, but there a part of the old word is a Backspace that was ignored.
    is_tracked = has_old_letters and (text.may_track_changes or written in (old + new, new + old))
    if _alike(there, new + tail) or is_tracked:
        return written
    # Only our own letters are repaired: the field refused some keys, or was full and dropped its last letters.
    # Any other text is not ours to remove. It may be a key of the user's.
    if has_old_letters or _is_part_of(there, new + tail) or _is_part_of(there, old + tail):
        back = Edit(0, there, old + tail).smallest()
        writer.swap(start + text.units(there[: back.start]), back.old, back.new)
    return None


def _has_old_letters(written: str, old: str, new: str) -> bool:
    """Whether the new text stands beside letters of the old, as where a word processor tracks changes.

    Word gives "recievedreceived", and LibreOffice "receivedrecieved". Neither keeps letters that the same writer
    has inserted. A deletion that was typed leaves the letter beside it twice, once struck out.
    """
    if not old or len(written) <= len(new):
        return False
    if not new:
        return _is_part_of(written[:-1], old)
    is_after_old = _alike(written[-len(new) :], new) and _is_part_of(written[: -len(new)], old)
    is_before_old = _alike(written[: len(new)], new) and _is_part_of(written[len(new) :], old)
    return is_after_old or is_before_old


def _is_part_of(part: str, whole: str) -> bool:
    """Whether `part` is `whole` with some letters left out, or none."""
    letters = iter(plain(whole).lower())
    return all(letter in letters for letter in plain(part).lower())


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


class SelectingWriter:
    """Selects the old text, and writes over it once the field shows that it has followed.

    `progress` is first called just before the field is touched. Until then, the edit can give way to a key.
    """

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
            # Where changes are tracked, the old text stays before the new.
            struck = text.length() - (length - (end - start) + added)
            if struck not in (0, end - start) or text.selection():
                return False
            return text.caret() == start + struck + added and _shows(text, start + struck, new)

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
            # After an emoji, Chromium gives a selection's length rightly and its place wrongly.
            first, last = text.selection() or (0, 0)
            return last - first == end - start and text.caret() == end

        def has_followed() -> bool:
            self._progress()
            return is_there()

        if self._lags or not is_there():
            self._progress()
            self._has_selected |= start != end
            text.select(start, end)
            self._lags = not comes_true(has_followed)
        return not self._lags
