"""Sends the user's keys on after they have waited, and keeps those that Windows will not take."""

import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass

from assistant.desktop.windows import strokes, windows
from assistant.desktop.windows.strokes import UP, InputRefused, Stroke
from assistant.desktop.windows.win32 import focused_window
from assistant.protocol.desktop import Off

# Long enough to answer a prompt for an administrator's consent. Much later, an Enter would come as a surprise.
LONGEST_KEPT_S = 120.0


@dataclass
class _Unsent:
    """The strokes that are kept for one window."""

    strokes: list[Stroke]
    expires_at: float


class KeyReplay:
    """The way of a suppressed key to its application.

    Windows takes no key of ours while input is blocked, or while the secure desktop or an elevated window is in front.
    Such a key is kept until the window that it was typed in has the focus again.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._unsent: dict[int | None, _Unsent] = {}

    def send(self, keys: Sequence[Stroke], window: int | None) -> None:
        """`window` had the focus when they were typed."""
        with self._lock:
            if window in self._unsent:
                self._unsent[window].strokes += keys
            elif rest := _send_what_is_taken(keys, window):
                self._unsent[window] = _Unsent(rest, time.monotonic() + LONGEST_KEPT_S)

    def send_kept(self) -> None:
        with self._lock:
            now = time.monotonic()
            self._unsent = {window: kept for window, kept in self._unsent.items() if kept.expires_at > now}
            if self._unsent and (kept := self._unsent.get(window := focused_window())):
                kept.strokes = _send_what_is_taken(_with_releases(kept.strokes), window)
                if not kept.strokes:
                    del self._unsent[window]


def _send_what_is_taken(keys: Sequence[Stroke], window: int | None) -> list[Stroke]:
    """Returns the rest."""
    # SendInput reports success for the keys that an elevated window never gets.
    application = windows.front_application() if focused_window() != window else None
    if application and application.off is Off.ELEVATED:
        return list(keys)
    try:
        strokes.send(keys)
    except InputRefused as refused:
        return list(keys[refused.sent :])
    return []


def _with_releases(keys: Sequence[Stroke]) -> list[Stroke]:
    """A key that came up while its press was kept would otherwise stay down."""
    last = {(stroke.key, stroke.scan): stroke for stroke in keys}
    return [*keys, *(stroke._replace(flags=stroke.flags | UP) for stroke in last.values() if not stroke.flags & UP)]
