"""The helper process for GNOME on Wayland: puts the desktop's parts together."""

from assistant.desktop.core.helper import Helper
from assistant.desktop.core.parts import Parts
from assistant.desktop.core.serving import serve
from assistant.desktop.core.wakeup import Wakeup
from assistant.desktop.gnome.engine_control import EngineControl
from assistant.desktop.gnome.field import GnomeFields
from assistant.desktop.gnome.focus import GnomeFocusTracker
from assistant.desktop.gnome.keyboard import GnomeKeyboard
from assistant.desktop.gnome.loop import GnomeLoop
from assistant.desktop.gnome.system import NO_IBUS
from assistant.desktop.linux.atspi.bus import AccessibilityBus
from assistant.desktop.linux.atspi.focus import AtspiFocus
from assistant.desktop.linux.ibus.daemon import IBusDaemon
from assistant.desktop.linux.ibus.engine import IBusEngine
from assistant.desktop.linux.ibus.engine_slot import EngineSlot
from assistant.desktop.linux.key_taker import InputMethodKeyTaker
from assistant.errors import UserError


def make_parts(helper: Helper) -> Parts:
    bus = AccessibilityBus()
    engine_news = Wakeup()
    try:
        daemon = IBusDaemon()
        ibus_engine = IBusEngine(daemon.address, engine_news.wake)
    except OSError:
        raise UserError(NO_IBUS) from None
    # The helper of `doctor`, which reads our own windows, takes the place of the tray's.
    slot = EngineSlot(daemon, ibus_engine.name, displaces_tray_engine=not helper.ignores_own_windows)
    atspi = AtspiFocus(helper, bus, GnomeFields(ibus_engine))
    engine_control = EngineControl(helper, daemon, slot, ibus_engine)
    keyboard = GnomeKeyboard(helper, ibus_engine, slot)
    key_taker = InputMethodKeyTaker(helper, keyboard)
    return Parts(
        focus=GnomeFocusTracker(helper, bus, atspi, ibus_engine, engine_control),
        key_taker=key_taker,
        keyboard=ibus_engine.key_queue,
        loop=GnomeLoop(helper, bus, engine_news, keyboard, key_taker, engine_control),
        input_facts=engine_control.input_facts,
        facts_before_read=engine_control.facts_before_read,
        is_application_blocked=key_taker.is_application_blocked,
    )


if __name__ == "__main__":
    serve(make_parts)
