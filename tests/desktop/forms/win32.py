"""The form in Windows' classic controls: win32.py TITLE TOOLKIT.

The toolkit says what its text field is: "edit", "richedit", or "notepad" for that of a real Notepad. It has two keys
more than the other forms. F11 reports as "bold" which positions of the rich field are bold. F12 goes to a control that
shares no text, and what the keys type there is reported as "unshared".
"""

import ctypes
import itertools
import json
import subprocess
import sys
import time
from ctypes import wintypes

# Windows' own names and numbers.
WM_SETTEXT = 0x0C
WM_GETTEXT = 0x0D
WM_SETFONT = 0x30
WM_KEYDOWN = 0x100
WM_CHAR = 0x102
WM_SYSKEYDOWN = 0x104
WM_TIMER = 0x113
WM_HOTKEY = 0x312
EM_SETSEL = 0xB1
EM_REPLACESEL = 0xC2
EM_LIMITTEXT = 0xC5
EM_SETPASSWORDCHAR = 0xCC
EM_GETCHARFORMAT = 0x43A
EM_SETCHARFORMAT = 0x444
WS_TABSTOP = 0x10000
WS_BORDER = 0x800000
WS_OVERLAPPEDWINDOW = 0xCF0000
WS_VISIBLE = 0x10000000
WS_CHILD = 0x40000000
ES_MULTILINE = 0x4
ES_PASSWORD = 0x20
ES_AUTOVSCROLL = 0x40
ES_AUTOHSCROLL = 0x80
ES_WANTRETURN = 0x1000
MF_POPUP = 0x10
SCF_SELECTION = 1
CFM_BOLD = 1
CFE_BOLD = 1
DEFAULT_GUI_FONT = 17
VK_BACK = 0x08
VK_TAB = 0x09
VK_ESCAPE = 0x1B
VK_F1 = 0x70
DIALOG_CLASS = "#32770"

MULTI_LINE = ES_MULTILINE | ES_AUTOVSCROLL | ES_WANTRETURN
VIRTUAL_KEYS = {"Esc": VK_ESCAPE} | {f"F{number}": VK_F1 + number - 1 for number in range(2, 13)}
KEY_NAMES = {code: name for name, code in VIRTUAL_KEYS.items()}
FIELD_BY_KEY = {"F2": "text", "F3": "line", "F4": "password", "F6": "rich", "F7": "short", "F10": "shown"}
RICH_TEXT = "See teh dog"
REPORT_INTERVAL_MS = 30
MOST_CHARACTERS = 20_000

user32 = ctypes.WinDLL("user32")
user32.SendMessageW.argtypes = wintypes.HWND, wintypes.UINT, wintypes.WPARAM, ctypes.c_void_p
ctypes.WinDLL("msftedit")  # It registers RichEdit's class.


class CharacterFormat(ctypes.Structure):
    """CHARFORMATW, with the fields after the effects left unnamed."""

    _fields_ = (
        ("size", wintypes.UINT),
        ("mask", wintypes.DWORD),
        ("effects", wintypes.DWORD),
        ("rest", wintypes.BYTE * 80),
    )


class Win32Form:
    """The window with its controls. Notepad tells of no change, so a timer looks for one and prints the report."""

    def __init__(self, title, toolkit):
        style = WS_OVERLAPPEDWINDOW | WS_VISIBLE
        self._window = user32.CreateWindowExW(0, DIALOG_CLASS, title, style, 20, 20, 820, 490, None, None, None, None)
        menu = user32.CreateMenu()
        user32.AppendMenuW(menu, MF_POPUP, user32.CreatePopupMenu(), "&File")
        user32.SetMenu(self._window, menu)
        self._row_tops = itertools.count(220, 26)
        text_class = "RICHEDIT50W" if toolkit == "richedit" else "EDIT"
        self._fields = {
            "text": self._add_control(text_class, MULTI_LINE, "", top=4, height=210),
            "line": self._add_row("EDIT", ES_AUTOHSCROLL),
            "password": self._add_row("EDIT", ES_AUTOHSCROLL | ES_PASSWORD),
            "rich": self._add_row("RICHEDIT50W", MULTI_LINE),
            "short": self._add_row("EDIT", ES_AUTOHSCROLL),
        }
        self._add_row("STATIC", 0, "New &password")  # It labels the next control.
        self._fields["shown"] = self._add_row("EDIT", ES_AUTOHSCROLL)
        self._button = self._add_row("BUTTON", 0, "F12 comes here, where keys type a text that is not shared")
        self._send("short", EM_LIMITTEXT, 10, 0)
        self._notepad = None
        if toolkit == "notepad":
            self._use_notepad(title)
        self._numbers = itertools.count()
        self._state = {"resets": 0}
        self._last_reported = None
        self._reset()

    def run(self):
        user32.SetTimer(None, 0, REPORT_INTERVAL_MS, None)
        message = wintypes.MSG()
        while user32.GetMessageW(ctypes.byref(message), None, 0, 0) > 0:
            if not self._handle(message):
                user32.TranslateMessage(ctypes.byref(message))
                user32.DispatchMessageW(ctypes.byref(message))

    def _add_row(self, window_class, style, text=""):
        return self._add_control(window_class, style, text, top=next(self._row_tops), height=24)

    def _add_control(self, window_class, style, text, top, height):
        style |= WS_CHILD | WS_VISIBLE | WS_BORDER | WS_TABSTOP
        box = (4, top, 800, height)
        control = user32.CreateWindowExW(0, window_class, text, style, *box, self._window, None, None, None)
        user32.SendMessageW(control, WM_SETFONT, ctypes.WinDLL("gdi32").GetStockObject(DEFAULT_GUI_FONT), 0)
        return control

    def _use_notepad(self, title):
        """Notepad takes the form's title, and its field takes the text field's place."""
        user32.SetWindowTextW(self._window, "The other fields")
        subprocess.Popen(["notepad"], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        # It sets its own title before it shows its window.
        while not user32.IsWindowVisible(user32.FindWindowW("Notepad", None)):
            time.sleep(0.1)
        self._notepad = user32.FindWindowW("Notepad", None)
        self._fields["text"] = user32.FindWindowExW(self._notepad, None, "Edit", None)
        user32.SetWindowTextW(self._notepad, title)
        for key in ("Esc", "F5", "F8", "F9", *FIELD_BY_KEY):  # The form's keys must not be Notepad's.
            user32.RegisterHotKey(None, VIRTUAL_KEYS[key], 0, VIRTUAL_KEYS[key])

    def _handle(self, message):
        """Returns whether the message was the form's own, and so is no control's."""
        kind = message.message
        if kind == WM_TIMER and not message.hWnd:
            self._report_if_changed()
        elif kind in (WM_KEYDOWN, WM_SYSKEYDOWN, WM_HOTKEY) and message.wParam in KEY_NAMES:
            self._on_key(KEY_NAMES[message.wParam])
        elif kind == WM_KEYDOWN and message.wParam == VK_TAB and message.hWnd == self._fields["line"]:
            self._go_to("password")
        elif kind == WM_CHAR and message.hWnd == self._button:
            self._type_on_button(message.wParam)
        else:
            return False
        return True

    def _on_key(self, key):
        match key:
            case "F5":
                self._send("text", EM_REPLACESEL, 1, "😀 é ")
            case "F8":
                self._send("password", EM_SETPASSWORDCHAR, 0, 0)
            case "F9":
                self._reset()
            case "F11":
                self._state["bold"] = [position for position in range(len(RICH_TEXT)) if self._is_bold(position)]
            case "F12":
                user32.SetFocus(self._button)
            case "Esc":
                self._state["events"].append("Esc")
            case _:
                self._go_to(FIELD_BY_KEY[key])

    def _type_on_button(self, code):
        if code == VK_BACK:
            self._state["unshared"] = self._state["unshared"][:-1]
        else:
            self._state["unshared"] += chr(code)

    def _go_to(self, field):
        if field == "text" and self._notepad:
            user32.SetForegroundWindow(self._notepad)
        else:
            user32.SetForegroundWindow(self._window)
            user32.SetFocus(self._fields[field])

    def _reset(self):
        for field in self._fields:
            self._send(field, WM_SETTEXT, 0, RICH_TEXT if field == "rich" else "")
        start = RICH_TEXT.index("teh")
        self._send_bold_format(EM_SETCHARFORMAT, start, start + len("teh"))
        self._send("rich", EM_SETSEL, len(RICH_TEXT), len(RICH_TEXT))
        self._send("password", EM_SETPASSWORDCHAR, ord("*"), 0)
        self._go_to("text")
        self._state.update(resets=self._state["resets"] + 1, events=[], bold=None, unshared="")

    def _is_bold(self, position):
        return bool(self._send_bold_format(EM_GETCHARFORMAT, position, position + 1).effects & CFE_BOLD)

    def _send_bold_format(self, message, start, end):
        """Selects that part of the rich field and sends the message. Returns the format as the control has left it."""
        bold = CharacterFormat(size=ctypes.sizeof(CharacterFormat), mask=CFM_BOLD, effects=CFE_BOLD)
        self._send("rich", EM_SETSEL, start, end)
        self._send("rich", message, SCF_SELECTION, ctypes.byref(bold))
        return bold

    def _text_of(self, field):
        buffer = ctypes.create_unicode_buffer(MOST_CHARACTERS)
        self._send(field, WM_GETTEXT, len(buffer), buffer)
        return buffer.value.replace("\r\n", "\n")

    def _report_if_changed(self):
        report = self._state | {field: self._text_of(field) for field in self._fields}
        if json.dumps(report) != self._last_reported:
            self._last_reported = json.dumps(report)
            print(json.dumps(report | {"number": next(self._numbers)}), flush=True)

    def _send(self, field, message, first, second):
        user32.SendMessageW(self._fields[field], message, first, second)


Win32Form(title=sys.argv[1], toolkit=sys.argv[2]).run()
