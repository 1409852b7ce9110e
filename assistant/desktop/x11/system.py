"""The checks and repairs of an X11 desktop."""

import contextlib

from Xlib.error import XError

from assistant.desktop.linux.atspi.bus import AccessibilityBus
from assistant.desktop.linux.atspi.system import AtspiSystem
from assistant.desktop.linux.processes import program_of
from assistant.desktop.x11.connection import open_display
from assistant.desktop.x11.focused_window import describe_window, integers_in_property
from assistant.desktop.x11.own_windows import check_display, has_compositor, press_chord
from assistant.protocol.system import System
from assistant.settings.applications import quirks_of
from assistant.settings.values import application_key


def make_system() -> System:
    check_display()
    return AtspiSystem("assistant.desktop.x11.back_end", press_chord, _needing_restart, has_compositor)


def _needing_restart(bus: AccessibilityBus) -> list[str]:
    """Lists the applications that have a window, need the accessibility flag, and are not on the bus."""
    processes_on_bus = bus.applications()
    names_on_bus = bus.application_names()
    names = set()
    with contextlib.closing(open_display()) as display:
        for window_id in integers_in_property(display.screen().root, "_NET_CLIENT_LIST"):
            with contextlib.suppress(XError):  # The window has just closed.
                window = describe_window(display.create_resource_object("window", window_id))
                if not window or window.process in processes_on_bus or application_key(window.name) in names_on_bus:
                    continue
                if quirks_of([window.name, program_of(window.process)]).needs_flag:
                    names.add(window.name)
    return sorted(names)
