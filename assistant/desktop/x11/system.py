"""An X11 desktop's checks and cures."""

import contextlib

from Xlib.error import XError

from assistant.desktop.atspi.bus import Bus
from assistant.desktop.atspi.flag import flag_is_on, turn_flag_on
from assistant.desktop.linux.processes import program_of
from assistant.desktop.text import NoAnswer
from assistant.desktop.windowing import check_for_windows
from assistant.desktop.x11.keys import stroke_of
from assistant.desktop.x11.server import Server, open_display
from assistant.desktop.x11.strokes import Strokes
from assistant.desktop.x11.windows import describe_window, numbers
from assistant.engine.system import Finding
from assistant.errors import UserError
from assistant.storage.applications import quirks_of
from assistant.storage.chord import Chord
from assistant.storage.values import application_key

_FLAG_IS_OFF = (
    "The desktop's accessibility setting is off, so browsers and some other applications get no suggestions. "
    "“Turn on accessibility” in the tray's menu cures that."
)


class X11:
    helper = "assistant.desktop.x11.back_end"
    qt_platform = "xcb"

    def __init__(self) -> None:
        open_display().close()
        check_for_windows()

    def survey(self) -> list[Finding]:
        try:
            with contextlib.closing(Bus()) as bus:
                waiting, is_on = _needing_restart(bus), flag_is_on()
        except (UserError, NoAnswer) as error:
            return [Finding("Accessibility", False, str(error) or "Its bus does not answer. Log out and in again.")]
        restart = f"Restart {', '.join(waiting)} {'now that' if is_on else 'once'} accessibility is on."
        return [
            Finding("Accessibility", is_on, "It is on." if is_on else _FLAG_IS_OFF),
            Finding("Applications", not waiting, restart if waiting else "None needs a restart."),
        ]

    def press(self, chord: Chord) -> None:
        server = Server()
        with contextlib.closing(server.display):
            Strokes(server).press(list(filter(None, [stroke_of(server, chord)])))

    def accessibility_is_on(self) -> bool:
        return flag_is_on()

    def turn_accessibility_on(self) -> None:
        turn_flag_on()


def _needing_restart(bus: Bus) -> list[str]:
    """The applications that started while the flag was off, and never look at it again."""
    names, sharing, sharing_names = set(), bus.applications(), set()
    for application in sharing.values():  # A sandbox hides an application's process.
        with contextlib.suppress(NoAnswer):
            sharing_names.add(application_key(bus.get(application, "Accessible.Name")))
    with contextlib.closing(open_display()) as display:
        for number in numbers(display.screen().root, "_NET_CLIENT_LIST"):
            with contextlib.suppress(XError):
                window = describe_window(display.create_resource_object("window", number))
                if not window or window.process in sharing or application_key(window.name) in sharing_names:
                    continue
                if quirks_of([window.name, program_of(window.process)]).needs_flag:
                    names.add(window.name)
    return sorted(names)
