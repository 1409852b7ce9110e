"""Edits beyond the snapshot, which only a review and its undo make. All of them land, or none does.

While the user's keys wait, the caret visits each place, from the last to the first. There the edit is made like any
other. The caret then goes home, whatever has happened. Only if the application stalls, or the keys cannot wait, do
some of the edits stay without the rest.
"""

import contextlib
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Generic, TypeVar

from assistant.desktop.core.editing import make_edits, touches_deletion
from assistant.desktop.core.text import NoAnswer, Text, reads
from assistant.desktop.core.waiting import wait_until
from assistant.desktop.core.whole_field import Neighbours, Stretch, WholeField
from assistant.desktop.core.writers import TextWriter
from assistant.protocol.edit_failure import EditFailure
from assistant.protocol.snapshot import Snapshot
from assistant.text.edit import Edit

T = TypeVar("T", bound=Text)
# This much of the text before an edit must still read as it did.
_CONTEXT_CHARACTERS = 100
# A web editor may set its own selection again this soon after a change.
_SETTLING_TIME_S = 0.04


class DistantEdits(Generic[T]):
    """One visit to the places of some edits. `now` is the snapshot that `field` was read around."""

    def __init__(
        self,
        field: WholeField[T],
        now: Snapshot,
        neighbours_of: Callable[[T], Neighbours[T]],
        writer_for: Callable[[T], TextWriter],
        still_working: Callable[[], None],
    ) -> None:
        self._field = field
        self._now = now
        self._neighbours_of = neighbours_of
        self._writer_for = writer_for
        self._still_working = still_working
        # Where the caret belongs in its own text, after the edits so far.
        self._home_offset = field.caret
        # The stretch that the caret was last sent to, and its text.
        self._visited = field.home
        self._visited_text = field.home.text

    def make(self, edits: Sequence[Edit]) -> EditFailure | None:
        """Returns None if all the edits landed."""
        places = []
        for edit in sorted(edits, reverse=True):
            stretch = self._field.stretch_with(edit)
            if stretch is None:
                return EditFailure.OLD_TEXT_MISSING
            if touches_deletion(stretch.text, *self._seen_from_its_end(stretch, edit)):
                return EditFailure.TRACKED_DELETION
            places.append((stretch, edit))
        try:
            failure = self._make_all(places)
            is_home = self._go_home() or self._go_home()  # A web editor may undo the first move.
        except Exception:
            # The keys may have been let go, so nothing more is written, and nothing is waited for.
            with contextlib.suppress(NoAnswer):
                self._text_of(self._field.home).select(self._home_offset, self._home_offset)
            raise
        return failure if is_home else EditFailure.CARET_NOT_BACK

    def _go_home(self) -> bool:
        home = self._field.home
        text = self._text_of(home)
        if not self._move_caret(home, text, self._home_offset):
            return False
        time.sleep(_SETTLING_TIME_S)
        return text.caret() == self._home_offset

    def _make_all(self, places: Sequence[tuple[Stretch[T], Edit]]) -> EditFailure | None:
        for done, (stretch, edit) in enumerate(places):
            if failure := self._visit(stretch, edit):
                for landed_in, landed in reversed(places[:done]):
                    self._visit(landed_in, Edit(landed.start, landed.new, landed.old))
                return failure
        return None

    def _visit(self, stretch: Stretch[T], edit: Edit) -> EditFailure | None:
        """Makes one edit. The text before it must be as it was read."""
        text = self._text_of(stretch)
        there, edits_there = self._seen_from_its_end(stretch, edit)
        if not reads(text, there.offset, there.before):
            return EditFailure.OLD_TEXT_MISSING
        if not self._move_caret(stretch, text, there.offset + text.units(there.before)):
            return EditFailure.SELECTION_NOT_SHOWN
        length = text.length()
        failure = make_edits(self._writer_for(text), text, there, edits_there)
        if stretch is self._field.home and edit.start < self._now.caret:
            self._home_offset += text.length() - length
            if not failure:  # A caret inside the old text goes to the end of the new.
                self._home_offset += text.units(edit.old[self._now.caret - edit.start :])
        return failure

    def _seen_from_its_end(self, stretch: Stretch[T], edit: Edit) -> tuple[Snapshot, list[Edit]]:
        """Returns a snapshot as if the caret were just after the edit's old text, and the edit at its positions."""
        start = edit.start - stretch.position
        context_start = max(0, start - _CONTEXT_CHARACTERS)
        context = stretch.content[context_start:start]
        offset = stretch.start + stretch.text.units(stretch.content[:context_start])
        after = stretch.content[start + len(edit.old) :][:_CONTEXT_CHARACTERS]
        there = replace(self._now, offset=offset, before=context + edit.old, after=after)
        return there, [replace(edit, start=offset + len(context))]

    def _text_of(self, stretch: Stretch[T]) -> T:
        """Returns the stretch's text, which is found anew from the caret's where our visits may have ended it."""
        steps = self._field.paragraphs_from(self._visited, stretch)
        if not steps:
            return self._visited_text
        neighbours = self._neighbours_of(self._visited_text)
        if not neighbours.are_transient:
            return stretch.text
        for text in islice(neighbours.later if steps > 0 else neighbours.earlier, abs(steps) - 1, None):
            return text
        raise NoAnswer

    def _move_caret(self, stretch: Stretch[T], text: T, offset: int) -> bool:
        time.sleep(_SETTLING_TIME_S)
        self._still_working()
        text.select(offset, offset)
        self._visited = stretch
        self._visited_text = text
        return wait_until(lambda: text.caret() == offset)
