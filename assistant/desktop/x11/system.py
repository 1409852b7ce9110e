"""An X11 desktop's checks and cures."""

import contextlib

from Xlib.error import XError

from assistant.desktop.linux.atspi.bus import Bus
from assistant.desktop.linux.atspi.system import AccessibleSystem
from assistant.desktop.linux.processes import program_of
from assistant.desktop.windowing import check_for_x11
from assistant.desktop.x11.keys import stroke_of
from assistant.desktop.x11.server import Server, open_display
from assistant.desktop.x11.strokes import Strokes
from assistant.desktop.x11.windows import describe_window, numbers
from assistant.settings.applications import quirks_of
from assistant.settings.chord import Chord
from assistant.settings.values import application_key


class X11(AccessibleSystem):
    helper = "assistant.desktop.x11.back_end"
    qt_platform = "xcb"

    def __init__(self) -> None:
        check_for_x11()

    def keep_inactive(self, window: int) -> None:
        """No window manager knows of such a window."""

    def press(self, chord: Chord) -> None:
        server = Server()
        with contextlib.closing(server.display):
            Strokes(server).press(list(filter(None, [stroke_of(server, chord)])))

    def _needing_restart(self, bus: Bus) -> list[str]:
        names, sharing, sharing_names = set(), bus.applications(), bus.application_names()
        with contextlib.closing(open_display()) as display:
            for number in numbers(display.screen().root, "_NET_CLIENT_LIST"):
                with contextlib.suppress(XError):
                    window = describe_window(display.create_resource_object("window", number))
                    if not window or window.process in sharing or application_key(window.name) in sharing_names:
                        continue
                    if quirks_of([window.name, program_of(window.process)]).needs_flag:
                        names.add(window.name)
        return sorted(names)
