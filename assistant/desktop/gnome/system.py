"""The checks and repairs of GNOME on Wayland."""

import contextlib
import os

from assistant.desktop.linux.atspi.system import AtspiSystem, programs_needing_restart
from assistant.desktop.linux.ibus.daemon import IBusDaemon, is_plain_layout
from assistant.desktop.x11.own_windows import check_display, press_chord
from assistant.program import COMMAND
from assistant.protocol.system import Finding, System

NO_IBUS = (
    "Keys cannot be heard: IBus is not running. Install ibus, remove any other input framework such as Fcitx, "
    "and log in again. An X11 (Xorg) session needs neither."
)


def make_system() -> System:
    check_display()  # That of Xwayland, where our own windows are.
    os.environ["QT_IM_MODULE"] = "ibus"  # As in a GNOME session. The keys of `doctor`'s window need it.
    return AtspiSystem(
        "assistant.desktop.gnome.back_end", press_chord, programs_needing_restart, lambda: True, _input_method_findings
    )


def _input_method_findings() -> list[Finding]:
    try:
        with contextlib.closing(IBusDaemon()) as daemon:
            engine = daemon.engine()
    except ConnectionError:
        return [Finding("Input method", False, NO_IBUS)]
    if is_plain_layout(engine) or engine.startswith(COMMAND):
        return [Finding("Input method", True, "IBus is running.")]
    advice = f"The input method {engine} is on. The assistant waits until you switch to a plain layout."
    return [Finding("Input method", False, advice)]
