"""The snapshot: the text around the caret, as a desktop reports it and as edits are made against it."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from assistant.protocol.capacity import Capacity
from assistant.protocol.edit_failure import EditFailure
from assistant.protocol.positions import position_after
from assistant.text.edit import Edit, apply_edits
from assistant.text.markup.window import reopened
from assistant.text.sentences import LINE_BREAKS

# A snapshot holds this much of the text after the caret, in the field's own units.
CHARACTERS_AFTER_CARET = 400
# The text before the caret has the usual length when its start has just been chosen, and then varies within the limits.
_USUAL_CHARACTERS_BEFORE = 600
_LEAST_CHARACTERS_BEFORE = 300
_MOST_CHARACTERS_BEFORE = 1600
# No more of a field is read at a time while the user types, as docs/privacy.md promises.
MOST_READ_CHARACTERS = _MOST_CHARACTERS_BEFORE + CHARACTERS_AFTER_CARET
# A review, which the user asks for, reads up to this much on either side of the caret.
MOST_REVIEWED_BEFORE = 20_000
MOST_REVIEWED_AFTER = 10_000
# This much of the text after the caret must be unchanged for an edit to stay right.
CHARACTERS_COMPARED_AFTER = 50


def snapshot_start(last: int, caret: int) -> int:
    """Returns where the next snapshot begins, given where the last one did.

    The start seldom moves, so that the model's cache stays good.
    """
    if min(caret, _LEAST_CHARACTERS_BEFORE) <= caret - last <= _MOST_CHARACTERS_BEFORE:
        return last
    return max(0, caret - _USUAL_CHARACTERS_BEFORE)


class Rect(NamedTuple):
    """A rectangle on the screen, in the screen's own pixels."""

    x: int
    y: int
    width: int
    height: int


# The rectangle of a caret whose place the desktop does not tell.
NOWHERE = Rect(0, 0, 0, 0)


@dataclass(frozen=True)
class Snapshot:
    """The text around the caret of a field that may be read and edited.

    Positions, here and in edits, count code points on from `offset`, which is where `before` begins.
    """

    number: int
    field: str
    application: str
    multi_line: bool
    offset: int
    before: str
    after: str
    rectangle: Rect
    has_selection: bool = False
    # Stands for the markup that is open where `before` begins. See `text.markup.window`.
    opener: str = ""
    # Whether the text is only what the keys have typed, as in a terminal. It is never changed unasked.
    from_keys: bool = False
    # Whether the field is in a table's or a spreadsheet's cell, which Tab and the arrow keys may leave.
    in_cell: bool = False
    # How far the field's right edge is from the caret, in heights of the line, if the desktop tells.
    room_lines: float | None = None
    # Where each paragraph is read as a field of its own, the names of the few before this one.
    earlier_fields: tuple[str, ...] = ()
    capacity: Capacity = Capacity()
    # How many characters before the caret are known to be typed, and so are no paste however many show at once.
    keyed_characters: int = dataclasses.field(default=0, compare=False)

    @property
    def caret(self) -> int:
        return self.offset + len(self.before)

    @property
    def reopened_before(self) -> str:
        """`before` as it must be read to tell prose from markup. Its first characters may not be the field's."""
        return reopened(self.before, self.opener)

    def since(self, position: int) -> str:
        """Returns the text from `position` to the caret."""
        return self.before[max(0, position - self.offset) :]

    def can_take(self, text: str) -> bool:
        """Returns whether an edit can put the text in whole, with no line break or tab that would act as a key."""
        is_one_line_only = not self.multi_line or self.in_cell or self.from_keys
        if is_one_line_only and not set(text).isdisjoint(LINE_BREAKS + "\t"):
            return False
        return self.capacity.allows(text)

    def can_make(self, edit: Edit) -> bool:
        """Returns whether the field can take what the edit adds.

        One line break or tab passes too, for the undo of a Backspace. A writer for which that is unsafe refuses it.
        """
        added = edit.smallest().new
        return self.can_take(added) or (self.multi_line and added in ("\n", "\t"))

    def covers(self, edit: Edit) -> bool:
        """Returns whether the edit's place is within this text. A review's edits, and a long undo, may not be."""
        return self.offset <= edit.start and edit.end <= self.caret + len(self.after)

    def holds(self, edit: Edit) -> bool:
        """Returns whether the edit's old text stands at the edit's position."""
        return edit.start >= self.offset and (self.before + self.after).startswith(edit.old, edit.start - self.offset)

    def holds_end_of(self, edit: Edit) -> bool:
        """Returns whether the edit's old text ends at its place, as far back as this text shows it."""
        if edit.start >= self.offset:
            return self.holds(edit)
        shown = (self.before + self.after)[: max(0, edit.end - self.offset)]
        # Where the text is cut, its first character may be half of an emoji.
        compared = shown[1:] if self.offset else shown
        return bool(compared) and len(shown) == edit.end - self.offset and edit.old.endswith(compared)

    def continues(self, base: "Snapshot", edits: Sequence[Edit]) -> bool:
        """Returns whether edits made for `base` are still right here: nothing has happened since but typing on."""
        return self.conflict_with(base, edits) is None

    def conflict_with(self, base: "Snapshot", edits: Sequence[Edit]) -> EditFailure | None:
        """Returns why edits made for `base` are no longer right here, or None if they are.

        A fix made for "for teh " is still right for "for teh gi". It is not for "for ten ", or after Enter.
        """
        if self.field != base.field:
            return EditFailure.OTHER_FIELD
        if self.has_selection:
            return EditFailure.TEXT_SELECTED
        common_start = max(self.offset, base.offset)
        if not self.since(common_start).startswith(base.since(common_start)):
            return EditFailure.TEXT_BEFORE_CARET_CHANGED
        typed = self.since(base.caret)
        if typed and any(edit.end > base.caret for edit in edits):
            return EditFailure.TYPED_BEFORE_EDIT
        if set(typed).intersection(LINE_BREAKS):
            return EditFailure.NEW_LINE_TYPED
        if self.after[:CHARACTERS_COMPARED_AFTER] != base.after[:CHARACTERS_COMPARED_AFTER]:
            return EditFailure.TEXT_AFTER_CARET_CHANGED
        if not all(self.holds(edit) for edit in edits if base.covers(edit)):
            return EditFailure.OLD_TEXT_MISSING
        return None

    def edited(self, edits: Sequence[Edit]) -> "Snapshot":
        """Returns what the field should read once the edits have landed.

        The caret moves with the text before it. If it is inside an edit, it goes to that edit's end.
        """
        start = max([self.offset, *(edit.end for edit in edits if edit.start < self.offset)])
        local_edits = [edit.shifted(-start) for edit in edits if self.covers(edit)]
        text = apply_edits(self.since(start) + self.after, local_edits)
        caret = self.caret - start
        earlier_edits = [edit for edit in local_edits if edit.start < caret or edit.end == caret]
        caret = max([caret, *(edit.end for edit in earlier_edits)])
        caret += sum(len(edit.new) - len(edit.old) for edit in earlier_edits)
        return replace(self, offset=position_after(edits, start), before=text[:caret], after=text[caret:])
