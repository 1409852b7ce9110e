"""Windows' own Edit and RichEdit controls, which are read and edited by messages."""

from assistant.desktop.core.editing import SelectingWriter, TextWriter
from assistant.desktop.core.field import TextField
from assistant.desktop.core.text import EMBEDDED
from assistant.desktop.core.typed_keys import Keyboard
from assistant.desktop.windows.classic_text import ClassicText
from assistant.desktop.windows.win32 import api, front_thread, send, string
from assistant.desktop.windows.windows import caret_rectangle
from assistant.protocol.desktop import Off, Rect, Snapshot
from assistant.settings.applications import names_a_secret

_GET_PASSWORD_SIGN = 0xD2
_STYLE, _MULTI_LINE, _PASSWORD, _READ_ONLY, _NUMBER = -16, 0x0004, 0x0020, 0x0800, 0x2000
_PREVIOUS = 3
_LISTS = ("combobox", "syslistview32", "systreeview32")


def control_class(window: int | None) -> str:
    """Windows Forms and Delphi give the controls names of their own."""
    name = string(api.RealGetWindowClassW, window).lower()
    return name.split(".")[1] if name.startswith("windowsforms10.") else name


def is_classic(window: int) -> bool:
    return (name := control_class(window)) == "edit" or (name.startswith("richedit") and name != "richedit")


class ClassicField(TextField[ClassicText]):
    def __init__(self, name: str, application: str, window: int, keyboard: Keyboard) -> None:
        super().__init__(name, application, ClassicText(window, is_rich=control_class(window) != "edit"), keyboard)
        self._window, self.multi_line = window, bool(api.GetWindowLongW(window, _STYLE) & _MULTI_LINE)
        label = api.GetWindow(window, _PREVIOUS)
        is_labelled = not self.multi_line and control_class(label) == "static"
        self._is_secret = is_labelled and names_a_secret(string(api.InternalGetWindowText, label).replace("&", ""))
        self._is_in_list = control_class(api.GetParent(window)) in _LISTS

    def read(self, number: int) -> Snapshot | Off:
        state = super().read(number)
        is_in_unread_line = isinstance(state, Snapshot) and EMBEDDED in state.before[-1:] + state.after[:1]
        return Off.NOT_EDITABLE if is_in_unread_line else state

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

    def _writer(self) -> TextWriter:
        return SelectingWriter(self._text, self._text.write, self._keyboard.still_working)
