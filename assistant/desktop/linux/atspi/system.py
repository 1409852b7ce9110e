"""The checks and repairs of a desktop whose fields are read over the accessibility bus."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass

from assistant.debug import log
from assistant.desktop.core.text import NoAnswer
from assistant.desktop.linux.atspi.bus import AccessibilityBus
from assistant.desktop.linux.atspi.flag import flag_follows_listeners, flag_is_on, put_flag_back, turn_flag_on
from assistant.desktop.linux.desktop_entries import display_name_of
from assistant.desktop.linux.processes import own_programs, program_of
from assistant.errors import UserError
from assistant.protocol.system import Finding, KeyboardSetup
from assistant.settings.applications import quirks_of
from assistant.settings.chord import Chord
from assistant.settings.values import application_key

_QUESTION = (
    "Browsers and some other applications share their text only while the desktop's accessibility setting is on. "
    "Other programs of yours can then read it too, as a screen reader does. Uninstalling puts the setting back.\n\n"
    "Restart any open browser afterwards."
)
_FLAG_IS_OFF = (
    "The desktop's accessibility setting is off, so {}. "
    "“Turn on accessibility” in the assistant's window or menu fixes that."
)
_NONE_IS_HELPED = "no application gets suggestions"
_SOME_ARE_HELPED = "browsers and some other applications get no suggestions"


@dataclass
class AtspiSystem:
    """The `System` of a Linux desktop, made of that desktop's own few functions."""

    helper: str
    press_chord: Callable[[Chord], None]
    # Lists the applications that started while the accessibility flag was off, and never look at it again.
    needing_restart: Callable[[AccessibilityBus], list[str]]
    blends_windows: Callable[[], bool]
    # The desktop's own checks, which come first.
    own_findings: Callable[[], list[Finding]] = list
    # Our windows are always X11's, through Xwayland if need be: a Wayland window cannot place itself at the caret.
    qt_platform: str = "xcb"
    accessibility_question: str = _QUESTION
    keyboard_setup: KeyboardSetup | None = None

    def survey(self) -> list[Finding]:
        return self.own_findings() + self._accessibility_findings()

    def keep_inactive(self, window: int) -> None:
        """Does nothing: no window manager knows of such a window."""

    def press(self, chord: Chord) -> None:
        self.press_chord(chord)

    def accessibility_is_on(self) -> bool:
        return flag_is_on()

    def turn_accessibility_on(self) -> None:
        turn_flag_on()

    def _accessibility_findings(self) -> list[Finding]:
        try:
            with contextlib.closing(AccessibilityBus()) as bus:
                to_restart = sorted(set(map(display_name_of, self.needing_restart(bus))))
                is_on = flag_is_on()
            loss = _NONE_IS_HELPED if flag_follows_listeners() else _SOME_ARE_HELPED
        except (UserError, NoAnswer) as error:
            log.debug("The accessibility bus could not be checked: %s", error)
            return [Finding("Accessibility", False, str(error) or "Its bus does not answer. Log out and in again.")]
        restart = f"Restart {', '.join(to_restart)} {'now that' if is_on else 'once'} accessibility is on."
        return [
            Finding("Accessibility", is_on, "It is on." if is_on else _FLAG_IS_OFF.format(loss)),
            Finding("Applications", not to_restart, restart if to_restart else "None needs a restart."),
        ]


def programs_needing_restart(bus: AccessibilityBus) -> list[str]:
    """Lists the user's programs that need the accessibility flag and are not on the bus. Wayland lists no windows."""
    on_bus = {*map(program_of, bus.applications()), *bus.application_names()}
    absent = (name for name in own_programs() if name not in on_bus and application_key(name) not in on_bus)
    return sorted(name for name in absent if quirks_of([name]).needs_flag)


def restore_accessibility() -> str | None:
    """Turns the accessibility flag off if it was we who turned it on, and then returns a sentence that says so."""
    return "The desktop's accessibility setting is off again, as it was." if put_flag_back() else None
