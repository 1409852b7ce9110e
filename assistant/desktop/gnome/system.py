"""The checks and cures of GNOME on Wayland."""

import contextlib
import os

from assistant.desktop.linux.atspi.bus import Bus
from assistant.desktop.linux.ibus.daemon import Daemon, is_plain_layout
from assistant.desktop.linux.processes import own_programs, program_of
from assistant.desktop.x11.system import X11
from assistant.program import COMMAND
from assistant.protocol.system import Finding
from assistant.settings.applications import quirks_of
from assistant.settings.values import application_key

NO_IBUS = (
    "Keys cannot be heard: IBus is not running. Install ibus, remove any other input framework such as Fcitx, "
    "and log in again. An X11 (Xorg) session needs neither."
)


class Gnome(X11):
    """Our own windows are X11's, through Xwayland, because a Wayland window cannot place itself at the caret."""

    helper = "assistant.desktop.gnome.back_end"

    def __init__(self) -> None:
        super().__init__()
        os.environ["QT_IM_MODULE"] = "ibus"  # As in a GNOME session. The keys of `doctor`'s window need it.

    def survey(self) -> list[Finding]:
        try:
            with contextlib.closing(Daemon()) as daemon:
                engine = daemon.engine()
        except ConnectionError:
            return [Finding("Input method", False, NO_IBUS), *super().survey()]
        is_free = is_plain_layout(engine) or engine.startswith(COMMAND)
        busy = f"The input method {engine} is on. The assistant waits until you switch to a plain layout."
        return [Finding("Input method", is_free, "IBus is running." if is_free else busy), *super().survey()]

    def _needing_restart(self, bus: Bus) -> list[str]:
        sharing = {*map(program_of, bus.applications()), *bus.application_names()}
        silent = (name for name in own_programs() if name not in sharing and application_key(name) not in sharing)
        return sorted(name for name in silent if quirks_of([name]).needs_flag)
