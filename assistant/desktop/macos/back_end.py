"""The macOS helper process: serves the desktop protocol to the tray."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import objc
import Quartz
from AppKit import NSWorkspace

from assistant.desktop.core.field import Field
from assistant.desktop.core.hooked import Application, HookedBackEnd
from assistant.desktop.core.keystroke_field import TypedField
from assistant.desktop.core.serving import serve
from assistant.desktop.core.wakeup import Wakeup
from assistant.desktop.macos import ax, carbon, strokes
from assistant.desktop.macos.field import TEXT_ROLES, ElementField
from assistant.desktop.macos.hook import MacHook
from assistant.desktop.macos.system import NOT_ALLOWED, MacOS
from assistant.errors import UserError
from assistant.program import COMMAND, NAME
from assistant.protocol.desktop import Off
from assistant.text.edit import Edit


class MacBackEnd(HookedBackEnd):
    def __init__(self, report: Callable[[object], None], ignores_ours: bool) -> None:
        if not MacOS().accessibility_is_on():
            raise UserError(NOT_ALLOWED)  # The tray starts a new helper within a minute.
        wakeup = Wakeup()
        super().__init__(report, ignores_ours, MacHook(wakeup.wake), wakeup)
        self._element: Any = None
        self._woken = 0

    def serve(self, wake: Wakeup) -> None:
        with objc.autorelease_pool():  # With no run loop, nothing else would drain it.
            super().serve(wake)

    def edit(self, snapshot: int, edits: Sequence[Edit]) -> None:
        with objc.autorelease_pool():
            super().edit(snapshot, edits)

    def _front(self) -> Application | None:
        # A change of the application in front, or of the input source, arrives by the run loop.
        while Quartz.CFRunLoopRunInMode(Quartz.kCFRunLoopDefaultMode, 0, True) == Quartz.kCFRunLoopRunHandledSource:
            pass
        if not (running := NSWorkspace.sharedWorkspace().frontmostApplication()):
            return None
        process = int(running.processIdentifier())
        if not ax.has_keyboard(process):  # Spotlight takes the keys without coming to the front.
            return None
        self._element = element = ax.application(process)
        names = str(running.localizedName() or ""), str(running.bundleIdentifier() or "")
        is_ours = False
        if names[0].lower().startswith(("python", COMMAND, NAME.lower())):
            window = ax.get(element, "AXFocusedWindow")
            is_ours = window is None or NAME in str(ax.get(window, "AXTitle"))
        return Application(names, process, is_ours)

    def _field_in(self, application: Application) -> Field | Off:
        title, key_queue = application.names[0], self._hook.key_queue
        if self._woken != application.process:  # Browsers share their text once asked the first, Electron the second.
            ax.get(self._element, "AXRole")
            ax.put(self._element, "AXManualAccessibility", True)
            self._woken = application.process
        element = ax.get(self._element, "AXFocusedUIElement")
        role = None if element is None else ax.get(element, "AXRole")
        name = f"{application.process}/{hash(element)}"
        if role in TEXT_ROLES:
            return self._known(name, lambda: ElementField(name, title, element, key_queue))
        if role not in (None, "AXWindow"):
            return Off.ADDRESS if role == "AXComboBox" else Off.NO_FIELD
        if not self._rules.is_turned_on(title) or (window := ax.get(self._element, "AXFocusedWindow")) is None:
            return Off.MUTE
        name = f"{application.process}/{hash(window)}"
        return self._known(name, lambda: TypedField(title, key_queue, partial(ax.bounds, window), strokes.write))

    def _reason_not_to_type(self) -> Off | None:
        if carbon.input_is_secure():
            return Off.SECURE_INPUT
        return Off.INPUT_METHOD if carbon.input_method_is_on() else None


if __name__ == "__main__":
    serve(MacBackEnd)
