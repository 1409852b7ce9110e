"""The back end of a platform that has a hook for all keys, and says little else: Windows and macOS.

The focused field is read again a few times after each key and click, and never while the user is idle.
"""

import select
import time
from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from assistant.desktop.core.back_end import BackEnd
from assistant.desktop.core.field import Field
from assistant.desktop.core.key_queue import KeyQueue
from assistant.desktop.core.rules import is_terminal
from assistant.desktop.core.text import NoAnswer
from assistant.desktop.core.wakeup import Wakeup
from assistant.protocol.desktop import Off, Snapshot
from assistant.settings.chord import Chord
from assistant.text.edit import Edit

# Seconds after a key. Once the field has shown it, only the last of these is kept, for the application's own doings.
LOOKS = (0.002, 0.006, 0.015, 0.03, 0.06, 0.12, 0.3)
# A hook that takes longer than this to see a key of ours is one that Windows would pass over.
PROBE_TIMEOUT_S = 0.3


class Hook(Protocol):
    key_queue: KeyQueue[Any]

    def run(self, keys: bool, clicks: bool) -> None:
        """Puts the hooks in, or takes them out."""

    def renew(self) -> None:
        """The system may have dropped a hook that was slow."""

    def can_hold_keys(self) -> bool:
        """Sends a tagged key, and tells whether the hook saw it. Only then can keys be stopped, and sent on later.

        A hook that did not see it is replaced.
        """

    def after_taking(self, chord: Chord) -> None: ...

    def press(self, chord: Chord) -> None:
        """Past the hook."""


@dataclass(frozen=True)
class Application:
    # The first is the one that the user sees.
    names: tuple[str, ...]
    process: int
    is_ours: bool = False
    # A reason that no choice of the user's lifts.
    off: Off | None = None


class HookedBackEnd(BackEnd):
    def __init__(self, report: Callable[[object], None], ignores_ours: bool, hook: Hook, wakeup: Wakeup) -> None:
        """The hook rings the bell after each key and click."""
        super().__init__(report, hook.key_queue.take, hook.key_queue)
        self._hook, self._wakeup, self._ignores_ours = hook, wakeup, ignores_ours
        self._application: Application | None = None
        self._looks: list[float] = []
        self._last: tuple[str, Field] | None = None

    @abstractmethod
    def _front(self) -> Application | None:
        """The application that has the keyboard. None while a menu or the lock screen has it."""

    @abstractmethod
    def _field_in(self, application: Application) -> Field | Off:
        """Through `_known`, which keeps a field for as long as it has the focus."""

    def edit(self, snapshot: int, edits: Sequence[Edit]) -> None:
        if isinstance(self._state, Snapshot) and not self._hook.can_hold_keys():
            # A key could type over the word that the edit selects. With its snapshots forgotten, the edit is dropped.
            self._set_state(Off.AWAY)
        super().edit(snapshot, edits)

    def give_back(self, chord: Chord) -> None:
        with self._hook.key_queue.input_held():
            self._hook.key_queue.typed_keys.lose_track()
            self._hook.press(chord)

    def serve(self, wake: Wakeup) -> None:
        sources: list[Any] = [wake, self._wakeup]
        select.select(sources, [], [], max(0, self._looks[0] - time.monotonic()) if self._looks else None)
        was_woken = self._wakeup.was_woken()
        for chord, _ in self._hook.key_queue.presses():
            self._hook.after_taking(chord)
            self._key_taken(chord)
        if self._looks and self._looks[0] <= (now := time.monotonic()):
            self._looks, old = [at for at in self._looks if at > now], self._state
            self._follow(read=True)
            if self._has_shown_key(old):
                self._looks = self._looks[-1:]
        if was_woken:  # A look that is nearly due stays, so that a stream of events cannot put it off.
            now = time.monotonic()
            self._looks = [*(at for at in self._looks if at < now + LOOKS[0]), *(now + delay for delay in LOOKS)]

    def close(self) -> None:
        self._hook.key_queue.let_all_go()
        self._hook.run(keys=False, clicks=False)

    def _known(self, name: str, make: Callable[[], Field]) -> Field:
        if not self._last or self._last[0] != name or self._last[1] is not self._field:
            self._last = name, make()
            self._hook.key_queue.typed_keys.lose_track()
        return self._last[1]

    def _has_shown_key(self, old: Snapshot | Off | None) -> bool:
        state, last = self._state, self._hook.key_queue.typed_keys.text[-1:]
        return state is not old and isinstance(state, Snapshot) and bool(last) and state.before.endswith(last)

    def _focused(self) -> tuple[Field | Off, bool]:
        try:
            application = self._front()
            is_away = not application or (application.is_ours and self._ignores_ours)
            if application != self._application:
                self._application = application
                self._hook.key_queue.typed_keys.lose_track()
                if application and not is_away:
                    self._hook.renew()
                    self._enter(application.names[0])
            if not application or is_away or self._paused:
                return Off.AWAY, False
            if off := application.off or self._rules.reason(application.names):
                return off, False
            if is_terminal(application.names):
                return Off.UNKNOWN_KIND, False  # Nothing here tells when a prompt wants a password.
            return self._field_in(application), False
        except NoAnswer:
            return Off.UNREADABLE, False

    def _adapt(self, state: Snapshot | Off) -> None:
        self._hook.run(keys=not self._paused, clicks=isinstance(state, Snapshot))
