"""The window that has the keyboard: whose it is, where its caret stands, and whether an input method is on."""

import contextlib
import ctypes
import os
from collections.abc import Iterator
from ctypes.wintypes import DWORD, HANDLE, POINT, RECT
from functools import lru_cache
from pathlib import PureWindowsPath

from assistant.desktop.core.hooked import Application
from assistant.desktop.core.text import NoAnswer
from assistant.desktop.windows.win32 import api, front_layout, front_thread, send, string
from assistant.program import COMMAND, NAME
from assistant.protocol.desktop import Off, Rect

_MOVING_OR_IN_MENU = 0x02 | 0x04 | 0x08 | 0x10
_QUERY_PROCESS, _QUERY_TOKEN, _TOKEN_ELEVATION = 0x1000, 0x0008, 20
_PER_MONITOR_AWARE = -4
_IME_CONTROL, _IS_OPEN = 0x0283, 5
_CHINESE, _JAPANESE, _KOREAN = 0x04, 0x11, 0x12
# The frame of every Store application belongs to this program.
_FRAME_HOST = "applicationframehost"
# The desktop, and the taskbar, which has the focus on the way to our menu. That must still name the last application.
_SHELL = (
    "#32769",
    "Shell_TrayWnd",
    "Shell_SecondaryTrayWnd",
    "NotifyIconOverflowWindow",
    "TopLevelWindowForOverflowXamlIsland",
)


def count_in_pixels() -> None:
    """Otherwise Windows scales the coordinates that it gives us."""
    api.SetProcessDpiAwarenessContext(_PER_MONITOR_AWARE)


def front_application() -> Application | None:
    info = front_thread()
    if not info.active or info.flags & _MOVING_OR_IN_MENU or string(api.GetClassNameW, info.active) in _SHELL:
        return None
    owner, inner = _process_of(info.active), _process_of(info.focus or info.active)
    return _application(info.active, owner, inner if _program(owner).lower() == _FRAME_HOST else owner)


@lru_cache(maxsize=1)
def _application(window: int, owner: int, process: int) -> Application:
    name, kind = _program(process), string(api.GetClassNameW, window)
    is_named_ours = NAME in string(api.InternalGetWindowText, window) or "TrayIcon" in kind or "Popup" in kind
    is_ours = is_named_ours and name.lower().startswith(("python", COMMAND))
    # Windows lets no key or message of ours into such a window.
    off = Off.ELEVATED if is_elevated(owner) and not is_elevated(os.getpid()) else None
    return Application((name, kind), process, is_ours, off)


def is_elevated(process: int) -> bool:
    """One whose token we may not read counts as such."""
    token, elevation = HANDLE(), DWORD(1)
    with _opened(process) as handle:
        if handle and api.OpenProcessToken(handle, _QUERY_TOKEN, token):
            api.GetTokenInformation(token, _TOKEN_ELEVATION, ctypes.byref(elevation), 4, DWORD())
            api.CloseHandle(token)
    return bool(elevation.value)


def input_method_is_on() -> bool:
    """Under a layout for Chinese, Japanese or Korean, unless it says that it is switched off."""
    if front_layout() & 0x3FF not in (_CHINESE, _JAPANESE, _KOREAN):
        return False
    try:
        window = api.ImmGetDefaultIMEWnd(front_thread().focus)
        return not window or bool(send(window, _IME_CONTROL, _IS_OPEN))
    except NoAnswer:
        return True


def caret_rectangle() -> Rect:
    """With no caret, this is the whole focused window, so that the overlay covers no text."""
    info, box = front_thread(), RECT()
    if not info.caret_window:
        api.GetWindowRect(info.focus or info.active, box)
        return Rect(box.left, box.top, box.right - box.left, box.bottom - box.top)
    top, bottom = POINT(info.caret.left, info.caret.top), POINT(info.caret.left, info.caret.bottom)
    # The caret comes in the window's own units, which Windows may be stretching.
    ours = api.SetThreadDpiAwarenessContext(api.GetWindowDpiAwarenessContext(info.caret_window))
    for point in (top, bottom):
        api.ClientToScreen(info.caret_window, point)
        api.LogicalToPhysicalPointForPerMonitorDPI(info.caret_window, point)
    api.SetThreadDpiAwarenessContext(ours)
    return Rect(top.x, top.y, 1, bottom.y - top.y)


def _process_of(window: int) -> int:
    process = DWORD()
    api.GetWindowThreadProcessId(window, process)
    return process.value


def _program(process: int) -> str:
    path = ctypes.create_unicode_buffer(1024)
    with _opened(process) as handle:
        api.QueryFullProcessImageNameW(handle, 0, path, DWORD(len(path)))
    return PureWindowsPath(path.value).stem


@contextlib.contextmanager
def _opened(process: int) -> Iterator[int | None]:
    handle = api.OpenProcess(_QUERY_PROCESS, False, process)
    try:
        yield handle
    finally:
        if handle:
            api.CloseHandle(handle)
