"""The parts that a desktop supplies to the helper. All their methods are called in the helper's main thread."""

import contextlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from assistant.desktop.core.field import Field
from assistant.desktop.core.staying_off import Facts
from assistant.desktop.core.typed_keys import Keyboard
from assistant.desktop.core.wakeup import Wakeup
from assistant.protocol.messages import Begin, MakeEdits, SetPaused, SwitchApplications
from assistant.protocol.off import Off
from assistant.protocol.snapshot import Snapshot
from assistant.settings.chord import Chord

# The commands after which the helper reads the field again.
SettingCommand = Begin | SetPaused | SwitchApplications


class FocusUpdate(NamedTuple):
    """The result of following the focus."""

    # The field that has the keyboard, or why there is none. It is the same object for as long as the focus stays.
    field: Field | Off
    # Whether the same field may read otherwise than it did.
    may_have_changed: bool = False


class FocusTracker(Protocol):
    """The part that knows which field has the keyboard."""

    def follow(self) -> FocusUpdate:
        """Deals with the desktop's news of the focus, and calls `Helper.application_focused` for a new application."""

    def subscribe(self, state: Snapshot | Off) -> bool:
        """Starts and stops listening to the desktop, as this state needs.

        Returns whether a change of the field could have gone unnoticed before this call.
        """

    def prepare_for(self, command: SettingCommand) -> None:
        """Asks the desktop for whatever no event will tell, before the read that follows this command."""


class KeyTaker(Protocol):
    """The part that keeps leased keys from the application."""

    def take(self, seconds: Mapping[Chord, float]) -> None:
        """Leases these chords, and no others."""

    def keep(self, chord: Chord) -> None:
        """Ends a taken key for good."""

    def give_back(self, chord: Chord) -> None:
        """Delivers a taken key to the application."""

    def schedule_edits(self, command: MakeEdits) -> None:
        """Calls `Helper.make_edits` once the user's keys are safe from the edit, or else `Helper.refuse_edits`."""

    def close(self) -> None:
        """Passes on any key that it holds, and leaves the keyboard as it was found."""


class EventLoop(Protocol):
    """The part that waits for the desktop."""

    def serve(self, commands: Wakeup) -> None:
        """Waits until the desktop has news or `commands` is readable.

        It then calls `Helper.key_taken` for each taken key, and `Helper.refresh` or `Helper.read_again`.
        """


@dataclass(frozen=True)
class Parts:
    """All that the helper needs of one desktop."""

    focus: FocusTracker
    key_taker: KeyTaker
    keyboard: Keyboard
    loop: EventLoop
    # Gathers what stands in the way of typing, such as another input method. It is asked only after a good read.
    input_facts: Callable[[], Iterable[Facts]]

    # The rest is for the few desktops that need it.
    # Gathers what the desktop knows of a field apart from its accessibility interface. It is asked before each read.
    facts_before_read: Callable[[Field | Off], Iterable[Facts]] = lambda field: ()
    # Whether the application cannot answer just now, so that a read would only time out.
    is_application_blocked: Callable[[], bool] = lambda: False
    # Is entered for each turn of the loop, and for each command.
    work_context: Callable[[], AbstractContextManager[object]] = contextlib.nullcontext
    # Takes back what the other parts have put on the desktop, as the helper ends.
    clean_up: Callable[[], None] = lambda: None
