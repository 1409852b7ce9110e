"""The helper process for Plasma on Wayland: puts the desktop's parts together."""

from assistant.desktop.core.helper import Helper
from assistant.desktop.core.parts import Parts
from assistant.desktop.core.serving import serve
from assistant.desktop.core.wakeup import Wakeup
from assistant.desktop.kde.field import KdeFields
from assistant.desktop.kde.focus import KdeFocusTracker
from assistant.desktop.kde.focused_window import KWinWindowTracker
from assistant.desktop.kde.keyboard import KdeKeyboard
from assistant.desktop.kde.loop import KdeLoop
from assistant.desktop.linux.atspi.bus import AccessibilityBus
from assistant.desktop.linux.atspi.focus import AtspiFocus
from assistant.desktop.linux.key_taker import InputMethodKeyTaker
from assistant.program import COMMAND


def make_parts(helper: Helper) -> Parts:
    bus = AccessibilityBus()
    relay_news = Wakeup()
    keyboard = KdeKeyboard(relay_news.wake)
    key_taker = InputMethodKeyTaker(helper, keyboard)
    # The helper of `doctor`, which reads our own windows, runs beside the tray's.
    windows = KWinWindowTracker(script_name=COMMAND if helper.ignores_own_windows else f"{COMMAND}-doctor")
    atspi = AtspiFocus(helper, bus, KdeFields(keyboard), windows.is_open)
    focus = KdeFocusTracker(helper, bus, atspi, windows, keyboard)
    return Parts(
        focus=focus,
        key_taker=key_taker,
        keyboard=keyboard.key_queue,
        loop=KdeLoop(helper, bus, windows, relay_news, keyboard, key_taker),
        input_facts=lambda: (),
        facts_before_read=focus.facts_before_read,
        clean_up=windows.close,
    )


if __name__ == "__main__":
    serve(make_parts)
