"""The fields on Windows: classic controls, those of UI Automation, and windows that share no text."""

from collections.abc import Callable
from typing import Any

from assistant.desktop.core.keystroke_field import HoldingRetyper, KeystrokeField
from assistant.desktop.core.text_field import TextField
from assistant.desktop.core.typed_keys import Keyboard
from assistant.desktop.windows import foreground, strokes
from assistant.desktop.windows.automation import Automation
from assistant.desktop.windows.automation_access import AutomationAccess
from assistant.desktop.windows.automation_text import RangeText
from assistant.desktop.windows.classic import ClassicAccess, snapshot_facts
from assistant.desktop.windows.classic_text import ClassicText


class WindowsFields:
    """The maker of Windows' three kinds of field. `type_text` types into UI Automation's."""

    def __init__(self, keyboard: Keyboard, type_text: Callable[[str], None] = strokes.write) -> None:
        self._keyboard = keyboard
        self._type_text = type_text

    def classic_field(self, name: str, application: str, window: int) -> TextField[ClassicText]:
        access = ClassicAccess(window, self._keyboard)
        return TextField(
            name, application, access, self._keyboard, capacity=access.capacity, snapshot_facts=snapshot_facts
        )

    def automation_field(
        self, name: str, application: str, automation: Automation, element: Any
    ) -> TextField[RangeText]:
        """Returns the field for an element that has passed `element_facts`."""
        access = AutomationAccess(automation, element, self._keyboard, self._type_text)
        return TextField(
            name,
            application,
            access,
            self._keyboard,
            page_addresses=access.page_addresses or (),
            outside_of=access.outside_of,
            after_read=access.forget_text,
        )

    def keystroke_field(self, application: str) -> KeystrokeField:
        retyper = HoldingRetyper(self._keyboard, strokes.write)
        return KeystrokeField(application, self._keyboard, foreground.caret_rectangle, retyper)
