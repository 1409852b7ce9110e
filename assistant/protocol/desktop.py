"""The desktop protocol: what a back end reports, and what the engine asks of it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple, Protocol

from assistant.settings.chord import Chord
from assistant.text.edit import Edit, apply_edits
from assistant.text.markup.window import reopened
from assistant.text.sentences import LINE_BREAKS

# A snapshot holds this much of the text after the caret, in the field's own units.
CHARACTERS_AFTER_CARET = 400
_LEAST_BEFORE, _MOST_BEFORE = 600, 1600
# No more of a field is read at a time, as docs/privacy.md promises.
MOST_READ_CHARACTERS = _MOST_BEFORE + CHARACTERS_AFTER_CARET


def snapshot_start(last: int, caret: int) -> int:
    """Where the next snapshot begins. That seldom moves, so that the model's cache stays good."""
    return last if min(caret, _LEAST_BEFORE // 2) <= caret - last <= _MOST_BEFORE else max(0, caret - _LEAST_BEFORE)


class Rect(NamedTuple):
    """In the screen's own pixels."""

    x: int
    y: int
    width: int
    height: int


# For a caret whose place the desktop does not tell.
NOWHERE = Rect(0, 0, 0, 0)


@dataclass(frozen=True)
class Snapshot:
    """The text around the caret of a field that may be read and edited.

    Positions, here and in edits, count code points on from `offset`, which is where `before` begins.
    """

    number: int
    field: str
    application: str
    multi_line: bool
    offset: int
    before: str
    after: str
    rectangle: Rect
    has_selection: bool = False
    # Stands for the markup that is open where `before` begins. See `text.markup.window`.
    opener: str = ""
    # Whether the text is only what the keys were heard to type, as in a terminal. It is never changed unasked.
    from_keys: bool = False

    @property
    def caret(self) -> int:
        return self.offset + len(self.before)

    @property
    def reopened_before(self) -> str:
        """`before` as it must be read to tell prose from markup. Its first characters may not be the field's."""
        return reopened(self.before, self.opener)

    def since(self, position: int) -> str:
        """The text from `position` to the caret."""
        return self.before[max(0, position - self.offset) :]

    def holds(self, edit: Edit) -> bool:
        return edit.start >= self.offset and (self.before + self.after).startswith(edit.old, edit.start - self.offset)

    def continues(self, base: "Snapshot", edits: Sequence[Edit]) -> bool:
        """Whether edits made for `base` are still right here: nothing has happened since but typing on."""
        start = max(self.offset, base.offset)
        if self.field != base.field or self.has_selection or not self.since(start).startswith(base.since(start)):
            return False
        typed = self.since(base.caret)
        if typed and (any(edit.end > base.caret for edit in edits) or set(typed).intersection(LINE_BREAKS)):
            return False
        return self.after[:50] == base.after[:50] and all(map(self.holds, edits))

    def edited(self, edits: Iterable[Edit]) -> "Snapshot":
        """What the field should read once the edits have landed."""
        local = [edit.shifted(-self.offset) for edit in edits]
        text = apply_edits(self.before + self.after, local)
        caret = len(self.before)
        passed = [edit for edit in local if edit.start < caret or edit.end == caret]
        caret = max([caret, *(edit.end for edit in passed)]) + sum(len(e.new) - len(e.old) for e in passed)
        return replace(self, before=text[:caret], after=text[caret:])


class Off(Enum):
    """Why there is no field to help in, as the tray says it."""

    NO_FIELD = "Waiting for a text field"
    # A menu, a lock screen or a window of ours has the keyboard. The tray goes on saying what it said.
    AWAY = ""
    PASSWORD = "Off in a password field"
    PASSWORD_MANAGER = "Off in a password manager"
    REMOTE = "Off on another computer's screen"
    TERMINAL = "Off in a terminal"
    INNER_TERMINAL = "Off in a terminal inside this application"
    CODE = "Off in a code editor"
    CODE_FIELD = "Off in a field for code"
    ADDRESS = "Off in a field that completes by itself, such as an address bar"
    CANVAS = "Off: this editor draws its own text"
    INPUT_METHOD = "Off while another input method is on"
    UNKNOWN_KIND = "Off: this field may hold a password"
    SWITCHED_OFF = "Off in this application, as you chose"
    MUTE = "Off: this application does not share its text"
    NEEDS_RESTART = "Off until this application is restarted with accessibility on"
    UNHEARD = "Off: this application passes its keys to no input method"
    ELEVATED = "Off in a window that runs as administrator"
    SECURE_INPUT = "Off while a program has secure input on"
    NOT_EDITABLE = "Off: this field cannot be edited safely"
    UNREADABLE = "Off: this field cannot be read"
    PAUSED = "Paused"
    STOPPED = "Off: the desktop helper is starting again"

    @property
    def can_be_lifted(self) -> bool:
        """Whether turning the assistant on for the application ends it."""
        return self in (Off.PASSWORD_MANAGER, Off.TERMINAL, Off.CODE, Off.SWITCHED_OFF, Off.MUTE)


@dataclass(frozen=True)
class ApplicationFocused:
    """The focus has gone to a window of this application. A snapshot or Off follows."""

    name: str


@dataclass(frozen=True)
class KeyTaken:
    """Follows a snapshot of the field as it was at the key press. It is answered by `keep` or `give_back`."""

    chord: Chord


@dataclass(frozen=True)
class EditEnded:
    """Answers each edit, and is followed by a snapshot or by Off."""

    landed: bool


@dataclass(frozen=True)
class DesktopWarning:
    message: str


Report = Snapshot | Off | ApplicationFocused | KeyTaken | EditEnded | DesktopWarning


class TextTarget(Protocol):
    """What the engine types on: the desktop, or an editor of our own. No method waits for its work to be done."""

    def take_keys(self, seconds: Mapping[Chord, float]) -> None:
        """Keeps these chords, and no others, from the focused field, each for no longer than its time."""

    def keep(self, chord: Chord) -> None:
        """Ends a taken key, which was meant for us. This follows the edit that the key calls for."""

    def give_back(self, chord: Chord) -> None:
        """Delivers a taken key to the application after all."""

    def edit(self, snapshot: int, edits: Sequence[Edit]) -> None:
        """Applies all the edits if the field still reads as in that snapshot, but for typing on; else none."""


class Desktop(TextTarget, Protocol):
    def pause(self, paused: bool) -> None:
        """While paused, no key is taken and no field is read."""

    def switch(self, on_in: Sequence[str], off_in: Sequence[str]) -> None:
        """The applications where the user has turned the assistant on, and off."""
