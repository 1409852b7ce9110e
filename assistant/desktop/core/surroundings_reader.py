"""The reader of the caret's surroundings: when they are read, and in how much time between two keys."""

import math
import time
from collections.abc import Callable, Iterator
from typing import Any

from assistant.debug import log
from assistant.desktop.core.field import Field
from assistant.desktop.core.surroundings import Beside, FieldText
from assistant.desktop.core.text import NoAnswer
from assistant.desktop.core.text_field import TextField
from assistant.protocol.off import Off
from assistant.protocol.snapshot import Snapshot
from assistant.protocol.surroundings import Surroundings, has_other_surroundings

# A key waits for no more than this, and the step that is under way.
TURN_S = 0.002
# While the caret moves about in one text, that is read no more often than this.
_LEAST_INTERVAL_S = 1.0
# No event tells of a new message or of another chat. They are looked for when the user begins to write, and when they
# go on after this long.
PAUSE_S = 1.5


class SurroundingsReader:
    """It follows the helper's states, and reads in the turns that it is given between them."""

    def __init__(self, send: Callable[[Surroundings], None]) -> None:
        self._send = send
        self._field: TextField[Any] | None = None
        self._snapshot: Snapshot | None = None
        self._in_field = FieldText()
        self._beside = Beside()
        self._reported = Surroundings()
        # The readings that are under way.
        self._field_steps: Iterator[None] | None = None
        self._beside_steps: Iterator[None] | None = None
        self._has_moved = False
        self._field_read_at = -math.inf
        self._last_key_at = -math.inf

    def follow(self, field: Field | Off, state: Snapshot | Off, reads_conversation: bool) -> None:
        """Takes a new state, before the tray does: no snapshot may come with the surroundings of another field."""
        if isinstance(state, Off):
            self._reported = Surroundings()  # The tray drops them too.
        if isinstance(state, Off) or field is not self._field:
            self.forget()
        if isinstance(state, Off) or not isinstance(field, TextField):
            return
        last = self._snapshot
        self._field = field
        self._snapshot = state
        self._follow_caret(field, last, state)
        if self._may_have_new_message(last, state) and reads_conversation and not state.in_cell:
            self._beside_steps = self._read_beside(field)

    def forget(self) -> None:
        """Drops all that was read. The next state has it read anew."""
        self._field = None
        self._snapshot = None
        self._field_steps = None
        self._beside_steps = None
        self._in_field = FieldText()
        self._beside = Beside()
        self._report()

    @property
    def has_work(self) -> bool:
        return bool(self._field_steps or self._beside_steps)

    def take_turn(self) -> None:
        ends_at = time.monotonic() + TURN_S
        while self.has_work and time.monotonic() < ends_at:
            if self._field_steps:
                self._field_steps = _after_one_step(self._field_steps)
            elif self._beside_steps:
                self._beside_steps = _after_one_step(self._beside_steps)

    def _follow_caret(self, field: TextField[Any], last: Snapshot | None, now: Snapshot) -> None:
        is_elsewhere = last is None or last.field != now.field
        self._has_moved = self._has_moved or last is None or has_other_surroundings(last, now)
        if is_elsewhere or (self._has_moved and time.monotonic() > self._field_read_at + _LEAST_INTERVAL_S):
            self._has_moved = False
            self._field_read_at = time.monotonic()
            self._field_steps = self._read_field_text(field)

    def _may_have_new_message(self, last: Snapshot | None, now: Snapshot) -> bool:
        if last is not None and now.before == last.before:
            return False
        has_paused = time.monotonic() > self._last_key_at + PAUSE_S
        self._last_key_at = time.monotonic()
        if last is None or has_paused or not (last.before or self._in_field.earlier):
            return True
        # A page that shows all its chats in one field puts the next one's draft there.
        return not (now.before.startswith(last.before) or last.before.startswith(now.before))

    def _read_field_text(self, field: TextField[Any]) -> Iterator[None]:
        assert self._snapshot, "The steps are dropped with it."
        self._in_field = yield from field.read_field_text(self._snapshot)
        self._report()

    def _read_beside(self, field: TextField[Any]) -> Iterator[None]:
        self._beside = yield from field.read_beside(self._beside)
        self._report()

    def _report(self) -> None:
        surroundings = Surroundings(*self._in_field, *self._beside)
        if surroundings != self._reported:
            self._reported = surroundings
            self._send(surroundings)
            log.debug(
                "Surroundings: %s earlier, %s later, subject %s, messages %s",
                *map(len, (*self._in_field, *self._beside)),
            )


def _after_one_step(steps: Iterator[None]) -> Iterator[None] | None:
    """Returns the steps that are left, or None."""
    try:
        next(steps)
    except StopIteration:
        return None
    except NoAnswer as error:
        log.debug("The surroundings could not be read: %s", error)
        return None
    return steps
