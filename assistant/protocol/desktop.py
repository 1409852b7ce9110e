"""What the engine and the tray ask of a desktop. The answers are in `reports`."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from assistant.protocol.switches import Switches
from assistant.settings.chord import Chord
from assistant.text.edit import Edit


class TextTarget(Protocol):
    """What the engine types on: the desktop, or an editor of our own. No method waits for its work to be done."""

    def take_keys(self, seconds: Mapping[Chord, float]) -> None:
        """Leases these chords, and no others: each is kept from the focused field for no longer than its time.

        Leases outlast new snapshots, edits and taken keys. They end at each Off, and none begins while it is off.
        They may also end with a taken key that is answered too late.
        """

    def keep(self, chord: Chord) -> None:
        """Ends a taken key, which was meant for us. This follows the edit that the key calls for."""

    def give_back(self, chord: Chord) -> None:
        """Delivers a taken key to the application after all."""

    def edit(self, snapshot: int, edits: Sequence[Edit]) -> None:
        """Applies all the edits if the field still reads as in that snapshot, but for typing on; else none.

        An edit beyond the snapshot needs its old text at its place in the whole field.
        """

    def read_field(self) -> None:
        """Has the whole field read once, for a review."""


class Desktop(TextTarget, Protocol):
    """The text target that stands for every application on the desktop."""

    def pause(self, paused: bool) -> None:
        """Pauses or resumes. While paused, no key is taken and no field is read."""

    def switch(self, switches: Switches) -> None:
        """Names the applications and the sites where the user has turned the assistant on, and off."""

    def check_focus(self) -> None:
        """Has any change reported that no event told of, such as the end of a window that lacks the focus."""

    def set_debug(self, enabled: bool) -> None:
        """Turns the desktop's part of the debug log on or off."""
