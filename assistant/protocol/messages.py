"""The messages between the tray's process and the helper's: commands one way, reports and a few others back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from assistant.protocol.reports import Report
from assistant.protocol.switches import Switches
from assistant.settings.chord import Chord
from assistant.text.edit import Edit


@dataclass(frozen=True)
class Begin:
    """The command that ends a helper's set-up. Nothing is read before the tray has said where not to."""

    # The names of those that earlier helpers have seen.
    password_fields: frozenset[str] = frozenset()


@dataclass(frozen=True)
class TakeKeys:
    """The command for `TextTarget.take_keys`."""

    seconds: Mapping[Chord, float]


@dataclass(frozen=True)
class KeepKey:
    """The command for `TextTarget.keep`."""

    chord: Chord


@dataclass(frozen=True)
class GiveBackKey:
    """The command for `TextTarget.give_back`."""

    chord: Chord


@dataclass(frozen=True)
class MakeEdits:
    """The command for `TextTarget.edit`."""

    snapshot_number: int
    edits: Sequence[Edit]


@dataclass(frozen=True)
class ReadField:
    """The command for `TextTarget.read_field`."""


@dataclass(frozen=True)
class SetPaused:
    """The command for `Desktop.pause`."""

    paused: bool


@dataclass(frozen=True)
class SwitchApplications:
    """The command for `Desktop.switch`."""

    switches: Switches


@dataclass(frozen=True)
class CheckFocus:
    """The command for `Desktop.check_focus`."""


@dataclass(frozen=True)
class SetDebug:
    """The command for `Desktop.set_debug`."""

    enabled: bool


Command = (
    Begin
    | TakeKeys
    | KeepKey
    | GiveBackKey
    | MakeEdits
    | ReadField
    | SetPaused
    | SwitchApplications
    | CheckFocus
    | SetDebug
)


@dataclass(frozen=True)
class Listening:
    """The answer to `Begin`. The focused field has been reported as it was found, so any later key counts as typing."""


@dataclass(frozen=True)
class PasswordFieldSeen:
    """The name of a password field. The tray keeps it for the next helper, as the field may show its text by then."""

    field: str


@dataclass(frozen=True)
class LogLine:
    """A line of the helper's debug log."""

    line: str


@dataclass(frozen=True)
class HelperFailed:
    """The last message of a helper that cannot go on, with the cause in words for the user."""

    cause: str


HelperMessage = Report | Listening | PasswordFieldSeen | LogLine | HelperFailed
