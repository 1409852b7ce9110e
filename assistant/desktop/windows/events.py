"""WinEvents: changes of the focus and of a caret that no key or click of the user's has caused."""

import ctypes
import threading
from collections.abc import Callable
from ctypes.wintypes import DWORD, HANDLE, HWND, LONG, MSG

from assistant.debug import log
from assistant.desktop.windows.win32 import GA_ROOT, api, callback_type

_EVENT_SYSTEM_FOREGROUND = 0x0003
_EVENT_SYSTEM_MENUPOPUPEND = 0x0007
_EVENT_SYSTEM_DESKTOPSWITCH = 0x0020
_EVENT_OBJECT_FOCUS = 0x8005
_EVENT_OBJECT_TEXTSELECTIONCHANGED = 0x8014
# The first and last event of each range. The first range has all the starts and ends of menus.
_EVENT_RANGES = (
    (_EVENT_SYSTEM_FOREGROUND, _EVENT_SYSTEM_MENUPOPUPEND),
    (_EVENT_SYSTEM_DESKTOPSWITCH, _EVENT_SYSTEM_DESKTOPSWITCH),
    (_EVENT_OBJECT_FOCUS, _EVENT_OBJECT_FOCUS),
    (_EVENT_OBJECT_TEXTSELECTIONCHANGED, _EVENT_OBJECT_TEXTSELECTIONCHANGED),
)
_ALL_PROCESSES = 0
_ALL_THREADS = 0
_WINEVENT_OUTOFCONTEXT = 0


def watch_events(wake: Callable[[], None]) -> None:
    """Starts a thread, "events", that calls `wake` at each such change for as long as the process lives."""

    def on_event(_hook: int, event: int, window: int | None, *_details: int) -> None:
        if event != _EVENT_OBJECT_TEXTSELECTIONCHANGED or _is_in_foreground(window):
            wake()

    threading.Thread(target=_serve, args=(on_event,), name="events", daemon=True).start()


def _is_in_foreground(window: int | None) -> bool:
    return bool(api.GetAncestor(window, GA_ROOT) == api.GetForegroundWindow())


def _serve(on_event: Callable[..., None]) -> None:
    callback = callback_type(None, HANDLE, DWORD, HWND, LONG, LONG, DWORD, DWORD)(on_event)  # WINEVENTPROC
    for first, last in _EVENT_RANGES:
        if not api.SetWinEventHook(first, last, None, callback, _ALL_PROCESSES, _ALL_THREADS, _WINEVENT_OUTOFCONTEXT):
            log.debug("The WinEvents from %#x cannot be watched", first)
    message = MSG()
    while api.GetMessageW(ctypes.byref(message), None, 0, 0) > 0:  # The callback runs in here.
        pass
