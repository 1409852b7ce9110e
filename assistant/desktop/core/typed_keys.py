"""What the keys have typed. Two kinds of field need that: those that answer late, and those that share no text."""

import time
from contextlib import AbstractContextManager
from typing import Protocol

# As docs/privacy.md promises. When the buffer is full, its older half is dropped.
MOST_KEPT_CHARACTERS = 1000
# No more keys than this come between two reads of a field.
_MOST_COUNTED_CHARACTERS = 40


class TypedKeyBuffer:
    """What was typed since the caret last moved in a way that we cannot follow, which is called a jump here."""

    def __init__(self) -> None:
        # It begins with "\n" if Enter came before it.
        self.text = ""
        self.jumps = 0
        self.last_key_at = 0.0
        self.last_jump_at = 0.0
        self._field: str | None = None

    def enter(self, field: str) -> None:
        """Says which field has the keys. What was typed in another is dropped, however the focus came to move."""
        if self._field not in (None, field):
            self.lose_track()
        self._field = field

    def add(self, typed: str | None) -> None:
        """Adds what a key has typed: "\\b" for Backspace, "\\r" for Enter and nothing for a dead key.

        None is any key that does something else.
        """
        self.last_key_at = time.monotonic()
        erases_unknown_text = typed == "\b" and (not self.text or self.text.endswith("\n"))
        if typed is None or erases_unknown_text:
            self.lose_track()
        elif typed == "\b":
            self.text = self.text[:-1]
        elif typed == "\r":
            self._jump("\n")
        elif len(self.text) < MOST_KEPT_CHARACTERS:
            self.text += typed
        else:
            self._jump(self.text[-MOST_KEPT_CHARACTERS // 2 :] + typed)

    def count_at_end_of(self, shown: str) -> int:
        """Returns how many of a field's last characters the latest keys have typed. The field may lack the newest."""
        latest = self.text[-2 * _MOST_COUNTED_CHARACTERS :]
        shown = shown[-_MOST_COUNTED_CHARACTERS:].replace("\u00a0", " ")
        count = 0
        while count < len(shown) and shown[-count - 1 :] in latest:
            count += 1
        return count

    def lose_track(self) -> None:
        """Drops the text, because the caret may be anywhere now."""
        self._jump("")
        self.last_jump_at = time.monotonic()
        self.last_key_at = self.last_jump_at

    def _jump(self, text: str) -> None:
        self.text = text
        self.jumps += 1


class Keyboard(Protocol):
    """The user's keys, as a field needs them: what they have typed, and a way to make them wait."""

    typed_keys: TypedKeyBuffer

    def listen(self, on: bool) -> None:
        """Starts or stops keeping what the keys type."""

    def is_in_mid_character(self) -> bool:
        """Returns whether a dead key is pending, or a key is repeating."""

    def input_held(self) -> AbstractContextManager[bool]:
        """Makes the keys wait during the block, in their order. It gives False if they cannot be made to."""

    def still_working(self) -> None:
        """Renews the hold, which is bounded in time, at each step of an edit. Raises NoAnswer if the time was up."""
