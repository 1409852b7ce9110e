"""What each desktop offers beside its back end: checks, cures and the launcher."""

from dataclasses import dataclass
from typing import Protocol

from assistant.settings.chord import Chord


@dataclass(frozen=True)
class Finding:
    part: str
    works: bool
    # For a part that does not work, this names the cure.
    detail: str


class System(Protocol):
    """The methods raise UserError, with the cure."""

    # The module that the helper process runs, and Qt's name for the platform.
    helper: str
    qt_platform: str
    # What the user is told before `turn_accessibility_on`.
    accessibility_question: str

    def survey(self) -> list[Finding]:
        """What can be told without opening a window."""

    def keep_inactive(self, window: int) -> None:
        """So that a click on the overlay, which has this native window, takes the focus from nobody."""

    def press(self, chord: Chord) -> None:
        """As a keyboard would."""

    def accessibility_is_on(self) -> bool: ...

    def turn_accessibility_on(self) -> None:
        """Only with the user's consent."""


class Launcher(Protocol):
    def add(self) -> None: ...

    def remove(self) -> None:
        """The start at login goes too."""

    def starts_at_login(self) -> bool: ...

    def start_at_login(self, starts: bool) -> None: ...
