"""The Windows helper process: serves the desktop protocol to the tray."""

from collections.abc import Callable
from functools import partial

from assistant.desktop.core.field import Field
from assistant.desktop.core.hooked import Application, HookedBackEnd
from assistant.desktop.core.keystroke_field import TypedField
from assistant.desktop.core.serving import serve
from assistant.desktop.core.wakeup import Wakeup
from assistant.desktop.windows import strokes, windows
from assistant.desktop.windows.automation import AutomationField, reason_it_is_no_field
from assistant.desktop.windows.classic import ClassicField, is_classic
from assistant.desktop.windows.com import open_automation
from assistant.desktop.windows.events import watch_events
from assistant.desktop.windows.hook import WindowsHook
from assistant.desktop.windows.win32 import front_thread
from assistant.protocol.desktop import DesktopWarning, Off


class WindowsBackEnd(HookedBackEnd):
    def __init__(self, report: Callable[[object], None], ignores_ours: bool) -> None:
        windows.count_in_pixels()
        wakeup = Wakeup()
        hook = WindowsHook(wakeup.wake)
        super().__init__(report, ignores_ours, hook, wakeup)
        self._replay = hook.replay
        self._automation = open_automation()
        if not self._automation:
            report(
                DesktopWarning("UI Automation is missing, so only classic fields such as Notepad's get suggestions.")
            )
        watch_events(wakeup.wake)

    def serve(self, wake: Wakeup) -> None:
        super().serve(wake)
        self._replay.send_kept()

    def _front(self) -> Application | None:
        return windows.front_application()

    def _field_in(self, application: Application) -> Field | Off:
        title, key_queue, automation = application.names[0], self._hook.key_queue, self._automation
        if not (window := front_thread().focus):
            return Off.NO_FIELD
        name = f"{application.process}/{window}"
        if is_classic(window):
            return self._known(name, lambda: ClassicField(name, title, window, key_queue))
        off: Off | None = Off.MUTE
        if automation:
            with automation.asking():
                element = automation.client.GetFocusedElement()
                off = reason_it_is_no_field(element)
                if off in (None, Off.PASSWORD):
                    name += str(element.GetRuntimeId())
                if off is Off.PASSWORD:
                    self._keep_secret(name)
                elif not off:
                    make = partial(AutomationField, name, title, automation, element, key_queue, strokes.write)
                    return self._known(name, make)
        if off is Off.MUTE and self._rules.is_turned_on(title):
            return self._known(name, lambda: TypedField(title, key_queue, windows.caret_rectangle, strokes.write))
        return off or Off.NO_FIELD

    def _reason_not_to_type(self) -> Off | None:
        return Off.INPUT_METHOD if windows.input_method_is_on() else None


if __name__ == "__main__":
    serve(WindowsBackEnd)
