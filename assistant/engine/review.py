"""A review of the whole field, which lasts while the user takes its fixes and types nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.correction.fix import Fix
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
    fixes: Sequence[Fix] = ()
    # Those that the desktop has just refused to make.
    refused: Sequence[Edit] = ()

    def after(self, landed: Sequence[Edit]) -> "Review":
        """Returns what is left once some of the fixes have landed."""
        left = [fix for fix in self.fixes if not any(map(fix.edit.overlaps, landed))]
        moved = [fix.shifted(position_after(landed, fix.edit.start) - fix.edit.start) for fix in left]
        return Review(self.field.edited(landed), self.is_cut, moved)

    def after_refusal(self, refused: Sequence[Edit]) -> "Review":
        """A single fix is given up. Of several, any one may have been the cause, so each can still be taken alone."""
        left = [fix for fix in self.fixes if len(refused) > 1 or not fix.edit.overlaps(refused[0])]
        return replace(self, fixes=left, refused=refused)
