"""One key event as a hook sees it, and what the events so far say about the keyboard."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from assistant.desktop.core.key_repeat import KeyRepeatTracker
from assistant.desktop.core.typed_keys import TypedKeyBuffer
from assistant.settings.chord import Chord

E = TypeVar("E")
# A taken key that has not repeated for this long has come up where we could not see it.
LONGEST_REPEAT_GAP_S = 2.0


@dataclass(frozen=True, eq=False)
class Key(Generic[E]):
    """A press or a release of a key or a mouse button."""

    # The desktop's own event, with all that is needed to deliver it later.
    event: E
    code: int
    is_press: bool
    is_modifier: bool = False
    # The shortcuts that it may be meant as.
    chords: tuple[Chord, ...] = ()
    # As `TypedKeyBuffer.add` takes it. It is asked only of a press that goes on to a field that we listen in.
    typed: Callable[[], str | None] = lambda: None
    # It might not be the same key after a wait, so an edit that has not begun to write gives way to it.
    cannot_wait: bool = False


class _KeyDown(NamedTuple):
    """A key that is down, and since when."""

    code: int
    since: float


class PressedKeys(Generic[E]):
    """The keys that are down, and what the keys have typed. The key queue tells it of each key, under its own lock.

    `repeat_delay_s` is for where applications repeat a key by themselves, unseen, once it has been down that long.
    """

    def __init__(self, repeat_delay_s: float) -> None:
        self.typed_keys = TypedKeyBuffer()
        self._is_listening = False
        self._follows_dead_key = False
        # The last key that went on, and the last one that was taken, while they are down.
        self._passed = KeyRepeatTracker(self.typed_keys, repeat_delay_s)
        self._taken: _KeyDown | None = None

    def listen(self, on: bool) -> None:
        """Starts or stops keeping what the keys type."""
        if on != self._is_listening:
            self._is_listening = on
            self._follows_dead_key = False
            self.typed_keys.lose_track()

    def forget(self) -> None:
        """Takes all keys to be up."""
        self._passed.end_press()
        self._taken = None
        self._follows_dead_key = False

    def is_in_mid_character(self) -> bool:
        return self._follows_dead_key or self._passed.is_repeating()

    def repeats_taken_key(self, key: Key[E]) -> bool:
        taken = self._taken
        return taken is not None and taken.code == key.code and time.monotonic() < taken.since + LONGEST_REPEAT_GAP_S

    def note_taken(self, key: Key[E]) -> None:
        """Records a press that was ours, so that its repeats reach nobody."""
        self._taken = _KeyDown(key.code, time.monotonic())

    def note_passing(self, key: Key[E]) -> bool:
        """Records a key whose turn has come. Returns whether it goes on, which the repeat of a taken one does not."""
        if key.is_modifier:
            return True
        if not key.is_press:
            if self.repeats_taken_key(key):
                self._taken = None
            self._passed.release(key.code)
        elif self.repeats_taken_key(key):
            self.note_taken(key)
            return False
        elif self._passed.is_down(key.code):
            self.typed_keys.lose_track()
        else:
            self._begin_press(key)
        return True

    def _begin_press(self, key: Key[E]) -> None:
        self._passed.press(key.code)
        if self._is_listening:
            typed = key.typed()
            self.typed_keys.add(typed)
            self._follows_dead_key = typed == ""
