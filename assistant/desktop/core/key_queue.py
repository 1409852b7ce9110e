"""The key queue, for a desktop where a hook sees every key: it passes each one on, takes it, or makes it wait.

Say that Tab is leased, and the user types "a", Tab and "b" in quick succession:

1. The hook's thread asks `admit` about "a". Nothing is held, so the key goes on at once.
2. Tab is leased, so `admit` queues it, begins a hold and wakes the main thread.
3. "b" comes during the hold, and waits behind Tab. So the field still reads as it did when Tab was pressed.
4. The main thread gets Tab from `presses`, and reports it with a snapshot. When it asks for the next press, "b" is
   delivered and the hold ends.
5. The tray answers with an edit, which runs inside `input_held`. Keys wait again, and are delivered in their order.

Where a key cannot be sent again later, step 4 uses `undecided_press` instead. Tab then stays at the head of the
queue, with "b" behind it, until the tray's answer comes to `decide`.

`admit` never waits and never logs. If the main thread hangs, a watchdog thread lets every key go, Tab included.
"""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Generic, NamedTuple, TypeVar

from assistant.debug import log
from assistant.desktop.core.pressed_keys import Key, PressedKeys
from assistant.desktop.core.text import EditInterrupted
from assistant.protocol.edit_failure import EditFailure
from assistant.settings.chord import Chord

E = TypeVar("E")
# How long keys wait for one step of ours. That is longer than an application is given to answer.
LONGEST_HOLD_S = 2.0


class TakenKey(NamedTuple, Generic[E]):
    """A press of a leased chord."""

    chord: Chord
    key: Key[E]


class KeyQueue(Generic[E]):
    """The keys that wait, and the leases that decide which keys are ours. It also serves as the `Keyboard`.

    `deliver` gets each key that did not go on at once, and whether it goes on now. `wake` wakes the main thread.
    `repeat_delay_s` is for where applications repeat a key by themselves, unseen, once it has been down that long.
    """

    def __init__(
        self, deliver: Callable[[Key[E], bool], None], wake: Callable[[], None], repeat_delay_s: float = math.inf
    ) -> None:
        self._deliver = deliver
        self._wake = wake
        self._pressed: PressedKeys[E] = PressedKeys(repeat_delay_s)
        self.typed_keys = self._pressed.typed_keys
        # Guards the state below, and wakes the watchdog. The hook's thread needs it, so it is never held for long.
        self._changed = threading.Condition()
        # Held while keys are delivered, so that the main thread and the watchdog keep them in order.
        self._delivering = threading.RLock()
        self._lease_ends: dict[Chord, float] = {}
        self._are_leases_suspended = False
        self._waiting: deque[Key[E]] = deque()
        # A taken key that stays first in the queue until `decide`.
        self._undecided: Key[E] | None = None
        # During a hold, when the watchdog ends it.
        self._held_until: float | None = None
        # Why the watchdog has ended the hold of the edit that is running, or is about to. None while the hold lasts.
        self._lapse: EditFailure | None = None
        # Whether an edit may have touched the field, so that it can no longer be dropped whole.
        self._is_writing = False
        threading.Thread(target=self._watch, name="key queue watchdog", daemon=True).start()

    # For any thread.

    def take(self, seconds: Mapping[Chord, float]) -> None:
        """Leases these chords, and no others."""
        self._lease_ends = {chord: time.monotonic() + length for chord, length in seconds.items()}
        self._are_leases_suspended = False

    def leave_field(self) -> None:
        """Ends the leases, where keys stop coming to us for a while. A key that is down may then come up unseen."""
        self.take({})
        with self._changed:
            self._pressed.forget()

    def is_holding(self) -> bool:
        """Returns whether a key that came now would wait. An edit holds the keys even while none has come."""
        return self._held_until is not None

    def waiting(self) -> list[Key[E]]:
        """Returns the keys that have come during the hold, beginning with any that is being delivered."""
        with self._changed:
            return list(self._waiting)

    # For the hook's thread.

    def admit(self, key: Key[E]) -> bool:
        """Returns whether the key goes on at once. If not, `deliver` gets it."""
        with self._changed:
            if self._must_wait(key):
                self._waiting.append(key)
                if not self.is_holding():
                    self._hold()
                    self._wake()
                self._give_way()
                return False
            passes = self._pressed.note_passing(key)
        if not passes:
            self._deliver(key, False)
        return passes

    # For the main thread: taken keys.

    def presses(self) -> Iterator[TakenKey[E]]:
        """Yields each taken key. Until the caller comes back, later keys wait."""
        while self._deliver_up_to_taken_key():
            with self._delivering:
                with self._changed:
                    chord = self._leased_chord(self._waiting[0]) if self._waiting else None
                    if chord is None:
                        continue  # The watchdog came first, or the lease has just ended.
                    key = self._waiting.popleft()
                    self._pressed.note_taken(key)
                    self._hold()
                self._deliver(key, False)
            yield TakenKey(chord, key)

    def undecided_press(self) -> TakenKey[E] | None:
        """Returns the next taken key, for where a key cannot be sent again. It and later ones wait for `decide`."""
        with self._delivering:
            while self._deliver_up_to_taken_key():
                with self._changed:
                    key = self._waiting[0]
                    if chord := self._leased_chord(key):
                        self._undecided = key
                        self._hold()
                        return TakenKey(chord, key)
        return None

    def is_undecided(self) -> bool:
        """Returns whether a key waits for `decide`. That also ends, with the key going on, when the hold lapses."""
        return self._undecided is not None

    def decide(self, passes: bool) -> bool:
        """Delivers the undecided key alone. Returns False if that is too late."""
        with self._delivering:
            with self._changed:
                key = self._undecided
                if key is None:
                    return False
                if passes:
                    self._pressed.note_passing(key)
                self._pressed.note_taken(key)
                self._hold()
            self._deliver(key, passes)
            with self._changed:
                self._undecided = None
                self._waiting.popleft()
        self._wake()
        return True

    def resume_leases(self) -> None:
        """Tells the queue that the main thread is at work again, after `let_all_go`."""
        if not self.is_holding():
            self._are_leases_suspended = False

    def let_all_go(self) -> None:
        """Delivers every key that waits, leased or not, and takes no more until `resume_leases` or `take`.

        If it is the tray that has not answered, the leases end for good: each further key would wait as long.
        """
        self._are_leases_suspended = True
        with self._delivering:
            # Under the lock, or an edit that begins just now would take its keys for held.
            self._lapse = self._lapse or EditFailure.KEYS_LET_GO
            if self.is_undecided():
                self._lease_ends = {}
                self._undecided = None
            self._deliver_up_to_taken_key()
        self._wake()

    # For the main thread: the `Keyboard` protocol.

    def listen(self, on: bool) -> None:
        with self._changed:
            self._pressed.listen(on)

    def is_in_mid_character(self) -> bool:
        return self._pressed.is_in_mid_character()

    @contextmanager
    def input_held(self) -> Iterator[bool]:
        with self._delivering, self._changed:
            self._lapse = None
            self._hold()
        try:
            if self._lapse:
                raise EditInterrupted(self._lapse)
            yield True
        finally:
            self._is_writing = False
            if self._deliver_up_to_taken_key():
                self._wake()

    def still_working(self) -> None:
        """Renews the hold. An edit first calls this just before it selects or writes, and then gives way to no key."""
        with self._changed:
            self._give_way()
            if self._lapse:
                raise EditInterrupted(self._lapse)
            self._is_writing = True
            self._hold()

    def _must_wait(self, key: Key[E]) -> bool:
        # A release that waited would make its key repeat. So it waits only behind its own press.
        is_plain_release = not key.is_press and not key.is_modifier
        if is_plain_release and not any(key.code == waiting.code for waiting in self._waiting):
            return False
        return self.is_holding() or self._leased_chord(key) is not None

    def _hold(self) -> None:
        """Begins or renews the hold, unless a key cannot wait."""
        with self._changed:
            self._held_until = time.monotonic() + LONGEST_HOLD_S
            self._give_way()
            self._changed.notify()

    def _give_way(self) -> None:
        """Has the watchdog let the keys go now if one of them cannot wait, unless an edit has begun to write."""
        if not self._is_writing and any(key.cannot_wait and not self._is_ours(key) for key in self._waiting):
            self._lapse = self._lapse or EditFailure.KEY_CANNOT_WAIT
            self._held_until = time.monotonic()
            self._changed.notify()

    def _deliver_up_to_taken_key(self) -> bool:
        """Delivers the keys that wait, up to one that is ours. Returns whether that one is yet to be reported."""
        with self._delivering:
            while True:
                with self._changed:
                    if not self._waiting:
                        self._held_until = None
                        return False
                    if self._undecided:
                        return False
                    key = self._waiting[0]
                    if self._leased_chord(key):
                        return True
                    passes = self._pressed.note_passing(key)
                self._deliver(key, passes)  # Outside the lock, as a key that is sent again passes the hook.
                with self._changed:
                    self._waiting.popleft()

    def _watch(self) -> None:
        while True:
            self._wait_for_hold_to_lapse()
            self.let_all_go()
            log.debug("The watchdog let the keys go: the hold ran out, or a key could not wait")

    def _wait_for_hold_to_lapse(self) -> None:
        with self._changed:
            while self._held_until is None or self._held_until > time.monotonic():
                timeout_s = None if self._held_until is None else self._held_until - time.monotonic()
                self._changed.wait(timeout_s)

    def _leased_chord(self, key: Key[E]) -> Chord | None:
        if not key.is_press or self._are_leases_suspended or self._pressed.repeats_taken_key(key):
            return None
        lease_ends = self._lease_ends
        return next((chord for chord in key.chords if lease_ends.get(chord, 0) > time.monotonic()), None)

    def _is_ours(self, key: Key[E]) -> bool:
        return key is self._undecided or self._pressed.repeats_taken_key(key) or self._leased_chord(key) is not None
