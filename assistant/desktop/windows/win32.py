"""The Win32 calls and structures that the back end uses."""

import ctypes
import sys
from ctypes import POINTER, c_int, c_size_t, c_ssize_t, c_void_p
from ctypes.wintypes import BOOL, DWORD, HANDLE, HWND, LONG, LPWSTR, POINT, RECT, SHORT, UINT, WCHAR, WORD
from functools import cache
from typing import Any

from assistant.desktop.core.text import NoAnswer

# Milliseconds. An application that takes longer to answer is left alone.
PATIENCE = 500
EXTENDED_STYLE, NEVER_ACTIVE, ROOT = -20, 0x08000000, 2
_ABORT_IF_HUNG = 2


class ThreadInfo(ctypes.Structure):
    _fields_ = (
        ("size", DWORD),
        ("flags", DWORD),
        *((name, HWND) for name in ("active", "focus", "capture", "menu_owner", "move_size", "caret_window")),
        ("caret", RECT),
    )


class KeyInput(ctypes.Structure):
    _fields_ = (("key", WORD), ("scan", WORD), ("flags", DWORD), ("time", DWORD), ("tag", c_size_t))


class Input(ctypes.Structure):
    """The padding stands for the longer form that a mouse event has."""

    _fields_ = (("kind", DWORD), ("input", KeyInput), ("_", DWORD * 2))


class MouseInput(ctypes.Structure):
    _fields_ = (("x", LONG), ("y", LONG), ("data", DWORD), ("flags", DWORD), ("time", DWORD), ("tag", c_size_t))


class ButtonInput(ctypes.Structure):
    """`Input`, in the form that a mouse event has."""

    _fields_ = (("kind", DWORD), ("input", MouseInput))


# Each function's library, result and arguments.
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "AllowSetForegroundWindow": ("user32", BOOL, c_int),
    "ClientToScreen": ("user32", BOOL, HWND, POINTER(POINT)),
    "GetAncestor": ("user32", HWND, HWND, UINT),
    "GetAsyncKeyState": ("user32", SHORT, c_int),
    "GetClassNameW": ("user32", c_int, HWND, LPWSTR, c_int),
    "GetCursorPos": ("user32", BOOL, POINTER(POINT)),
    "GetForegroundWindow": ("user32", HWND),
    "GetGUIThreadInfo": ("user32", BOOL, DWORD, POINTER(ThreadInfo)),
    "GetKeyboardLayout": ("user32", HANDLE, DWORD),
    "GetKeyState": ("user32", SHORT, c_int),
    "GetMessageW": ("user32", BOOL, c_void_p, HWND, UINT, UINT),
    "GetParent": ("user32", HWND, HWND),
    "GetSystemMetrics": ("user32", c_int, c_int),
    "GetWindow": ("user32", HWND, HWND, UINT),
    "GetWindowDpiAwarenessContext": ("user32", HANDLE, HWND),
    "GetWindowLongW": ("user32", LONG, HWND, c_int),
    "GetWindowRect": ("user32", BOOL, HWND, POINTER(RECT)),
    "GetWindowThreadProcessId": ("user32", DWORD, HWND, POINTER(DWORD)),
    "InternalGetWindowText": ("user32", c_int, HWND, LPWSTR, c_int),
    "LogicalToPhysicalPointForPerMonitorDPI": ("user32", BOOL, HWND, POINTER(POINT)),
    "MapVirtualKeyExW": ("user32", UINT, UINT, UINT, HANDLE),
    "PostMessageW": ("user32", BOOL, HWND, UINT, c_size_t, c_ssize_t),
    "RealGetWindowClassW": ("user32", UINT, HWND, LPWSTR, UINT),
    "SendInput": ("user32", UINT, UINT, c_void_p, c_int),
    "SendMessageTimeoutW": ("user32", c_ssize_t, HWND, UINT, c_size_t, c_size_t, UINT, UINT, POINTER(c_size_t)),
    "SetCursorPos": ("user32", BOOL, c_int, c_int),
    "SetProcessDpiAwarenessContext": ("user32", BOOL, HANDLE),
    "SetThreadDpiAwarenessContext": ("user32", HANDLE, HANDLE),
    "SetWindowLongW": ("user32", LONG, HWND, c_int, LONG),
    "SetWinEventHook": ("user32", HANDLE, DWORD, DWORD, HANDLE, c_void_p, DWORD, DWORD, DWORD),
    "ToUnicodeEx": ("user32", c_int, UINT, UINT, c_void_p, LPWSTR, c_int, UINT, HANDLE),
    "VkKeyScanExW": ("user32", SHORT, WCHAR, HANDLE),
    "WindowFromPoint": ("user32", HWND, POINT),
    "ImmGetDefaultIMEWnd": ("imm32", HWND, HWND),
    "CloseHandle": ("kernel32", BOOL, HANDLE),
    "GetTickCount": ("kernel32", DWORD),
    "OpenProcess": ("kernel32", HANDLE, DWORD, BOOL, DWORD),
    "QueryFullProcessImageNameW": ("kernel32", BOOL, HANDLE, DWORD, LPWSTR, POINTER(DWORD)),
    "GetTokenInformation": ("advapi32", BOOL, HANDLE, c_int, c_void_p, DWORD, POINTER(DWORD)),
    "OpenProcessToken": ("advapi32", BOOL, HANDLE, DWORD, POINTER(HANDLE)),
    "SHGetFolderPathW": ("shell32", LONG, HWND, c_int, HANDLE, DWORD, LPWSTR),
}
_load: Any
callback_type: Any
if sys.platform == "win32":
    _load, callback_type = ctypes.WinDLL, ctypes.WINFUNCTYPE


class _Api:
    def __getattr__(self, name: str) -> Any:
        library, result, *arguments = _SIGNATURES[name]
        function = getattr(_load(library), name)
        function.restype, function.argtypes = result, arguments
        setattr(self, name, function)
        return function


api = _Api()


@cache
def is_wine() -> bool:
    return sys.platform == "win32" and hasattr(_load("ntdll"), "wine_get_version")


def send(window: int, message: int, first: int = 0, second: int = 0) -> int:
    result = c_size_t()
    if not api.SendMessageTimeoutW(window, message, first, second, _ABORT_IF_HUNG, PATIENCE, result):
        raise NoAnswer
    return result.value


def string(function: Any, window: int | None) -> str:
    """From a function that takes a window, a buffer and its size."""
    buffer = ctypes.create_unicode_buffer(256)
    function(window, buffer, len(buffer))
    return buffer.value


def front_thread() -> ThreadInfo:
    """All its windows are None if there is no such thread, as on the lock screen."""
    info = ThreadInfo(ctypes.sizeof(ThreadInfo))
    api.GetGUIThreadInfo(0, info)
    return info


def focused_window() -> int | None:
    """The window that gets the keys."""
    info = front_thread()
    window: int | None = info.focus or info.active
    return window


def front_layout() -> int:
    return int(api.GetKeyboardLayout(api.GetWindowThreadProcessId(focused_window(), None)) or 0)
