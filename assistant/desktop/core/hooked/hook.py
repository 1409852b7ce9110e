"""The hook: a desktop's way to see every key and click before the application does."""

from typing import Any, Protocol

from assistant.desktop.core.key_queue import KeyQueue
from assistant.settings.chord import Chord

# A hook that takes longer than this to see a key of ours is one that Windows would pass over.
PROBE_TIMEOUT_S = 0.3


class Hook(Protocol):
    """A hook that asks its key queue about each key, and wakes the main thread after each key and click."""

    key_queue: KeyQueue[Any]

    def run(self, keys: bool, clicks: bool) -> None:
        """Puts the hooks for keys and for clicks in, or takes them out."""

    def renew(self) -> None:
        """Replaces the hooks, since the system may have dropped one that was slow."""

    def can_hold_keys(self) -> bool:
        """Sends a tagged key, and returns whether the hook saw it. Only then can keys be stopped and sent on later.

        A hook that did not see it is replaced.
        """

    def after_taking(self, chord: Chord) -> None:
        """Keeps a taken chord's modifier, which the application sees alone, from opening a menu."""

    def press(self, chord: Chord) -> None:
        """Sends the chord to the application, in a way that the hook lets through."""
