"""Waiting on a desktop where nothing tells that a field's text has changed."""

import select
import time

from assistant.desktop.core.helper import Helper
from assistant.desktop.core.hooked.hook import Hook
from assistant.desktop.core.wakeup import Wakeup
from assistant.protocol.snapshot import Snapshot

# When the field is read after a key. Once it has shown the key only the last is kept, for the application's own doings.
READ_DELAYS_S = (0.002, 0.006, 0.015, 0.03, 0.06, 0.12, 0.3)


class PollingLoop:
    """The `EventLoop` that reads the field a few times after each key and click, and never while the user is idle.

    `activity` is what the hook wakes.
    """

    def __init__(self, helper: Helper, hook: Hook, activity: Wakeup) -> None:
        self._helper = helper
        self._hook = hook
        self._activity = activity
        # The times of the reads to come, in their order.
        self._reads_due: list[float] = []

    def serve(self, commands: Wakeup) -> None:
        timeout_s = max(0, self._reads_due[0] - time.monotonic()) if self._reads_due else None
        select.select([commands, self._activity], [], [], timeout_s)
        was_active = self._activity.was_woken()
        for press in self._hook.key_queue.presses():
            self._hook.after_taking(press.chord)
            self._helper.key_taken(press.chord)
        self._read_if_due()
        if was_active:
            self._schedule_reads()
        self._hook.key_queue.resume_leases()

    def _read_if_due(self) -> None:
        now = time.monotonic()
        if not self._reads_due or self._reads_due[0] > now:
            return
        self._reads_due = [due for due in self._reads_due if due > now]
        state_before = self._helper.state
        self._helper.read_again()
        if self._helper.state is not state_before and self._shows_last_key():
            self._reads_due = self._reads_due[-1:]

    def _shows_last_key(self) -> bool:
        state = self._helper.state
        last_character = self._hook.key_queue.typed_keys.text[-1:]
        return isinstance(state, Snapshot) and bool(last_character) and state.before.endswith(last_character)

    def _schedule_reads(self) -> None:
        now = time.monotonic()
        # A read that is nearly due stays, so that a stream of events cannot put it off.
        nearly_due = [due for due in self._reads_due if due < now + READ_DELAYS_S[0]]
        self._reads_due = nearly_due + [now + delay for delay in READ_DELAYS_S]
