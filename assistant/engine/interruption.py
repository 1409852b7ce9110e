"""Keeps a typing session through a moment in which the desktop cannot see the field."""

import math
from typing import NamedTuple

from assistant.engine.typing_rules import growth_by_typing
from assistant.engine.typing_session import TypingSession
from assistant.protocol.off import Off
from assistant.protocol.snapshot import Snapshot

# A helper that has stopped is usually back within a few seconds. After this long, the text is taken as it stands.
LONGEST_INTERRUPTION_S = 15.0


class Resumed(NamedTuple):
    """An interrupted session, and by how many characters its text has grown meanwhile."""

    session: TypingSession
    growth: int


class Interruption:
    """The session that a failed read or a stopped helper has cut short, until the next snapshot.

    Without it, that snapshot would count as a jump of the caret, and the keys typed meanwhile would get no suggestion.
    """

    def __init__(self) -> None:
        self._session: TypingSession | None = None
        self._expires_at = -math.inf

    def note(self, reason: Off, session: TypingSession | None, now: float) -> None:
        """Follows each `Off`, with the session that it ends."""
        if reason in (Off.STOPPED, Off.UNREADABLE):
            if session:
                self._session = session
                self._expires_at = now + LONGEST_INTERRUPTION_S
        elif reason is not Off.AWAY:  # A new helper reports that before it finds the field.
            self._session = None

    def resume(self, snapshot: Snapshot, now: float) -> Resumed | None:
        """The interrupted session, if the user has typed on in it and done nothing else."""
        session = self._session
        self._session = None
        if not session or now > self._expires_at or snapshot.from_keys:
            return None
        growth = growth_by_typing(session.snapshot, snapshot)
        if not growth:
            return None
        session.undo.forget_next_key()  # We did not see that key.
        return Resumed(session, growth)
