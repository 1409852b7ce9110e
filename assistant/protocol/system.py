"""What each desktop offers beside its helper: checks, repairs and the launcher."""

from dataclasses import dataclass
from typing import Protocol

from assistant.settings.chord import Chord


@dataclass(frozen=True)
class Finding:
    """The result of checking one part of the installation."""

    part: str
    works: bool
    # For a part that does not work, this says what to do.
    detail: str


class KeyboardSetup(Protocol):
    """A setting of the desktop's that must change before keys can be heard. The methods raise UserError."""

    def is_done(self) -> bool: ...

    def question(self) -> str:
        """Returns what the user is told before `carry_out`."""

    def carry_out(self) -> None:
        """Changes the setting. Call it only with the user's consent."""


class System(Protocol):
    """A desktop as the tray's process sees it. The methods raise UserError, which says what to do."""

    # The module that the helper process runs.
    helper: str
    # Qt's name for the platform.
    qt_platform: str
    # What the user is told before `turn_accessibility_on`.
    accessibility_question: str
    # Most desktops need none.
    keyboard_setup: KeyboardSetup | None

    def survey(self) -> list[Finding]:
        """Checks whatever can be checked without opening a window."""

    def keep_inactive(self, window: int) -> None:
        """Makes sure that a click on the overlay, which has this native window, takes the focus from nobody."""

    def blends_windows(self) -> bool:
        """Returns whether a window can be partly transparent now."""

    def press(self, chord: Chord) -> None:
        """Presses the chord as a keyboard would."""

    def accessibility_is_on(self) -> bool:
        """Returns whether the desktop lets applications share their text with us."""

    def turn_accessibility_on(self) -> None:
        """Turns that on, or leads the user there. Call it only with the user's consent."""


class Launcher(Protocol):
    """The app's entry in the desktop's menu, and its start at login."""

    def add(self) -> None:
        """Adds the entry."""

    def remove(self) -> None:
        """Removes the entry, and the start at login too."""

    def starts_at_login(self) -> bool: ...

    def start_at_login(self, starts: bool) -> None: ...
