"""What every back end does alike: numbers its snapshots, checks each edit against them, and remembers secrets."""

import itertools
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from assistant.desktop.core.channel import SecretField
from assistant.desktop.core.field import Field
from assistant.desktop.core.keystroke_field import KeystrokeField
from assistant.desktop.core.rules import Rules
from assistant.desktop.core.text import NoAnswer
from assistant.desktop.core.typed_keys import Keyboard
from assistant.desktop.core.wakeup import Wakeup
from assistant.protocol.desktop import ApplicationFocused, EditEnded, KeyTaken, Off, Snapshot
from assistant.settings.chord import Chord
from assistant.text.edit import Edit

# An edit may come for a snapshot that typing has overtaken, but no later than this many seconds.
OVERTAKEN_FOR = 1.0


class BackEnd(ABC):
    """It has the methods of the desktop protocol, and `begin`, which is called after the first of them."""

    def __init__(
        self,
        report: Callable[[object], None],
        take: Callable[[Mapping[Chord, float]], None],
        keyboard: Keyboard,
    ) -> None:
        """`take` leases the keys."""
        self._report, self._take, self._keyboard, self._rules = report, take, keyboard, Rules()
        self._numbers = itertools.count(time.monotonic_ns() // 1000)  # They go on rising after a restart.
        self._begun = self._paused = False
        self._secrets: set[str] = set()
        self._state: Snapshot | Off | None = None
        self._field: Field | Off = Off.NO_FIELD
        self._overtaken: deque[tuple[float, Snapshot]] = deque(maxlen=64)

    @abstractmethod
    def serve(self, wake: Wakeup) -> None:
        """Waits for the desktop, or for `wake` to be readable, and deals with what has happened."""

    @abstractmethod
    def give_back(self, chord: Chord) -> None: ...

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _focused(self) -> tuple[Field | Off, bool]:
        """The field that has the keys, and whether it may read otherwise than it did."""

    @abstractmethod
    def _reason_not_to_type(self) -> Off | None:
        """For a field that can be read, such as another input method."""

    @abstractmethod
    def _adapt(self, state: Snapshot | Off) -> None:
        """Starts and stops listening to the desktop, as this state needs."""

    def begin(self, secrets: Iterable[str]) -> None:
        """Nothing is read before the tray has said where not to."""
        self._secrets.update(secrets)
        self._begun = True
        self._follow(read=True)

    def take_keys(self, seconds: Mapping[Chord, float]) -> None:
        self._take(seconds if isinstance(self._state, Snapshot) else {})

    def keep(self, chord: Chord) -> None:  # noqa: B027
        """Most back ends have ended a taken key by the time that they report it."""

    def edit(self, snapshot: int, edits: Sequence[Edit]) -> None:
        recent = [old for at, old in self._overtaken if at > time.monotonic() - OVERTAKEN_FOR]
        base = next((s for s in (self._state, *recent) if isinstance(s, Snapshot) and s.number == snapshot), None)
        field = self._field

        def checked() -> Snapshot | None:
            self._follow_focus()
            now = self._read()
            fits = base and self._field is field and isinstance(now, Snapshot) and now.continues(base, edits)
            return now if fits and isinstance(now, Snapshot) else None

        try:
            landed = base is not None and not isinstance(field, Off) and field.edit(edits, checked)
        except NoAnswer:
            landed = False
        self._report(EditEnded(landed))
        self._overtaken.clear()
        self._state = None
        self._follow(read=True)

    def pause(self, paused: bool) -> None:
        self._paused = paused
        self._follow(read=True)

    def switch(self, on_in: Sequence[str], off_in: Sequence[str]) -> None:
        self._rules.on_in, self._rules.off_in = on_in, off_in
        self._follow(read=True)

    def _key_taken(self, chord: Chord) -> None:
        if not isinstance(self._field, Off):
            self._field.catch_up()
        self._follow(read=True)
        self._report(KeyTaken(chord))

    def _enter(self, application: str) -> None:
        self._set_state(Off.PAUSED if self._paused else Off.AWAY)
        self._report(ApplicationFocused(application))
        self._state = None

    def _follow(self, read: bool = False) -> None:
        if self._begun and self._follow_focus() | read:
            was_off = isinstance(self._state, Off)
            self._set_state(self._read())
            if was_off and isinstance(self._state, Snapshot):  # The field may have changed before we listened to it.
                self._set_state(self._read())

    def _follow_focus(self) -> bool:
        field, changed = self._focused()
        field = Off.PAUSED if self._paused else field
        changed |= field is not self._field or isinstance(field, KeystrokeField)
        self._field = field
        return changed

    def _read(self) -> Snapshot | Off:
        field = self._field
        if isinstance(field, Off):
            return field
        if field.name in self._secrets:
            return Off.PASSWORD  # Even while it is set to show its text.
        try:
            state = field.read(next(self._numbers))
        except NoAnswer:
            return Off.UNREADABLE
        if state is Off.PASSWORD and field.name:
            self._keep_secret(field.name)
        return (self._reason_not_to_type() or state) if isinstance(state, Snapshot) else state

    def _keep_secret(self, field: str) -> None:
        if field not in self._secrets:
            self._secrets.add(field)
            self._report(SecretField(field))

    def _set_state(self, state: Snapshot | Off) -> None:
        old, field = self._state, self._field
        # A terminal's keys are what tells us that its prompt for a password has ended.
        is_heard = isinstance(state, Snapshot) or isinstance(field, KeystrokeField)
        self._keyboard.listen(is_heard and not isinstance(field, Off) and field.needs_typed_keys)
        if isinstance(state, Off):
            self._keyboard.typed_keys.lose_track()
        self._adapt(state)
        if isinstance(old, Snapshot) and isinstance(state, Snapshot):
            if old == replace(state, number=old.number):
                return
            self._overtaken.append((time.monotonic(), old))
        if isinstance(state, Off):
            self._take({})
            self._overtaken.clear()
        if state is not old:
            self._state = state
            self._report(state)
