"""The checks and cures of a desktop whose fields are read over the accessibility bus."""

import contextlib
from abc import ABC, abstractmethod

from assistant.desktop.core.text import NoAnswer
from assistant.desktop.linux.atspi.bus import Bus
from assistant.desktop.linux.atspi.flag import flag_follows_listeners, flag_is_on, turn_flag_on
from assistant.errors import UserError
from assistant.protocol.system import Finding

_FLAG_IS_OFF = (
    "The desktop's accessibility setting is off, so {}. "
    "“Turn on accessibility” in the assistant's window or menu cures that."
)
_NONE_IS_HELPED = "no application gets suggestions"
_SOME_ARE_HELPED = "browsers and some other applications get no suggestions"


class AccessibleSystem(ABC):
    accessibility_question = (
        "Browsers and some other applications share their text only while the desktop's accessibility setting is on. "
        "Other programs of yours can then read it too, as a screen reader does. Uninstalling puts the setting back.\n\n"
        "Restart any open browser afterwards."
    )

    @abstractmethod
    def _needing_restart(self, bus: Bus) -> list[str]:
        """The applications that started while the flag was off, and never look at it again."""

    def survey(self) -> list[Finding]:
        try:
            with contextlib.closing(Bus()) as bus:
                waiting, is_on = self._needing_restart(bus), flag_is_on()
            loss = _NONE_IS_HELPED if flag_follows_listeners() else _SOME_ARE_HELPED
        except (UserError, NoAnswer) as error:
            return [Finding("Accessibility", False, str(error) or "Its bus does not answer. Log out and in again.")]
        restart = f"Restart {', '.join(waiting)} {'now that' if is_on else 'once'} accessibility is on."
        return [
            Finding("Accessibility", is_on, "It is on." if is_on else _FLAG_IS_OFF.format(loss)),
            Finding("Applications", not waiting, restart if waiting else "None needs a restart."),
        ]

    def accessibility_is_on(self) -> bool:
        return flag_is_on()

    def turn_accessibility_on(self) -> None:
        turn_flag_on()
