"""A review of the whole field, which lasts while the user takes its fixes and types nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.protocol.positions import position_after
from assistant.protocol.snapshot import Snapshot
from assistant.text.edit import Edit


@dataclass(frozen=True)
class Review:
    """The field's whole text, and the fixes that are left to make in it."""

    # A snapshot that holds all of that text.
    field: Snapshot
    # Whether the field has more text than is read for a review.
    is_cut: bool
    edits: Sequence[Edit] = ()
    # Those that the desktop has just refused to make.
    refused: Sequence[Edit] = ()

    def after(self, landed: Sequence[Edit]) -> "Review":
        """Returns what is left once some of the fixes have landed."""
        left = [edit for edit in self.edits if not any(map(edit.overlaps, landed))]
        moved = [replace(edit, start=position_after(landed, edit.start)) for edit in left]
        return Review(self.field.edited(landed), self.is_cut, moved)

    def after_refusal(self, refused: Sequence[Edit]) -> "Review":
        """A single fix is given up. Of several, any one may have been the cause, so each can still be taken alone."""
        left = [edit for edit in self.edits if len(refused) > 1 or not edit.overlaps(refused[0])]
        return replace(self, edits=left, refused=refused)
