"""An edit that the engine wants made, with why it wants it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from assistant.engine.overlay_content import SNIPPET_ROLES, Role
from assistant.personal.statistics import Tally
from assistant.protocol.snapshot import Snapshot
from assistant.settings.chord import Chord
from assistant.text.edit import Edit


class EditCause(Enum):
    """What led to an edit."""

    ACCEPT = auto()
    AUTOCORRECT = auto()
    UNDO = auto()
    # The key after an accepted word was one that no space should stand before.
    SPACE_TAKEN_BACK = auto()

    @property
    def is_undoable(self) -> bool:
        return self in (EditCause.ACCEPT, EditCause.AUTOCORRECT)


@dataclass(frozen=True)
class PlannedEdit:
    """Replacements that must land together, on the text of `base`."""

    cause: EditCause
    base: Snapshot
    edits: Sequence[Edit]
    # What it adds to the statistics if it lands.
    tally: Tally
    # The key that accepted it. A click has none.
    chord: Chord | None = None
    # Whether it came from a review, which goes on with any other fixes once it has landed.
    is_from_review: bool = False
    # That of the item that was accepted, if one was.
    role: Role | None = None

    @property
    def is_snippet(self) -> bool:
        return self.role in SNIPPET_ROLES

    def as_read(self) -> "PlannedEdit":
        """Returns it with the new texts that the snapshots show once it has landed."""
        return replace(self, edits=[replace(edit, new=self.base.capacity.as_read(edit.new)) for edit in self.edits])
