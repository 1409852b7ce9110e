"""The Win32 functions and structures that the back end uses, through ctypes.

pywin32 lacks a third of them, SendInput among them.

Constants have the names that the Windows SDK gives them, here and in the files that use only a few.
"""

import ctypes
import sys
from ctypes import POINTER, c_int, c_size_t, c_ssize_t, c_void_p
from ctypes.wintypes import BOOL, DWORD, HANDLE, HWND, LONG, LPWSTR, POINT, RECT, SHORT, UINT, WCHAR, WORD
from functools import cache
from typing import Any

from assistant.desktop.core.c_functions import CFunctions, Prototype
from assistant.desktop.core.text import NoAnswer

# An application that takes longer than this to answer is left alone.
CALL_TIMEOUT_MS = 500
GWL_EXSTYLE = -20
WS_EX_NOACTIVATE = 0x08000000
GA_ROOT = 2
_SMTO_ABORTIFHUNG = 2
_FOREGROUND_THREAD = 0
_LONGEST_WINDOW_STRING = 256


class ThreadInfo(ctypes.Structure):
    """GUITHREADINFO: a thread's active window, focus and caret."""

    _fields_ = (
        ("size", DWORD),
        ("flags", DWORD),
        ("active", HWND),
        ("focus", HWND),
        ("capture", HWND),
        ("menu_owner", HWND),
        ("move_size", HWND),
        ("caret_window", HWND),
        ("caret", RECT),
    )


class KeyInput(ctypes.Structure):
    """KEYBDINPUT: a key's press or release. `tag` is dwExtraInfo, which a hook gets to see."""

    _fields_ = (("key", WORD), ("scan", WORD), ("flags", DWORD), ("time", DWORD), ("tag", c_size_t))


class MouseInput(ctypes.Structure):
    """MOUSEINPUT: a button's press or release."""

    _fields_ = (("x", LONG), ("y", LONG), ("data", DWORD), ("flags", DWORD), ("time", DWORD), ("tag", c_size_t))


class InputWithKey(ctypes.Structure):
    """INPUT, as SendInput takes it for a key. The padding makes it as long as the one for the mouse."""

    _fields_ = (("kind", DWORD), ("input", KeyInput), ("padding", DWORD * 2))


class InputWithMouse(ctypes.Structure):
    """INPUT, as SendInput takes it for the mouse."""

    _fields_ = (("kind", DWORD), ("input", MouseInput))


_PROTOTYPES = {
    "AllowSetForegroundWindow": Prototype("user32", BOOL, [c_int]),
    "ClientToScreen": Prototype("user32", BOOL, [HWND, POINTER(POINT)]),
    "GetAncestor": Prototype("user32", HWND, [HWND, UINT]),
    "GetAsyncKeyState": Prototype("user32", SHORT, [c_int]),
    "GetClassNameW": Prototype("user32", c_int, [HWND, LPWSTR, c_int]),
    "GetCursorPos": Prototype("user32", BOOL, [POINTER(POINT)]),
    "GetForegroundWindow": Prototype("user32", HWND),
    "GetGUIThreadInfo": Prototype("user32", BOOL, [DWORD, POINTER(ThreadInfo)]),
    "GetKeyboardLayout": Prototype("user32", HANDLE, [DWORD]),
    "GetKeyState": Prototype("user32", SHORT, [c_int]),
    "GetMessageW": Prototype("user32", BOOL, [c_void_p, HWND, UINT, UINT]),
    "GetParent": Prototype("user32", HWND, [HWND]),
    "GetSystemMetrics": Prototype("user32", c_int, [c_int]),
    "GetWindow": Prototype("user32", HWND, [HWND, UINT]),
    "GetWindowDpiAwarenessContext": Prototype("user32", HANDLE, [HWND]),
    "GetWindowLongW": Prototype("user32", LONG, [HWND, c_int]),
    "GetWindowRect": Prototype("user32", BOOL, [HWND, POINTER(RECT)]),
    "GetWindowThreadProcessId": Prototype("user32", DWORD, [HWND, POINTER(DWORD)]),
    "InternalGetWindowText": Prototype("user32", c_int, [HWND, LPWSTR, c_int]),
    "IsWindowVisible": Prototype("user32", BOOL, [HWND]),
    "LogicalToPhysicalPointForPerMonitorDPI": Prototype("user32", BOOL, [HWND, POINTER(POINT)]),
    "MapVirtualKeyExW": Prototype("user32", UINT, [UINT, UINT, HANDLE]),
    "PostMessageW": Prototype("user32", BOOL, [HWND, UINT, c_size_t, c_ssize_t]),
    "RealGetWindowClassW": Prototype("user32", UINT, [HWND, LPWSTR, UINT]),
    "SendInput": Prototype("user32", UINT, [UINT, c_void_p, c_int]),
    "SendMessageTimeoutW": Prototype(
        "user32", c_ssize_t, [HWND, UINT, c_size_t, c_size_t, UINT, UINT, POINTER(c_size_t)]
    ),
    "SetCursorPos": Prototype("user32", BOOL, [c_int, c_int]),
    "SetProcessDpiAwarenessContext": Prototype("user32", BOOL, [HANDLE]),
    "SetThreadDpiAwarenessContext": Prototype("user32", HANDLE, [HANDLE]),
    "SetWindowLongW": Prototype("user32", LONG, [HWND, c_int, LONG]),
    "SetWinEventHook": Prototype("user32", HANDLE, [DWORD, DWORD, HANDLE, c_void_p, DWORD, DWORD, DWORD]),
    "ToUnicodeEx": Prototype("user32", c_int, [UINT, UINT, c_void_p, LPWSTR, c_int, UINT, HANDLE]),
    "VkKeyScanExW": Prototype("user32", SHORT, [WCHAR, HANDLE]),
    "WindowFromPoint": Prototype("user32", HWND, [POINT]),
    "ImmGetDefaultIMEWnd": Prototype("imm32", HWND, [HWND]),
    "CloseHandle": Prototype("kernel32", BOOL, [HANDLE]),
    "GetTickCount": Prototype("kernel32", DWORD),
    "OpenProcess": Prototype("kernel32", HANDLE, [DWORD, BOOL, DWORD]),
    "QueryFullProcessImageNameW": Prototype("kernel32", BOOL, [HANDLE, DWORD, LPWSTR, POINTER(DWORD)]),
    "GetTokenInformation": Prototype("advapi32", BOOL, [HANDLE, c_int, c_void_p, DWORD, POINTER(DWORD)]),
    "OpenProcessToken": Prototype("advapi32", BOOL, [HANDLE, DWORD, POINTER(HANDLE)]),
    "GetFileVersionInfoSizeW": Prototype("version", DWORD, [LPWSTR, POINTER(DWORD)]),
    "GetFileVersionInfoW": Prototype("version", BOOL, [LPWSTR, DWORD, DWORD, c_void_p]),
    "VerQueryValueW": Prototype("version", BOOL, [c_void_p, LPWSTR, POINTER(c_void_p), POINTER(UINT)]),
    "SHGetFolderPathW": Prototype("shell32", LONG, [HWND, c_int, HANDLE, DWORD, LPWSTR]),
}


def _load_library(name: str) -> Any:
    if sys.platform == "win32":
        return ctypes.WinDLL(name)
    raise OSError(f"{name} exists only on Windows")


api = CFunctions(_load_library, _PROTOTYPES)


def callback_type(result: Any, *arguments: Any) -> Any:
    """Returns the ctypes type that wraps a Python function for Windows to call."""
    if sys.platform == "win32":
        return ctypes.WINFUNCTYPE(result, *arguments)
    raise OSError("Such callbacks exist only on Windows")


@cache
def is_wine() -> bool:
    return sys.platform == "win32" and hasattr(_load_library("ntdll"), "wine_get_version")


def send_message(window: int, message: int, wparam: int = 0, lparam: int = 0) -> int:
    """Returns a window's answer to a message. Raises NoAnswer if the window has gone, or does not answer in time."""
    result = c_size_t()
    if not api.SendMessageTimeoutW(window, message, wparam, lparam, _SMTO_ABORTIFHUNG, CALL_TIMEOUT_MS, result):
        raise NoAnswer
    return result.value


def window_string(function: Any, window: int | None) -> str:
    """Returns the string from a function that takes a window, a buffer and its size, such as GetClassNameW."""
    buffer = ctypes.create_unicode_buffer(_LONGEST_WINDOW_STRING)
    function(window, buffer, len(buffer))
    return buffer.value


def front_thread() -> ThreadInfo:
    """Describes the thread of the foreground window. If there is none, as on the lock screen, its windows are None."""
    info = ThreadInfo(size=ctypes.sizeof(ThreadInfo))
    api.GetGUIThreadInfo(_FOREGROUND_THREAD, info)
    return info


def focused_window() -> int | None:
    """Returns the window that gets the keys."""
    info = front_thread()
    window: int | None = info.focus or info.active
    return window


def front_layout() -> int:
    """Returns the keyboard layout of the focused window, since each thread has its own."""
    thread = api.GetWindowThreadProcessId(focused_window(), None)
    return int(api.GetKeyboardLayout(thread) or 0)
