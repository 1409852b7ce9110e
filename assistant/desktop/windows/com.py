"""Reaches UI Automation through comtypes."""

import sys

from assistant.desktop.windows.automation import Automation
from assistant.desktop.windows.win32 import PATIENCE

_MULTITHREADED = 0


def open_automation() -> Automation | None:
    """None where it is missing, as under Wine. Not for a thread of Qt's, which has chosen another apartment."""
    vars(sys).setdefault("coinit_flags", _MULTITHREADED)  # comtypes reads this as it is imported.
    import comtypes.client

    try:
        module = comtypes.client.GetModule("UIAutomationCore.dll")
        client = comtypes.client.CreateObject(module.CUIAutomation8, interface=module.IUIAutomation2)
        client.ConnectionTimeout = client.TransactionTimeout = PATIENCE
    except (OSError, AttributeError, comtypes.COMError):
        return None
    # A call on a null pointer raises ValueError.
    return Automation(client, module.IUIAutomationTextPattern, (comtypes.COMError, OSError, ValueError))
