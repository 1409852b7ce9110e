"""What the helper has reported, so that an edit can be checked against the snapshot that it was made for."""

import time
from collections import deque
from dataclasses import replace
from typing import NamedTuple

from assistant.debug import log
from assistant.protocol.off import Off
from assistant.protocol.snapshot import NOWHERE, Snapshot

# An edit may come for a snapshot that typing has overtaken, but no later than this.
OVERTAKEN_LIFETIME_S = 1.0
_MOST_OVERTAKEN_SNAPSHOTS = 64


class _Overtaken(NamedTuple):
    """A snapshot that a newer one has replaced, and when that happened."""

    snapshot: Snapshot
    replaced_at: float


class StateHistory:
    """The state that was reported last, and the snapshots that led up to it with no Off between."""

    def __init__(self) -> None:
        self.current: Snapshot | Off | None = None
        self._overtaken: deque[_Overtaken] = deque(maxlen=_MOST_OVERTAKEN_SNAPSHOTS)

    def advance(self, state: Snapshot | Off) -> bool:
        """Makes `state` the current one, unless it says the same. Returns whether it is new."""
        old = self.current
        if state is old:
            return False
        if isinstance(state, Off):
            self._overtaken.clear()
        elif isinstance(old, Snapshot):
            if old == replace(state, number=old.number):
                return False
            self._overtaken.append(_Overtaken(old, time.monotonic()))
        self.current = state
        return True

    def forget(self) -> None:
        """Forgets everything, so that the next state counts as new."""
        self.current = None
        self._overtaken.clear()

    def find(self, number: int) -> Snapshot | None:
        """Returns the snapshot of that number, if an edit may still come for it."""
        if isinstance(self.current, Snapshot) and self.current.number == number:
            return self.current
        earliest = time.monotonic() - OVERTAKEN_LIFETIME_S
        for snapshot, replaced_at in self._overtaken:
            if snapshot.number == number and replaced_at > earliest:
                return snapshot
        return None

    def log_current(self, read_ms: float = 0.0) -> None:
        """Writes the current state to the debug log, with the time that it took to read."""
        match self.current:
            case Off() as off:
                log.debug("Off: %s", off)
            case Snapshot(from_keys=True):
                # Nothing shows whether such a window wants a password, so its keys are not even counted.
                if not self._overtaken:
                    log.debug("On, with the text taken from the keys")
            case Snapshot() as snapshot:
                log.debug(
                    "Snapshot %s, read in %.1f ms: offset %s, %s before, %s after, multi-line %s, selection %s, "
                    "caret found %s",
                    snapshot.number,
                    read_ms,
                    snapshot.offset,
                    len(snapshot.before),
                    len(snapshot.after),
                    snapshot.multi_line,
                    snapshot.has_selection,
                    snapshot.rectangle != NOWHERE,
                )
