"""Reads and fixes controls of its own by EM_GETLINE, which under Wine 8 works only inside one process.

It prints each control's text before and after.
"""

import ctypes
import json
from ctypes import wintypes

from assistant.desktop.windows import classic_text
from assistant.desktop.windows.classic_text import ClassicText
from assistant.desktop.windows.win32 import send_message

# ES_MULTILINE with ES_AUTOVSCROLL, and ES_AUTOHSCROLL.
MULTI_LINE = 0x44
ONE_LINE = 0x80
EM_SETTEXTEX = 0x461
PROSE = "so many 😀 words, " * 25 + "\r\n\r\nWe recieved it"
TABLE = rb"{\rtf1\trowd\cellx1000\cellx2000\intbl one\cell two\cell\row\pard So\par We recieved it}"


def control(kind, style, text=""):
    return ctypes.WinDLL("user32").CreateWindowExW(0, kind, text, style, 0, 0, 400, 300, None, None, None, None)


def fixed(window, is_rich):
    """Fixes "recieved", and returns the control's text before and after."""
    text = ClassicText(window, is_rich)
    before = text.between(0, text.length())
    start = text.units(before[: before.index("recieved")])
    text.select(start, start + len("recieved"))
    text.write("received")
    return before, text.between(0, text.length())


ctypes.WinDLL("msftedit")
classic_text.is_wine = lambda: False
table = control("RICHEDIT50W", MULTI_LINE)
options = (wintypes.DWORD * 2)()  # SETTEXTEX, with no flags and the default code page.
data = ctypes.create_string_buffer(TABLE)
send_message(table, EM_SETTEXTEX, ctypes.addressof(options), ctypes.addressof(data))
found = {
    "edit": fixed(control("EDIT", MULTI_LINE, PROSE), is_rich=False),
    "line": fixed(control("EDIT", ONE_LINE, "We recieved it"), is_rich=False),
    "rich": fixed(control("RICHEDIT50W", MULTI_LINE, PROSE), is_rich=True),
    "table": fixed(table, is_rich=True),
}
print(json.dumps(found))
