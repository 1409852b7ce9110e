"""The window that has the keyboard: whose it is, where its caret stands, and whether an input method is on."""

import contextlib
import ctypes
import os
from collections.abc import Iterator
from ctypes.wintypes import DWORD, HANDLE, POINT, RECT
from functools import lru_cache
from pathlib import PureWindowsPath

from assistant.desktop.core.hooked.focus import Application
from assistant.desktop.core.text import NoAnswer
from assistant.desktop.windows.file_description import file_description
from assistant.desktop.windows.win32 import api, front_layout, front_thread, send_message, window_string
from assistant.program import COMMAND, NAME
from assistant.protocol.off import Off
from assistant.protocol.snapshot import Rect

_GUI_INMOVESIZE = 0x02
_GUI_INMENUMODE = 0x04
_GUI_SYSTEMMENUMODE = 0x08
_GUI_POPUPMENUMODE = 0x10
_MOVING_OR_IN_MENU = _GUI_INMOVESIZE | _GUI_INMENUMODE | _GUI_SYSTEMMENUMODE | _GUI_POPUPMENUMODE
_PROCESS_QUERY_LIMITED_INFORMATION = 0x1000
_TOKEN_QUERY = 0x0008
_TOKEN_ELEVATION = 20
_DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2 = -4
_WM_IME_CONTROL = 0x0283
_IMC_GETOPENSTATUS = 5
# The low bits of a layout's handle are its primary language.
_PRIMARY_LANGUAGE_MASK = 0x3FF
_LANG_CHINESE = 0x04
_LANG_JAPANESE = 0x11
_LANG_KOREAN = 0x12
_LONGEST_PATH = 1024
# The frame of every Store application belongs to this program.
_FRAME_HOST = "applicationframehost"
# The desktop, and the taskbar, which has the focus on the way to our menu. That must still name the last application.
_SHELL_WINDOW_CLASSES = (
    "#32769",
    "Shell_TrayWnd",
    "Shell_SecondaryTrayWnd",
    "NotifyIconOverflowWindow",
    "TopLevelWindowForOverflowXamlIsland",
)


def use_physical_pixels() -> None:
    """Stops Windows from scaling the coordinates that it gives this process."""
    api.SetProcessDpiAwarenessContext(_DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2)


def front_application() -> Application | None:
    """Returns the application that has the keyboard. None while the shell, a menu or a window's move has it."""
    thread = front_thread()
    if not thread.active or thread.flags & _MOVING_OR_IN_MENU:
        return None
    if window_string(api.GetClassNameW, thread.active) in _SHELL_WINDOW_CLASSES:
        return None
    window_process = _process_of(thread.active)
    focus_process = _process_of(thread.focus or thread.active)
    is_store_application = _program_of(window_process).lower() == _FRAME_HOST
    return _describe(thread.active, window_process, focus_process if is_store_application else window_process)


@lru_cache(maxsize=1)
def _describe(window: int, window_process: int, application_process: int) -> Application:
    program = _program_of(application_process)
    window_class = window_string(api.GetClassNameW, window)
    title = window_string(api.InternalGetWindowText, window)
    looks_like_ours = NAME in title or "TrayIcon" in window_class or "Popup" in window_class
    is_ours = looks_like_ours and program.lower().startswith(("python", COMMAND))
    # Windows lets no key or message of ours into a window that has more rights than we do.
    is_out_of_reach = is_elevated(window_process) and not is_elevated(os.getpid())
    return Application(
        (program, window_class),
        application_process,
        is_ours,
        Off.ELEVATED if is_out_of_reach else None,
        display_name=file_description(_executable_of(application_process)),
        is_window_open=lambda: bool(api.IsWindowVisible(window)),
    )


def is_elevated(process: int) -> bool:
    """Whether the process runs as administrator. One whose token we may not read counts as such."""
    token = HANDLE()
    elevation = DWORD(True)
    bytes_written = DWORD()
    with _opened_process(process) as handle:
        if handle and api.OpenProcessToken(handle, _TOKEN_QUERY, token):
            size = ctypes.sizeof(elevation)
            api.GetTokenInformation(token, _TOKEN_ELEVATION, ctypes.byref(elevation), size, bytes_written)
            api.CloseHandle(token)
    return bool(elevation.value)


def input_method_is_on() -> bool:
    """Whether the layout is for Chinese, Japanese or Korean, and its input method does not say that it is off."""
    language = front_layout() & _PRIMARY_LANGUAGE_MASK
    if language not in (_LANG_CHINESE, _LANG_JAPANESE, _LANG_KOREAN):
        return False
    window = api.ImmGetDefaultIMEWnd(front_thread().focus)
    if not window:
        return True
    try:
        return bool(send_message(window, _WM_IME_CONTROL, _IMC_GETOPENSTATUS))
    except NoAnswer:
        return True


def caret_rectangle() -> Rect:
    """Returns the system caret's rectangle. With no caret it is the focused window's, so that no text gets covered."""
    thread = front_thread()
    if not thread.caret_window:
        box = RECT()
        api.GetWindowRect(thread.focus or thread.active, box)
        return Rect(box.left, box.top, box.right - box.left, box.bottom - box.top)
    top = POINT(thread.caret.left, thread.caret.top)
    bottom = POINT(thread.caret.left, thread.caret.bottom)
    # The caret comes in the window's own units, which Windows may be stretching.
    our_awareness = api.SetThreadDpiAwarenessContext(api.GetWindowDpiAwarenessContext(thread.caret_window))
    for point in (top, bottom):
        api.ClientToScreen(thread.caret_window, point)
        api.LogicalToPhysicalPointForPerMonitorDPI(thread.caret_window, point)
    api.SetThreadDpiAwarenessContext(our_awareness)
    return Rect(top.x, top.y, 1, bottom.y - top.y)


def _process_of(window: int) -> int:
    process = DWORD()
    api.GetWindowThreadProcessId(window, process)
    return process.value


def _program_of(process: int) -> str:
    """Returns the name of the process's executable, such as "notepad", or "" if it cannot be read."""
    return PureWindowsPath(_executable_of(process)).stem


def _executable_of(process: int) -> str:
    path = ctypes.create_unicode_buffer(_LONGEST_PATH)
    with _opened_process(process) as handle:
        api.QueryFullProcessImageNameW(handle, 0, path, DWORD(len(path)))
    return path.value


@contextlib.contextmanager
def _opened_process(process: int) -> Iterator[int | None]:
    handle = api.OpenProcess(_PROCESS_QUERY_LIMITED_INFORMATION, False, process)
    try:
        yield handle
    finally:
        if handle:
            api.CloseHandle(handle)
