"""Waiting on Plasma: for the relay's thread, KWin's script and the accessibility bus."""

import select

from assistant.desktop.core.helper import Helper
from assistant.desktop.core.wakeup import Readable, Wakeup
from assistant.desktop.kde.focused_window import KWinWindowTracker
from assistant.desktop.kde.keyboard import KdeKeyboard, RelayedKey
from assistant.desktop.linux.atspi.bus import AccessibilityBus
from assistant.desktop.linux.key_taker import InputMethodKeyTaker

# Nothing tells us that a relay has started.
_RELAY_SEARCH_INTERVAL_S = 0.5


class KdeLoop:
    """The `EventLoop` for Plasma. `relay_news` is what the relay's thread wakes."""

    def __init__(
        self,
        helper: Helper,
        bus: AccessibilityBus,
        windows: KWinWindowTracker,
        relay_news: Wakeup,
        keyboard: KdeKeyboard,
        key_taker: InputMethodKeyTaker[RelayedKey],
    ) -> None:
        self._helper = helper
        self._bus = bus
        self._windows = windows
        self._relay_news = relay_news
        self._keyboard = keyboard
        self._key_taker = key_taker

    def serve(self, commands: Wakeup) -> None:
        sources: list[Readable] = [commands, self._relay_news]
        if self._helper.has_begun:  # Until then nothing reads these, so they would stay readable.
            sources += [self._bus, self._windows]
        select.select(sources, [], [], None if self._keyboard.is_connected else _RELAY_SEARCH_INTERVAL_S)
        has_news = self._relay_news.was_woken()
        self._key_taker.serve_keys()
        if has_news:
            self._helper.read_again()
        else:
            self._helper.refresh()
