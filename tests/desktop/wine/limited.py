"""Runs Python without an administrator's rights, which every program under Wine 8 has."""

import ctypes
import subprocess
import sys
from ctypes import byref, wintypes

QUERY, LINKED_TOKEN, FOREVER = 8, 19, -1
security = ctypes.WinDLL("advapi32")
own, linked, size = wintypes.HANDLE(), wintypes.HANDLE(), wintypes.DWORD()
assert security.OpenProcessToken(wintypes.HANDLE(-1), QUERY, byref(own))
assert security.GetTokenInformation(own, LINKED_TOKEN, byref(linked), ctypes.sizeof(linked), byref(size))
start, made = (wintypes.DWORD * 26)(104), (wintypes.HANDLE * 3)()  # STARTUPINFOW and PROCESS_INFORMATION
command = ctypes.create_unicode_buffer(subprocess.list2cmdline([sys.executable, *sys.argv[1:]]))
assert security.CreateProcessAsUserW(linked, None, command, None, None, True, 0, None, None, start, made)
ctypes.WinDLL("kernel32").WaitForSingleObject(made[0], FOREVER)
