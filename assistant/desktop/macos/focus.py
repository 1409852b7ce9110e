"""The focus on macOS: the workspace says which application is in front, and the accessibility API which element."""

import contextlib
import time
from typing import Any

import Quartz
from AppKit import NSWorkspace

from assistant.desktop.core.field import Field
from assistant.desktop.core.helper import Helper
from assistant.desktop.core.hooked.focus import Application, FieldCache
from assistant.desktop.core.staying_off import Facts, reason_to_stay_off
from assistant.desktop.core.text import NoAnswer
from assistant.desktop.macos import ax
from assistant.desktop.macos.field import MacFields
from assistant.desktop.macos.node import WEB_AREA, is_editable
from assistant.program import COMMAND, NAME
from assistant.protocol.off import Off

_TEXT_ROLES = ("AXTextArea", "AXTextField", "AXComboBox")
# An application that shares nothing gives no focused element, or only its window.
_BARE_ROLES = (None, "AXWindow")
_ELECTRON_SWITCH = "AXManualAccessibility"
# Chromium acts on such a request after two seconds, and each new one starts that wait again.
WAKE_INTERVAL_S = 5.0


class MacFocusFinder:
    """The `FocusFinder` for macOS."""

    def __init__(self, helper: Helper, fields: MacFields, cache: FieldCache) -> None:
        self._helper = helper
        self._fields = fields
        self._cache = cache
        self._application_element: Any = None
        self._woken_process = 0
        self._woken_at = 0.0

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
        return Application(
            (name, bundle), process, self._is_ours(name), is_window_open=lambda: not running.isTerminated()
        )

    def field_in(self, application: Application) -> Field | Off:
        if application.process != self._woken_process:
            self._wake(application.process)
        element = ax.focused_element(application.process)
        role = None if element is None else ax.get(element, "AXRole")
        is_text_field = role in _TEXT_ROLES or (role == WEB_AREA and is_editable(element))
        # It may have been asked too early in its start, or have stopped sharing since.
        if not is_text_field and time.monotonic() > self._woken_at + WAKE_INTERVAL_S:
            self._wake(application.process)
        if role in _BARE_ROLES:
            return self._keystroke_field_in(application)
        if off := reason_to_stay_off(Facts(is_text_field=is_text_field, has_own_list=role == "AXComboBox")):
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
        ax.get(self._application_element, "AXRole")
        if not _is_switched_on(self._application_element):
            ax.put(self._application_element, _ELECTRON_SWITCH, True)
        self._woken_process = process
        self._woken_at = time.monotonic()

    def _keystroke_field_in(self, application: Application) -> Field | Off:
        facts = Facts(application_names=application.names, choices=self._helper.choices, shares_text=False)
        if off := reason_to_stay_off(facts):
            return off
        window = ax.get(self._application_element, "AXFocusedWindow")
        if window is None:
            return Off.SHARES_NO_TEXT
        name = f"{application.process}/{hash(window)}"
        return self._cache.get(name, lambda: self._fields.keystroke_field(application.name, window))


def _is_switched_on(application_element: Any) -> bool:
    """Any application but Electron lacks the attribute, and may say so with any error."""
    with contextlib.suppress(NoAnswer):
        return bool(ax.get(application_element, _ELECTRON_SWITCH))
    return False


def _drain_run_loop() -> None:
    """A change of the application in front, or of the input source, arrives by the run loop."""
    while Quartz.CFRunLoopRunInMode(Quartz.kCFRunLoopDefaultMode, 0, True) == Quartz.kCFRunLoopRunHandledSource:
        pass
