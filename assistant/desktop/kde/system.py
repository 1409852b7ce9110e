"""The checks and repairs of Plasma on Wayland."""

import contextlib

from assistant.desktop.kde import relay_protocol
from assistant.desktop.kde.virtual_keyboard import VirtualKeyboardSetup
from assistant.desktop.linux.atspi.system import AtspiSystem, programs_needing_restart
from assistant.desktop.linux.dbus import SETUP_TIMEOUT_S
from assistant.desktop.x11.own_windows import check_display
from assistant.program import COMMAND
from assistant.protocol.system import Finding, System
from assistant.settings.chord import Chord

_NOT_SET_UP = (
    "Keys cannot be heard, because the assistant is not Plasma's Virtual Keyboard. "
    f"“Set up the keyboard” in its window or menu fixes that, and so does “{COMMAND} setup”."
)


def make_system() -> System:
    check_display()  # That of Xwayland, where our own windows are.
    setup = VirtualKeyboardSetup()

    def findings() -> list[Finding]:
        is_done = setup.is_done()
        return [Finding("Virtual Keyboard", is_done, "It is the assistant." if is_done else _NOT_SET_UP)]

    helper = "assistant.desktop.kde.back_end"
    return AtspiSystem(helper, _press_chord, programs_needing_restart, lambda: True, findings, keyboard_setup=setup)


def _press_chord(chord: Chord) -> None:
    """Hands the chord to the relay, which takes it only while KWin sends it the keys. No program may press a key."""
    if connection := relay_protocol.connect():
        with connection, contextlib.suppress(OSError):
            relay_protocol.send(connection, relay_protocol.TryChord(str(chord)))
            # The relay greets each connection. To close with that unread would cost our own message.
            connection.settimeout(SETUP_TIMEOUT_S)
            relay_protocol.receive(connection)
