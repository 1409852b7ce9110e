"""The keys that the desktop keeps from the application for us."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from assistant import debug
from assistant.debug import NotTyped, log
from assistant.settings.chord import Chord

# However long the overlay stays, its keys are taken for this long at a time, in case we hang.
OVERLAY_LEASE_S = 10.0


@dataclass(frozen=True)
class _Lease:
    """The time for which the desktop has been told to take one key."""

    ends_at: float
    # Half way through. A lease that should last longer is renewed then.
    renewable_at: float


class TakenKeys:
    """The leases on our keys, which it sends to the desktop only when they must change.

    A key is never taken for good: if the tray hangs, its lease runs out and the application has the key again.
    Each keystroke puts off the time until which we want a key, and that alone is not worth a message.
    Say Tab is wanted until second 5, and after more typing until 5.2, then 5.4. The desktop hears of 5 at once,
    and of the latest time only at 2.5, when half of the lease has gone.
    """

    def __init__(self, send: Callable[[Mapping[Chord, float]], None]) -> None:
        """`send` gets all the keys to take, each with its number of seconds."""
        self._send = send
        self._leases: dict[Chord, _Lease] = {}
        self._wanted_until: dict[Chord, float] = {}
        self._must_resend = False

    def update(self, now: float, shortcuts: Mapping[Chord, float], overlay_keys: Mapping[Chord, float]) -> None:
        """Brings the desktop up to date. Both mappings say until when each key is wanted."""
        wanted = {**shortcuts, **overlay_keys}
        self._wanted_until = {chord: until for chord, until in wanted.items() if until > now}
        self._leases = {chord: lease for chord, lease in self._leases.items() if lease.ends_at > now}
        if self._is_out_of_date(now):
            self._leases = {}
            for chord, until in self._wanted_until.items():
                ends_at = min(until, now + OVERLAY_LEASE_S) if chord in overlay_keys else until
                self._leases[chord] = _Lease(ends_at, renewable_at=(now + ends_at) / 2)
            if debug.is_enabled():
                log.debug("Our keys are now: %s", NotTyped(" ".join(map(str, self._leases)) or "none"))
            self._send({chord: lease.ends_at - now for chord, lease in self._leases.items()})
        self._must_resend = False

    def resend(self) -> None:
        """Has the next update send the keys in any case, because the desktop may have let go of them."""
        self._must_resend = True

    def deadline(self) -> float:
        """When the first lease must be renewed."""
        too_short = [lease for chord, lease in self._leases.items() if lease.ends_at < self._wanted_until[chord]]
        return min((lease.renewable_at for lease in too_short), default=math.inf)

    def _is_out_of_date(self, now: float) -> bool:
        if self._leases.keys() != self._wanted_until.keys():
            return True
        if self._must_resend and self._leases:
            return True
        is_any_too_long = any(lease.ends_at > self._wanted_until[chord] for chord, lease in self._leases.items())
        return is_any_too_long or now >= self.deadline()
