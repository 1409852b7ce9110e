"""A snippet that has just gone in, and how it is found again where the next snapshot does not follow from the last."""

from dataclasses import dataclass, replace

from assistant.engine.planned_edit import PlannedEdit
from assistant.engine.typing_rules import MOST_CHARACTERS_BETWEEN_SNAPSHOTS
from assistant.protocol.snapshot import Snapshot
from assistant.text.edit import Edit

# The snapshot that shows it comes within this time of the edit's end.
_SHOWN_WITHIN_S = 2.0


@dataclass(frozen=True)
class LandedSnippet:
    """The edit of a snippet, as the field reads it, and when that ended.

    A long one moves the snapshot's start, and with it every position if the field counts an emoji as two. One that
    flows on to the next page of a document even ends in another field.
    """

    edit: PlannedEdit
    ended_at: float

    def found_in(self, snapshot: Snapshot, now: float) -> PlannedEdit | None:
        """Returns the edit at this snapshot's positions, if the snippet ends at its caret or a few keys before."""
        is_same_place = snapshot.application == self.edit.base.application and not snapshot.has_selection
        if now > self.ended_at + _SHOWN_WITHIN_S or not is_same_place:
            return None
        (edit,) = self.edit.edits
        for typed in range(min(len(snapshot.before), MOST_CHARACTERS_BETWEEN_SNAPSHOTS + 1)):
            start = snapshot.caret - typed - len(edit.new)
            if snapshot.holds_end_of(Edit(start, edit.new, edit.old)):
                return replace(self.edit, edits=[replace(edit, start=start)])
        return None
