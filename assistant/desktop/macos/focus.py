"""The focus on macOS: the workspace says which application is in front, and the accessibility API which element."""

from typing import Any

import Quartz
from AppKit import NSWorkspace

from assistant.desktop.core.field import Field
from assistant.desktop.core.helper import Helper
from assistant.desktop.core.hooked.focus import Application, FieldCache
from assistant.desktop.core.staying_off import Facts, reason_to_stay_off
from assistant.desktop.macos import ax
from assistant.desktop.macos.field import MacFields
from assistant.program import COMMAND, NAME
from assistant.protocol.off import Off

_TEXT_ROLES = ("AXTextArea", "AXTextField", "AXComboBox")
# An application that shares nothing gives no focused element, or only its window.
_BARE_ROLES = (None, "AXWindow")


class MacFocusFinder:
    """The `FocusFinder` for macOS."""

    def __init__(self, helper: Helper, fields: MacFields, cache: FieldCache) -> None:
        self._helper = helper
        self._fields = fields
        self._cache = cache
        self._application_element: Any = None
        self._woken_process = 0

    def front_application(self) -> Application | None:
        _drain_run_loop()
        running = NSWorkspace.sharedWorkspace().frontmostApplication()
        if not running:
            return None
        process = int(running.processIdentifier())
        if not ax.has_keyboard(process):  # Spotlight takes the keys without coming to the front.
            return None
        self._application_element = ax.application(process)
        name = str(running.localizedName() or "")
        bundle = str(running.bundleIdentifier() or "")
        return Application((name, bundle), process, self._is_ours(name))

    def field_in(self, application: Application) -> Field | Off:
        self._wake(application.process)
        element = ax.get(self._application_element, "AXFocusedUIElement")
        role = None if element is None else ax.get(element, "AXRole")
        if role in _BARE_ROLES:
            return self._keystroke_field_in(application)
        if off := reason_to_stay_off(Facts(is_text_field=role in _TEXT_ROLES, has_own_list=role == "AXComboBox")):
            return off
        name = f"{application.process}/{hash(element)}"
        return self._cache.get(name, lambda: self._fields.text_field(name, application.name, element))

    def _is_ours(self, name: str) -> bool:
        """We run under Python's name, so our windows are told from another Python program's by their title."""
        if not name.lower().startswith(("python", COMMAND, NAME.lower())):
            return False
        window = ax.get(self._application_element, "AXFocusedWindow")
        return window is None or NAME in str(ax.get(window, "AXTitle"))

    def _wake(self, process: int) -> None:
        """Browsers share their text once they are asked for their role, and Electron once its attribute is set."""
        if process != self._woken_process:
            ax.get(self._application_element, "AXRole")
            ax.put(self._application_element, "AXManualAccessibility", True)
            self._woken_process = process

    def _keystroke_field_in(self, application: Application) -> Field | Off:
        facts = Facts(application_names=application.names, choices=self._helper.choices, shares_text=False)
        if off := reason_to_stay_off(facts):
            return off
        window = ax.get(self._application_element, "AXFocusedWindow")
        if window is None:
            return Off.SHARES_NO_TEXT
        name = f"{application.process}/{hash(window)}"
        return self._cache.get(name, lambda: self._fields.keystroke_field(application.name, window))


def _drain_run_loop() -> None:
    """A change of the application in front, or of the input source, arrives by the run loop."""
    while Quartz.CFRunLoopRunInMode(Quartz.kCFRunLoopDefaultMode, 0, True) == Quartz.kCFRunLoopRunHandledSource:
        pass
