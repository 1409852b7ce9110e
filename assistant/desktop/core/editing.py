"""The steps of an edit, which run while the user's keys wait. All the edits land, or none does.

Take "Teh cat adn teh dog", with a fix for each of its three slips:

1. The fixes are made from the last to the first, so that none moves the place of the next. The writer swaps "teh"
   for "the", and the field is read back from there on. It reads "the dog", so that fix has landed. So does "and".
2. If "The" lands too, the caret is put back, and the text before it is read once more.
3. Say that the field takes only "Th" instead. That is a part of what we wrote, so it is ours to repair: "Teh" is
   written back. Then "and" and "the" are taken back, from the first to the last, and the caret is put back.
4. Say that it reads "Thex". The "x" may be a late key of the user's, so that text is left alone. The other two
   fixes are still taken back.

A word processor that tracks changes shows "TehThe", with the old word struck out. That counts as landed.
"""

from collections.abc import Sequence
from typing import NamedTuple

from assistant.debug import log
from assistant.desktop.core.read_back import are_alike, has_old_letters, is_part_of, shows
from assistant.desktop.core.text import Text, reads
from assistant.desktop.core.waiting import wait_until
from assistant.desktop.core.writers import TextWriter
from assistant.protocol.edit_failure import EditFailure
from assistant.protocol.snapshot import Snapshot
from assistant.text.edit import Edit

# This much of the text after an edit is read back too.
MOST_CHECKED_UNITS = 2000
# How long a field that reads wrong is given to come right.
_REDRAW_TIME_S = 0.1


class _Change(NamedTuple):
    """An edit that has landed, with what is needed to take it back."""

    # At the snapshot's positions. Its new text is all that stands there now, with any struck-out text.
    shown: Edit
    # Its start in the application's units.
    start: int
    # The field's length just afterwards.
    length: int


def make_edits(writer: TextWriter, text: Text, now: Snapshot, edits: Sequence[Edit]) -> EditFailure | None:
    """Makes the edits in the text that `now` was just read from. Returns None if all of them landed.

    If not, the text is as it was, unless the application has stalled.
    """
    try:
        return _make_edits(writer, text, now, edits)
    except Exception:
        # Whatever went wrong, the keys that wait come next.
        writer.give_up(_caret_offset(text, now))
        raise


def touches_deletion(text: Text, now: Snapshot, edits: Sequence[Edit]) -> bool:
    """Returns whether a word that an edit changes or adds to has struck-out letters. Nobody wrote such a word."""
    whole = now.before + now.after
    for edit in edits:
        start = edit.start - now.offset
        end = edit.end - now.offset
        while start > 0 and whole[start - 1].isalnum():
            start -= 1
        while end < len(whole) and whole[end].isalnum():
            end += 1
        start_offset = _offset_of(text, now, now.offset + start)
        end_offset = _offset_of(text, now, now.offset + end)
        if start < end and text.has_deletion(start_offset, end_offset):
            return True
    return False


def _make_edits(writer: TextWriter, text: Text, now: Snapshot, edits: Sequence[Edit]) -> EditFailure | None:
    length_before = text.length()
    changes: list[_Change] = []
    # The edits as the field shows them. They keep their starts, which decide on which side of one the caret ends up.
    landed: list[Edit] = []
    for edit in sorted(edits, reverse=True):
        step = _as_written(edit)
        start = _offset_of(text, now, step.start)
        written = _replace(writer, text, start, step.old, step.new)
        if isinstance(written, EditFailure):
            _undo(writer, text, now, changes, length_before)
            return written
        changes.append(_Change(Edit(step.start, step.old, written), start, text.length()))
        untouched = edit.old[: step.start - edit.start]
        landed.append(Edit(edit.start, edit.old, untouched + written))
    expected = now.edited(landed)
    writer.place_caret(_caret_offset(text, expected))
    return None if shows(text, now.offset, expected.before) else EditFailure.FINAL_TEXT_DIFFERS


def _as_written(edit: Edit) -> Edit:
    """Returns only what the edit adds or removes at its end, if that is all that it does.

    Any other word is replaced whole, so that the application's own undo never stops at half of one.
    """
    smallest = edit.smallest()
    only_adds_or_removes = not (smallest.old and smallest.new)
    return smallest if smallest.end == edit.end and only_adds_or_removes else edit


def _replace(writer: TextWriter, text: Text, start: int, old: str, new: str) -> str | EditFailure:
    """Makes one edit and reads it back. Returns what then stands in the place of `old`, or why it did not land."""
    end = start + text.units(old)
    length = text.length()
    unchecked_units = max(0, length - end - MOST_CHECKED_UNITS)
    tail = text.between(end, length - unchecked_units)
    if not writer.swap(start, old, new):
        return EditFailure.WRITE_NOT_TRIED

    def read_back() -> str:
        return text.between(start, text.length() - unchecked_units)

    found = read_back()
    if found != old + tail and not are_alike(found, new + tail) and not text.may_track_changes:
        # A web editor may be caught as it redraws, with a placeholder in its text or its spans half rebuilt.
        wait_until(lambda: are_alike(read_back(), new + tail), _REDRAW_TIME_S)
        found = read_back()
    if found == old + tail and old != new:
        return EditFailure.WRITE_IGNORED
    written = found[: len(found) - len(tail)]
    keeps_old_letters = found.endswith(tail) and has_old_letters(written, old, new)
    # Editors in a browser can track changes too, but there a part of the old word is a Backspace that was ignored.
    is_tracked = keeps_old_letters and (text.may_track_changes or written in (old + new, new + old))
    if are_alike(found, new + tail) or is_tracked:
        return written
    # Only our own letters are repaired: the field refused some keys, or was full and dropped its last letters.
    if keeps_old_letters or is_part_of(found, new + tail) or is_part_of(found, old + tail):
        repair = Edit(0, found, old + tail).smallest()
        writer.swap(start + text.units(found[: repair.start]), repair.old, repair.new)
        return EditFailure.WRITTEN_IN_PART
    # Any other text is not ours to remove. It may be a key of the user's.
    return EditFailure.UNEXPECTED_TEXT


def _undo(writer: TextWriter, text: Text, now: Snapshot, changes: Sequence[_Change], length_before: int) -> None:
    """Takes the changes back from the text's start on, and puts the caret where it was."""
    # What still differs from the snapshot: struck-out text, or a change that could not be taken back.
    leftovers: list[Edit] = []
    for change in reversed(changes):
        restored = _take_back(writer, text, change)
        if restored != change.shown.old:
            leftovers.append(Edit(change.shown.start, change.shown.old, restored))
    log.debug("Took back %s changes, of which %s left a trace", len(changes), len(leftovers))
    undone = now.edited(leftovers)
    growth = text.units(undone.before + undone.after) - text.units(now.before + now.after)
    # If a late key of the user's has come in, the caret belongs after that.
    if text.length() == length_before + growth:
        writer.place_caret(_caret_offset(text, undone))


def _take_back(writer: TextWriter, text: Text, change: _Change) -> str:
    """Undoes one change. Returns what then stands in its place."""
    written = change.shown.new
    # Struck-out text before a change has moved it on. A late key of the user's after it has not.
    moved_start = change.start + text.length() - change.length
    for start in (moved_start, change.start):
        if reads(text, start, written):
            restored = _replace(writer, text, start, written, change.shown.old)
            if isinstance(restored, EditFailure):
                log.debug("A change could not be taken back: %s", restored)
                return written
            return restored
    log.debug("A change could not be taken back: %s", EditFailure.OLD_TEXT_MISSING)
    return written


def _offset_of(text: Text, snapshot: Snapshot, position: int) -> int:
    """Converts a position in the snapshot, which counts code points, to the application's units."""
    whole = snapshot.before + snapshot.after
    return snapshot.offset + text.units(whole[: position - snapshot.offset])


def _caret_offset(text: Text, snapshot: Snapshot) -> int:
    return snapshot.offset + text.units(snapshot.before)
