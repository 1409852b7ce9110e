"""What the keys have typed, for the two kinds of field that do not say: those that answer late, and mute ones."""

import time
from contextlib import AbstractContextManager
from typing import Protocol

LONGEST = 1000


class TypedKeyBuffer:
    def __init__(self) -> None:
        # What was typed since the caret last moved in a way that we cannot follow, and how many such moves there were.
        self.text, self.jumps = "", 0
        self.last_key = self.last_jump = 0.0
        self._field: str | None = None

    def enter(self, field: str) -> None:
        """Says which field has the keys. What was typed in another is dropped, however the focus came to move."""
        if self._field not in (None, field):
            self.lose_track()
        self._field = field

    def add(self, typed: str | None) -> None:
        """Backspace types "\\b", Enter "\\r" and a dead key nothing. None is any key that does something else."""
        self.last_key = time.monotonic()
        if typed is None or (typed == "\b" and self.text[-1:] in "\n"):
            self.lose_track()
        elif typed == "\b":
            self.text = self.text[:-1]
        elif typed == "\r":
            self.text, self.jumps = "\n", self.jumps + 1
        elif len(self.text) < LONGEST:
            self.text += typed
        else:
            self.text, self.jumps = self.text[-LONGEST // 2 :] + typed, self.jumps + 1

    def lose_track(self) -> None:
        self.text, self.jumps = "", self.jumps + 1
        self.last_key = self.last_jump = time.monotonic()


class Keyboard(Protocol):
    """The user's keys, as a field needs them."""

    typed_keys: TypedKeyBuffer

    def listen(self, on: bool) -> None:
        """Whether what the keys type is kept."""

    def is_in_mid_character(self) -> bool:
        """After a dead key, or while a key repeats."""

    def input_held(self) -> AbstractContextManager[bool]:
        """Keys wait meanwhile, in their order. Gives False if they cannot be made to."""

    def still_working(self) -> None:
        """A hold is bounded in time, so a long edit says this at each step. Raises NoAnswer if the time was up."""
