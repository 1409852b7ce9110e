"""Windows' own Edit and RichEdit controls, which are read and edited by messages."""

import ctypes
from ctypes.wintypes import DWORD

from assistant.desktop.editing import Pen, SelectingPen
from assistant.desktop.field import TextField
from assistant.desktop.heard import Keyboard
from assistant.desktop.text import NoAnswer, utf16_units
from assistant.desktop.windows.win32 import api, front_thread, send, string
from assistant.desktop.windows.windows import caret_rectangle
from assistant.engine.desktop import Off, Rect
from assistant.storage.applications import names_a_secret

# A control can only be read from its start, and its application waits meanwhile.
MOST_CHARACTERS = 2_000_000
_GET_TEXT, _GET_LENGTH, _GET_SELECTION, _SELECT, _REPLACE, _GET_PASSWORD_SIGN = 0x0D, 0x0E, 0xB0, 0xB1, 0xC2, 0xD2
_STYLE, _MULTI_LINE, _PASSWORD, _READ_ONLY, _NUMBER = -16, 0x0004, 0x0020, 0x0800, 0x2000
_PREVIOUS = 3
_LISTS = ("combobox", "syslistview32", "systreeview32")


def control_class(window: int | None) -> str:
    """Windows Forms and Delphi give the controls names of their own."""
    name = string(api.RealGetWindowClassW, window).lower()
    return name.split(".")[1] if name.startswith("windowsforms10.") else name


def is_classic(window: int) -> bool:
    return (name := control_class(window)) == "edit" or (name.startswith("richedit") and name != "richedit")


class ClassicText:
    def __init__(self, window: int) -> None:
        self._window, self.is_rich = window, control_class(window) != "edit"

    def units(self, text: str) -> int:
        return utf16_units(text)

    def caret(self) -> int:
        return self._selected()[1]

    def length(self) -> int:
        """RichEdit counts each line break twice here, which only makes a range run past the end."""
        if (length := send(self._window, _GET_LENGTH)) > MOST_CHARACTERS:
            raise NoAnswer
        return length

    def between(self, start: int, end: int) -> str:
        if start >= end:
            return ""
        size = end * (1 + self.is_rich) + 1
        buffer = ctypes.create_string_buffer(2 * size)
        count = send(self._window, _GET_TEXT, size, ctypes.addressof(buffer))
        data = buffer.raw[: 2 * count]
        if self.is_rich:  # Its offsets count a line break once.
            data = data.replace(b"\r\0\n\0", b"\n\0")
        return data[2 * start : 2 * end].decode("utf-16-le", "replace")

    def selection(self) -> tuple[int, int] | None:
        start, end = self._selected()
        return (start, end) if start != end else None

    def select(self, start: int, end: int) -> None:
        try:
            send(self._window, _SELECT, start, end)
        except NoAnswer:
            if start == end:  # A posted message waits for the application, and comes before any key.
                api.PostMessageW(self._window, _SELECT, start, end)
            raise

    def write(self, text: str) -> None:
        """In the place of the selection, as one step of the control's own undo."""
        buffer = ctypes.create_unicode_buffer(text)
        send(self._window, _REPLACE, True, ctypes.addressof(buffer))

    def _selected(self) -> tuple[int, int]:
        start, end = DWORD(), DWORD()
        send(self._window, _GET_SELECTION, ctypes.addressof(start), ctypes.addressof(end))
        return start.value, end.value


class ClassicField(TextField[ClassicText]):
    def __init__(self, name: str, application: str, window: int, keyboard: Keyboard) -> None:
        super().__init__(name, application, ClassicText(window), keyboard)
        self._window, self.multi_line = window, bool(api.GetWindowLongW(window, _STYLE) & _MULTI_LINE)
        label = api.GetWindow(window, _PREVIOUS)
        is_labelled = not self.multi_line and control_class(label) == "static"
        self._is_secret = is_labelled and names_a_secret(string(api.InternalGetWindowText, label).replace("&", ""))
        self._is_in_list = control_class(api.GetParent(window)) in _LISTS

    def _reason_to_stay_off(self) -> Off | None:
        style = api.GetWindowLongW(self._window, _STYLE)
        if self._is_secret or style & _PASSWORD or send(self._window, _GET_PASSWORD_SIGN):
            return Off.PASSWORD
        # In a RichEdit, the bit for numbers means something else.
        if style & (_READ_ONLY | _NUMBER * (not self._text.is_rich)) or front_thread().focus != self._window:
            return Off.NO_FIELD
        return Off.ADDRESS if self._is_in_list else None

    def _rectangle(self, offset: int, before: str) -> Rect:
        return caret_rectangle()

    def _pen(self) -> Pen:
        return SelectingPen(self._text, self._text.write, self._keyboard.still_working)
