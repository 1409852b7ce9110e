"""The field: whatever has the keyboard, as the helper reads and edits it.

There are two kinds. A `TextField` shares its text, and a `KeystrokeField` does not.
"""

from collections.abc import Callable, Sequence
from typing import Protocol

from assistant.protocol.edit_failure import EditFailure
from assistant.protocol.off import Off
from assistant.protocol.reports import FieldRead
from assistant.protocol.snapshot import Snapshot
from assistant.text.edit import Edit

# Reads the field once more, just before an edit. It returns the new snapshot if the edits are still right for it.
Recheck = Callable[[], Snapshot | EditFailure]


class Field(Protocol):
    """A place where the user types. Any method but `catch_up` may raise NoAnswer."""

    # By this it is known again once it was seen to hold a password. A field that shares no text has none.
    name: str
    # Whether the keyboard must keep what the keys type while this field has the focus.
    needs_typed_keys: bool

    def read(self, number: int) -> Snapshot | Off:
        """Returns a snapshot with this number, or why the assistant stays off here."""

    def read_whole(self, now: Snapshot) -> FieldRead:
        """Returns all the text around the snapshot that has just been read. It begins and ends with whole words."""

    def catch_up(self) -> EditFailure | None:
        """Waits until the field has shown every key that it was sent. Returns None if an edit could follow now."""

    def edit(self, edits: Sequence[Edit], recheck: Recheck) -> EditFailure | None:
        """Makes all the edits or none. Returns None if they landed."""
