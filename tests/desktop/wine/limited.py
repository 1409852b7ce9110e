"""Runs Python with these arguments and without an administrator's rights, which every program under Wine 8 has."""

import ctypes
import subprocess
import sys
from ctypes import byref, wintypes

# Windows' own numbers.
CURRENT_PROCESS = wintypes.HANDLE(-1)
TOKEN_QUERY = 8
TOKEN_LINKED_TOKEN = 19
INFINITE = -1


class StartupInfo(ctypes.Structure):
    """STARTUPINFOW, with all but its size left empty."""

    _fields_ = (("size", wintypes.DWORD), ("rest", wintypes.BYTE * 100))


class ProcessInformation(ctypes.Structure):
    """PROCESS_INFORMATION."""

    _fields_ = (
        ("process", wintypes.HANDLE),
        ("thread", wintypes.HANDLE),
        ("process_id", wintypes.DWORD),
        ("thread_id", wintypes.DWORD),
    )


advapi32 = ctypes.WinDLL("advapi32")
own_token = wintypes.HANDLE()
assert advapi32.OpenProcessToken(CURRENT_PROCESS, TOKEN_QUERY, byref(own_token))

# An administrator's token is linked to the same user's limited one.
limited_token = wintypes.HANDLE()
token_size = ctypes.sizeof(limited_token)
written = wintypes.DWORD()
assert advapi32.GetTokenInformation(own_token, TOKEN_LINKED_TOKEN, byref(limited_token), token_size, byref(written))

command = ctypes.create_unicode_buffer(subprocess.list2cmdline([sys.executable, *sys.argv[1:]]))
startup = StartupInfo(size=ctypes.sizeof(StartupInfo))
child = ProcessInformation()
assert advapi32.CreateProcessAsUserW(
    limited_token, None, command, None, None, True, 0, None, None, byref(startup), byref(child)
)
ctypes.WinDLL("kernel32").WaitForSingleObject(child.process, INFINITE)
