"""The way of each key, where a hook sees them all: on to the application, to us, or into a queue while we edit.

The hook's thread only asks `admit`, which never waits. If the helper's main thread hangs, the queue is let go.
"""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, TypeVar

from assistant.desktop.core.text import NoAnswer
from assistant.desktop.core.typed_keys import TypedKeyBuffer
from assistant.settings.chord import Chord

E = TypeVar("E")
# Seconds that keys wait for one step of ours. That is longer than an application is given to answer.
LONGEST_HOLD = 2.0
# A key that is silent for this long has come up where we could not see it.
LONGEST_DELAY = 2.0


@dataclass(frozen=True, eq=False)
class Key(Generic[E]):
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


class KeyQueue(Generic[E]):
    def __init__(
        self, deliver: Callable[[Key[E], bool], None], ring: Callable[[], None], repeat_delay: float = math.inf
    ) -> None:
        """`deliver` gets each key that was kept, and whether it goes on. `wake` wakes the main thread.

        `repeat_delay` is for where applications repeat a key by themselves, unseen, once it has been down that long.
        """
        self._repeat_delay = repeat_delay
        self.typed_keys, self._deliver, self._ring = TypedKeyBuffer(), deliver, ring
        self._changed, self._delivering = threading.Condition(), threading.RLock()
        self._wanted: dict[Chord, float] = {}
        self._waiting: deque[Key[E]] = deque()
        self._listens = self._composes = self._has_lapsed = False
        # Whether an edit may have touched the field, so that it can no longer be dropped whole.
        self._is_writing = False
        # A taken key that stays first in the queue until `decide`.
        self._undecided: Key[E] | None = None
        # While keys wait, when they are let go at the latest.
        self._held_until: float | None = None
        # The last key that went on and the last one that was taken, while they are down, and since when.
        self._down: tuple[int, float] | None = None
        self._taken: tuple[int, float] | None = None
        threading.Thread(target=self._watch, name="gate", daemon=True).start()

    def take(self, seconds: Mapping[Chord, float]) -> None:
        self._wanted = {chord: time.monotonic() + length for chord, length in seconds.items()}

    def listen(self, on: bool) -> None:
        with self._changed:
            if on != self._listens:
                self._listens, self._composes = on, False
                self.typed_keys.lose_track()

    def admit(self, key: Key[E]) -> bool:
        """Whether the key goes on at once. If not, `deliver` gets it."""
        with self._changed:
            # A release that waited would make the key repeat.
            overtakes = not (key.is_press or key.is_modifier or any(key.code == k.code for k in self._waiting))
            if not overtakes and (self._held_until is not None or self._chord_of(key)):
                self._waiting.append(key)
                if self._held_until is None:
                    self._hold()
                    self._ring()
                self._give_way()
                return False
            passes = self._note(key)
        if not passes:
            self._deliver(key, False)
        return passes

    def waiting(self) -> list[Key[E]]:
        with self._changed:
            return list(self._waiting)

    def presses(self) -> Iterator[tuple[Chord, Key[E]]]:
        """Yields each taken key. Until the caller comes back, later keys wait."""
        while self._let_go():
            with self._delivering:
                with self._changed:
                    if not (self._waiting and (chord := self._chord_of(self._waiting[0]))):
                        continue
                    key = self._waiting.popleft()
                    self._taken = key.code, time.monotonic()
                    self._hold()
                self._deliver(key, False)
            yield chord, key

    def undecided_press(self) -> tuple[Chord, Key[E]] | None:
        """The next taken key, for where a key cannot be sent again. It waits with all later ones until `decide`."""
        with self._delivering:
            while self._let_go():
                with self._changed:
                    if chord := self._chord_of(key := self._waiting[0]):
                        self._undecided = key
                        self._hold()
                        return chord, key
        return None

    def is_undecided(self) -> bool:
        """This also ends, with the key going on, when the wait has been too long."""
        return self._undecided is not None

    def decide(self, passes: bool) -> bool:
        """Delivers the undecided key alone. Returns False if that is too late."""
        with self._delivering:
            with self._changed:
                if not (key := self._undecided):
                    return False
                if passes:
                    self._note(key)
                self._taken = key.code, time.monotonic()
                self._hold()
            self._deliver(key, passes)
            with self._changed:
                self._undecided = None
                self._waiting.popleft()
        self._ring()
        return True

    def is_in_mid_character(self) -> bool:
        return self._composes or self._repeats_unseen()

    @contextmanager
    def input_held(self) -> Iterator[bool]:
        with self._delivering, self._changed:
            self._has_lapsed = False
            self._hold()
        try:
            yield not self._has_lapsed
        finally:
            self._is_writing = False
            if self._let_go():
                self._ring()

    def still_working(self) -> None:
        """An edit first says this just before it selects or writes. From then on it gives way to no key."""
        with self._changed:
            self._give_way()
            if self._has_lapsed:
                raise NoAnswer
            self._is_writing = True
            self._hold()

    def is_holding(self) -> bool:
        return self._held_until is not None

    def let_all_go(self) -> None:
        self._wanted = {}
        with self._delivering:
            self._has_lapsed = True  # Under the lock, or an edit that begins just now would take its keys for held.
            was_undecided, self._undecided = self.is_undecided(), None
            self._let_go()
        if was_undecided:
            self._ring()

    def _give_way(self) -> None:
        """Has the watchdog let the keys go now if one of them cannot wait, unless an edit has begun to write."""
        if not self._is_writing and any(key.cannot_wait and not self._is_ours(key) for key in self._waiting):
            self._has_lapsed = True
            self._held_until = time.monotonic()
            self._changed.notify()

    def _hold(self) -> None:
        """Begins or renews the wait, unless a key cannot wait."""
        with self._changed:
            self._held_until = time.monotonic() + LONGEST_HOLD
            self._give_way()
            self._changed.notify()

    def _let_go(self) -> bool:
        """Delivers the keys that wait, up to one that is ours. Returns whether that one is yet to be reported."""
        with self._delivering:
            while True:
                with self._changed:
                    if not self._waiting:
                        self._held_until = None
                        return False
                    if self._undecided:
                        return False
                    if self._chord_of(key := self._waiting[0]):
                        return True
                    passes = self._note(key)
                self._deliver(key, passes)  # Outside the lock, as a key that is sent again passes the hook.
                with self._changed:
                    self._waiting.popleft()

    def _watch(self) -> None:
        while True:
            with self._changed:
                while (left := (self._held_until or math.inf) - time.monotonic()) > 0:
                    self._changed.wait(None if math.isinf(left) else left)
            self.let_all_go()

    def _chord_of(self, key: Key[E]) -> Chord | None:
        if not key.is_press or self._repeats_taken(key):
            return None
        wanted = self._wanted
        return next((chord for chord in key.chords if wanted.get(chord, 0) > time.monotonic()), None)

    def _is_ours(self, key: Key[E]) -> bool:
        return key is self._undecided or self._repeats_taken(key) or self._chord_of(key) is not None

    def _repeats_taken(self, key: Key[E]) -> bool:
        taken = self._taken
        return taken is not None and taken[0] == key.code and time.monotonic() < taken[1] + LONGEST_DELAY

    def _note(self, key: Key[E]) -> bool:
        """Returns whether the key goes on, which the repeat of a taken one does not."""
        now, repeats = time.monotonic(), self._down is not None and self._down[0] == key.code
        if key.is_modifier:
            return True
        if not key.is_press:
            self._taken = None if self._repeats_taken(key) else self._taken
            if repeats:
                self._end_press()
        elif self._repeats_taken(key):
            self._taken = key.code, now
            return False
        elif not repeats:
            self._end_press()
            self._down = key.code, now
            if self._listens:
                self.typed_keys.add(typed := key.typed())
                self._composes = typed == ""
        else:
            self.typed_keys.lose_track()
        return True

    def _repeats_unseen(self) -> bool:
        down = self._down
        return down is not None and time.monotonic() - down[1] >= self._repeat_delay

    def _end_press(self) -> None:
        if self._repeats_unseen():
            self.typed_keys.lose_track()
        self._down = None
