"""The focus on Windows: user32 says which control has it, and UI Automation what is inside one that is not classic."""

from assistant.desktop.core.field import Field
from assistant.desktop.core.helper import Helper
from assistant.desktop.core.hooked.focus import Application, FieldCache
from assistant.desktop.core.staying_off import Facts, first_reason, reason_to_stay_off
from assistant.desktop.windows import foreground
from assistant.desktop.windows.automation import Automation
from assistant.desktop.windows.automation_access import element_facts
from assistant.desktop.windows.classic import is_classic
from assistant.desktop.windows.field import WindowsFields
from assistant.desktop.windows.win32 import front_thread
from assistant.protocol.off import Off


class WindowsFocusFinder:
    """The `FocusFinder` for Windows. `automation` is None where UI Automation is missing."""

    def __init__(self, helper: Helper, automation: Automation | None, fields: WindowsFields, cache: FieldCache) -> None:
        self._helper = helper
        self._automation = automation
        self._fields = fields
        self._cache = cache

    def front_application(self) -> Application | None:
        return foreground.front_application()

    def field_in(self, application: Application) -> Field | Off:
        window = front_thread().focus
        if not window:
            return Off.NO_FIELD
        name = f"{application.process}/{window}"
        if is_classic(window):
            return self._cache.get(name, lambda: self._fields.classic_field(name, application.name, window))
        if self._automation:
            with self._automation.asking():
                found = self._automation_field(self._automation, application, name)
            if found is not Off.SHARES_NO_TEXT:
                return found
        facts = Facts(application_names=application.names, choices=self._helper.choices, shares_text=False)
        return reason_to_stay_off(facts) or self._cache.get(
            name, lambda: self._fields.keystroke_field(application.name)
        )

    def _automation_field(self, automation: Automation, application: Application, window_name: str) -> Field | Off:
        element = automation.client.GetFocusedElement()
        off = first_reason(element_facts(element))
        if off and off is not Off.PASSWORD:
            return off
        name = window_name + str(element.GetRuntimeId())
        if off:
            self._helper.remember_password_field(name)
            return off
        return self._cache.get(name, lambda: self._fields.automation_field(name, application.name, automation, element))
