"""Changes of the focus and of a caret that no key or click of the user's has caused."""

import ctypes
import threading
from collections.abc import Callable
from ctypes.wintypes import DWORD, HANDLE, HWND, LONG, MSG

from assistant.desktop.windows import win32
from assistant.desktop.windows.win32 import ROOT, api

_FOREGROUND, _MENU_END, _DESKTOP_SWITCH, _FOCUS, _SELECTION_CHANGED = 0x0003, 0x0007, 0x0020, 0x8005, 0x8014
_RANGES = ((_FOREGROUND, _MENU_END), *((event, event) for event in (_DESKTOP_SWITCH, _FOCUS, _SELECTION_CHANGED)))


def watch_events(ring: Callable[[], None]) -> None:
    def on_event(hook: int, event: int, window: int | None, *details: int) -> None:
        if event != _SELECTION_CHANGED or api.GetAncestor(window, ROOT) == api.GetForegroundWindow():
            ring()

    def serve() -> None:
        callback = win32.callback_type(None, HANDLE, DWORD, HWND, LONG, LONG, DWORD, DWORD)(on_event)
        for first, last in _RANGES:
            api.SetWinEventHook(first, last, None, callback, 0, 0, 0)
        message = MSG()
        while api.GetMessageW(ctypes.byref(message), None, 0, 0) > 0:  # The callback runs in here.
            pass

    threading.Thread(target=serve, name="events", daemon=True).start()
