"""The form in Windows' classic controls. Its text is an Edit, a RichEdit, or that of a real Notepad."""

import ctypes
import itertools
import json
import subprocess
import sys
import time
from ctypes import wintypes

title, toolkit = sys.argv[1:3]
user = ctypes.WinDLL("user32")
user.SendMessageW.argtypes = wintypes.HWND, wintypes.UINT, wintypes.WPARAM, ctypes.c_void_p
ctypes.WinDLL("msftedit")
SET_TEXT, GET_TEXT, SET_FONT, KEY_DOWN, SYSTEM_KEY_DOWN, TIMER, HOT_KEY = 0x0C, 0x0D, 0x30, 0x100, 0x104, 0x113, 0x312
SELECT, REPLACE, LIMIT, SET_PASSWORD, GET_FORMAT, SET_FORMAT = 0xB1, 0xC2, 0xC5, 0xCC, 0x43A, 0x444
CHARACTER = 0x102
CHILD, MULTI_LINE, PASSWORD, ONE_LINE, ESC, F1 = 0x50810000, 0x1044, 0xA0, 0x80, 0x1B, 0x70
window = user.CreateWindowExW(0, "#32770", title, 0x10CF0000, 20, 20, 820, 490, None, None, None, None)
menu = user.CreateMenu()
user.AppendMenuW(menu, 0x10, user.CreatePopupMenu(), "&File")
user.SetMenu(window, menu)
tops = itertools.count(220, 26)


def control(kind, style, text="", top=None, height=24):
    top = next(tops) if top is None else top
    made = user.CreateWindowExW(0, kind, text, CHILD | style, 4, top, 800, height, window, None, None, None)
    user.SendMessageW(made, SET_FONT, ctypes.WinDLL("gdi32").GetStockObject(17), 0)
    return made


fields = {
    "text": control("RICHEDIT50W" if toolkit == "richedit" else "EDIT", MULTI_LINE, top=4, height=210),
    "line": control("EDIT", ONE_LINE),
    "password": control("EDIT", PASSWORD),
    "rich": control("RICHEDIT50W", MULTI_LINE),
    "short": control("EDIT", ONE_LINE),
}
control("STATIC", 0, "New &password")
fields["shown"] = control("EDIT", ONE_LINE)
mute = control("BUTTON", 0, "F12 comes here, where keys type a text that is not shared")
user.SendMessageW(fields["short"], LIMIT, 10, 0)
if toolkit == "notepad":
    user.SetWindowTextW(window, "The other fields")
    subprocess.Popen(["notepad"], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while not user.FindWindowExW(notepad := user.FindWindowW("Notepad", None), None, "Edit", None) or not notepad:
        time.sleep(0.1)
    time.sleep(0.5)
    fields["text"] = user.FindWindowExW(notepad, None, "Edit", None)
    user.SetWindowTextW(notepad, title)
    for key in (ESC, *range(F1 + 1, F1 + 10)):  # The form's keys must not be Notepad's.
        user.RegisterHotKey(None, key, 0, key)
numbers, state = itertools.count(), {"resets": 0, "events": []}
told = None


def text_of(field):
    buffer = ctypes.create_unicode_buffer(20_000)
    user.SendMessageW(field, GET_TEXT, len(buffer), buffer)
    return buffer.value.replace("\r\n", "\n")


def bold(start, end, message):
    """Sets or asks. The structure is CHARFORMATW."""
    looks = (wintypes.DWORD * 23)(92, 1, 1)
    user.SendMessageW(fields["rich"], SELECT, start, end)
    user.SendMessageW(fields["rich"], message, 1, looks)
    return bool(looks[2] & 1)


def tell():
    global told
    now = json.dumps(state | {name: text_of(field) for name, field in fields.items()})
    if now != told:
        told = now
        print(json.dumps(json.loads(now) | {"number": next(numbers)}), flush=True)


def go_to(name):
    if name == "text" and toolkit == "notepad":
        user.SetForegroundWindow(notepad)
    else:
        user.SetForegroundWindow(window)
        user.SetFocus(fields[name])


def reset():
    for field in fields.values():
        user.SendMessageW(field, SET_TEXT, 0, "See teh dog" * (field == fields["rich"]))
    bold(4, 7, SET_FORMAT)
    user.SendMessageW(fields["rich"], SELECT, 11, 11)
    user.SendMessageW(fields["password"], SET_PASSWORD, ord("*"), 0)
    go_to("text")
    state.update(resets=state["resets"] + 1, events=[], bold=None, mute="")


def act(key):
    places = {2: "text", 3: "line", 4: "password", 6: "rich", 7: "short", 10: "shown"}
    actions = {
        5: lambda: user.SendMessageW(fields["text"], REPLACE, 1, "😀 é "),
        8: lambda: user.SendMessageW(fields["password"], SET_PASSWORD, 0, 0),
        9: reset,
        11: lambda: state.update(bold=[at for at in range(11) if bold(at, at + 1, GET_FORMAT)]),
        12: lambda: user.SetFocus(mute),
        ESC - F1 + 1: lambda: state["events"].append("Esc"),
    }
    number = key - F1 + 1
    if action := actions.get(number) or (number in places and (lambda: go_to(places[number]))):
        action()
    return bool(action)


reset()
user.SetTimer(None, 0, 30, None)
message = wintypes.MSG()
while user.GetMessageW(ctypes.byref(message), None, 0, 0) > 0:
    if message.message == TIMER and not message.hWnd:
        tell()
    elif message.message in (KEY_DOWN, SYSTEM_KEY_DOWN, HOT_KEY) and act(message.wParam):
        continue
    elif message.message == KEY_DOWN and message.wParam == 9 and message.hWnd == fields["line"]:
        go_to("password")
    elif message.message == CHARACTER and message.hWnd == mute:
        state["mute"] = state["mute"][:-1] if message.wParam == 8 else state["mute"] + chr(message.wParam)
    else:
        user.TranslateMessage(ctypes.byref(message))
        user.DispatchMessageW(ctypes.byref(message))
