"""Waiting on GNOME: for our engine's thread, the IBus daemon and the accessibility bus."""

import select

from assistant.desktop.core.helper import Helper
from assistant.desktop.core.wakeup import Readable, Wakeup
from assistant.desktop.gnome.engine_control import EngineControl
from assistant.desktop.gnome.keyboard import GnomeKeyboard
from assistant.desktop.linux.atspi.bus import AccessibilityBus
from assistant.desktop.linux.ibus.keys import IBusKeyEvent
from assistant.desktop.linux.key_taker import InputMethodKeyTaker


class GnomeLoop:
    """The `EventLoop` for GNOME. `engine_news` is what the engine's thread wakes."""

    def __init__(
        self,
        helper: Helper,
        bus: AccessibilityBus,
        engine_news: Wakeup,
        keyboard: GnomeKeyboard,
        key_taker: InputMethodKeyTaker[IBusKeyEvent],
        engine_control: EngineControl,
    ) -> None:
        self._helper = helper
        self._bus = bus
        self._engine_news = engine_news
        self._keyboard = keyboard
        self._key_taker = key_taker
        self._engine_control = engine_control

    def serve(self, commands: Wakeup) -> None:
        sources: list[Readable] = [commands, self._engine_news, self._engine_control]
        # Otherwise nothing reads the bus, so it would stay readable.
        if self._helper.has_begun and not self._key_taker.is_application_blocked():
            sources.append(self._bus)
        select.select(sources, [], [])
        has_news = self._engine_news.was_woken()
        self._key_taker.serve_keys()
        self._keyboard.warn_of_lost_key()
        has_engine_changed = self._engine_control.follow_daemon()
        if has_news or has_engine_changed:
            self._helper.read_again()
        else:
            self._helper.refresh()
