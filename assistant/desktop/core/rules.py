"""In which applications the assistant stays off: by the tables, and by the user's choice."""

from collections.abc import Sequence
from dataclasses import dataclass

from assistant.protocol.desktop import Off
from assistant.settings.applications import reason_to_stay_off
from assistant.settings.values import application_key

# Pixels. An editor that draws its own text takes its keys through a field too small to see.
SMALLEST_SIDE = 6


@dataclass
class Rules:
    on_in: Sequence[str] = ()
    off_in: Sequence[str] = ()

    def reason(self, names: Sequence[str]) -> Off | None:
        """`names` are all that an application goes by. The first is the one that the user sees."""
        off = Off[reason.upper()] if (reason := reason_to_stay_off(names)) else None
        if off and not (off.can_be_lifted and self.is_turned_on(names[0])):
            return off
        return Off.SWITCHED_OFF if application_key(names[0]) in self.off_in else None

    def is_turned_on(self, name: str) -> bool:
        return application_key(name) in self.on_in


def is_terminal(names: Sequence[str]) -> bool:
    return reason_to_stay_off(names) == "terminal"
