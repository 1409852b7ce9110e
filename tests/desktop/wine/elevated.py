"""Starts Notepad as an administrator, with the token that is linked to the user's own."""

import ctypes
from ctypes import byref, wintypes

QUERY, LINKED_TOKEN = 8, 19
security = ctypes.WinDLL("advapi32")
own, linked, size = wintypes.HANDLE(), wintypes.HANDLE(), wintypes.DWORD()
assert security.OpenProcessToken(wintypes.HANDLE(-1), QUERY, byref(own))
assert security.GetTokenInformation(own, LINKED_TOKEN, byref(linked), ctypes.sizeof(linked), byref(size))
start, made = (wintypes.DWORD * 26)(104), (wintypes.DWORD * 6)()
command = ctypes.create_unicode_buffer("notepad")
assert security.CreateProcessAsUserW(linked, None, command, None, None, False, 0, None, None, start, made)
