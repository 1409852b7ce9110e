"""Connects to UI Automation, through comtypes."""

import sys

from assistant.debug import log
from assistant.desktop.windows.automation import Automation
from assistant.desktop.windows.win32 import CALL_TIMEOUT_MS

_COINIT_MULTITHREADED = 0


def open_automation() -> Automation | None:
    """Returns the connection, or None where UI Automation is missing, as under Wine.

    Do not call it in a thread of Qt's, which has chosen another COM apartment.
    """
    vars(sys).setdefault("coinit_flags", _COINIT_MULTITHREADED)  # comtypes reads this as it is imported.
    import comtypes.client

    try:
        module = comtypes.client.GetModule("UIAutomationCore.dll")
        client = comtypes.client.CreateObject(module.CUIAutomation8, interface=module.IUIAutomation2)
        client.ConnectionTimeout = CALL_TIMEOUT_MS
        client.TransactionTimeout = CALL_TIMEOUT_MS
    except (OSError, AttributeError, comtypes.COMError) as error:
        log.debug("UI Automation cannot be opened: %s", error)
        return None
    failed_call_errors = (comtypes.COMError, OSError, ValueError)  # A call on a null pointer raises ValueError.
    return Automation(client, module.IUIAutomationTextPattern, failed_call_errors)
