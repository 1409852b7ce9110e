"""Sends the user's keys on after they have waited, and keeps those that Windows will not take."""

import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass

from assistant.debug import log
from assistant.desktop.windows import foreground, strokes
from assistant.desktop.windows.strokes import InputRefused, WindowsStroke
from assistant.desktop.windows.win32 import focused_window
from assistant.protocol.off import Off

# Long enough to answer a prompt for an administrator's consent. Much later, an Enter would come as a surprise.
_LONGEST_KEPT_S = 120.0


@dataclass
class _Unsent:
    """The strokes that are kept for one window."""

    strokes: list[WindowsStroke]
    expires_at: float


class KeyReplay:
    """Sends each key that the hook has suppressed to its application, with SendInput.

    A hook cannot make a key wait. It can only suppress it, so that we must send a copy later. But Windows takes no key
    of ours while input is blocked, or while the secure desktop or an elevated window is in front. Such a key is kept
    until the window that it was typed in has the focus again.

    Say `g` is typed in Notepad during an edit, and a consent prompt comes up before that ends. `send` fails, and keeps
    `g` for Notepad, and any later key for Notepad behind it. The main loop calls `send_kept` at each turn, and the
    first turn with Notepad in front delivers them.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._unsent_by_window: dict[int | None, _Unsent] = {}

    def send(self, keys: Sequence[WindowsStroke], window: int | None) -> None:
        """Sends the keys now, or keeps them. `window` had the focus when they were typed."""
        with self._lock:
            if window in self._unsent_by_window:
                self._unsent_by_window[window].strokes += keys
            elif refused := _try_to_send(keys, window):
                log.debug("Keeping %s strokes that Windows would not take", len(refused))
                self._unsent_by_window[window] = _Unsent(refused, time.monotonic() + _LONGEST_KEPT_S)

    def send_kept(self) -> None:
        """Tries again with the keys that are kept for the focused window."""
        with self._lock:
            self._drop_expired()
            if not self._unsent_by_window:
                return
            window = focused_window()
            if unsent := self._unsent_by_window.get(window):
                unsent.strokes = _try_to_send(_with_releases(unsent.strokes), window)
                if not unsent.strokes:
                    del self._unsent_by_window[window]

    def _drop_expired(self) -> None:
        now = time.monotonic()
        for window, unsent in list(self._unsent_by_window.items()):
            if unsent.expires_at <= now:
                log.debug("Dropped %s strokes that were kept for too long", len(unsent.strokes))
                del self._unsent_by_window[window]


def _try_to_send(keys: Sequence[WindowsStroke], window: int | None) -> list[WindowsStroke]:
    """Returns the strokes that were not sent."""
    if focused_window() != window and _elevated_window_is_in_front():
        return list(keys)  # SendInput would report success, though that window never gets them.
    try:
        strokes.send(keys)
    except InputRefused as refused:
        return list(keys[refused.sent :])
    return []


def _elevated_window_is_in_front() -> bool:
    application = foreground.front_application()
    return application is not None and application.off is Off.ELEVATED


def _with_releases(keys: Sequence[WindowsStroke]) -> list[WindowsStroke]:
    """Adds the release of each key that these leave down. It has come up while its press was kept."""
    last_stroke_of_each_key = {(stroke.key, stroke.scan): stroke for stroke in keys}
    releases = [stroke.released() for stroke in last_stroke_of_each_key.values() if stroke.is_press]
    return [*keys, *releases]
