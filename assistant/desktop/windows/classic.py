"""Windows' own Edit and RichEdit controls, which are read and edited by messages."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.desktop.core.staying_off import Facts, reason_to_stay_off
from assistant.desktop.core.text import EMBEDDED
from assistant.desktop.core.typed_keys import Keyboard
from assistant.desktop.core.writers import SelectingWriter, TextWriter
from assistant.desktop.windows.classic_text import ClassicText
from assistant.desktop.windows.foreground import caret_rectangle
from assistant.desktop.windows.win32 import api, front_thread, send_message, window_string
from assistant.protocol.capacity import Capacity, capacity_by_call
from assistant.protocol.snapshot import Rect, Snapshot

# The numbers of WinUser.h.
_EM_GETPASSWORDCHAR = 0xD2
_GWL_STYLE = -16
_GW_HWNDPREV = 3
_ES_MULTILINE = 0x0004
_ES_PASSWORD = 0x0020
_ES_READONLY = 0x0800
_ES_NUMBER = 0x2000
# The classes of the controls that have an Edit inside them, for one of their items.
_LIST_CLASSES = ("combobox", "syslistview32", "systreeview32")
# A line that does not wrap must stay short enough for `ClassicText` to read it back.
_MOST_WRITTEN_CHARACTERS = 2000


def control_class(window: int | None) -> str:
    """Returns the class that a control is built on. Windows Forms and Delphi give theirs names of their own."""
    name = window_string(api.RealGetWindowClassW, window).lower()
    if name.startswith("windowsforms10."):
        _, name, *_ = name.split(".")
    return name


def is_classic(window: int) -> bool:
    name = control_class(window)
    return name == "edit" or (name.startswith("richedit") and name != "richedit")


def snapshot_facts(snapshot: Snapshot) -> Facts:
    """Tells whether the caret is in a line that could not be read. `ClassicText` gives such a line as EMBEDDED."""
    beside_caret = snapshot.before[-1:] + snapshot.after[:1]
    return Facts(supports_edits=EMBEDDED not in beside_caret)


class ClassicAccess:
    """The `TextAccess` of a classic control."""

    def __init__(self, window: int, keyboard: Keyboard) -> None:
        self._window = window
        self._keyboard = keyboard
        self._text = ClassicText(window, is_rich=control_class(window) != "edit")
        self.is_multi_line = bool(api.GetWindowLongW(window, _GWL_STYLE) & _ES_MULTILINE)
        self.is_in_cell = False
        self._label_reason = reason_to_stay_off(Facts(labels=self._labels()))
        self._is_in_list = control_class(api.GetParent(window)) in _LIST_CLASSES

    def facts(self) -> Iterator[Facts]:
        style = api.GetWindowLongW(self._window, _GWL_STYLE)
        yield Facts(is_password=bool(style & _ES_PASSWORD), known_reason=self._label_reason)
        # In a RichEdit, the bit for numbers means something else.
        is_for_numbers = bool(style & _ES_NUMBER) and not self._text.is_rich
        yield Facts(
            is_password=bool(send_message(self._window, _EM_GETPASSWORDCHAR)),
            is_text_field=not is_for_numbers,
            is_editable=not style & _ES_READONLY,
        )
        yield Facts(has_focus=front_thread().focus == self._window, has_own_list=self._is_in_list)

    def text_at_caret(self) -> ClassicText:
        return self._text

    def caret_rectangle(self, text: ClassicText, offset: int, before: str) -> Rect:
        return caret_rectangle()

    def writer(self, text: ClassicText) -> TextWriter:
        return SelectingWriter(text, text.write, self._keyboard.still_working, self.capacity(text).allows)

    def capacity(self, text: ClassicText) -> Capacity:
        """EM_REPLACESEL sends no key. An Edit's lines end in CRLF, and a RichEdit's in one position."""
        capacity = replace(capacity_by_call(self.is_multi_line), most_characters=_MOST_WRITTEN_CHARACTERS)
        return replace(capacity, line_break="\r\n") if self.is_multi_line and not text.is_rich else capacity

    def _labels(self) -> list[str]:
        """A dialog labels a one-line field with the static control before it, where "&" marks the access key."""
        previous = api.GetWindow(self._window, _GW_HWNDPREV)
        if self.is_multi_line or control_class(previous) != "static":
            return []
        return [window_string(api.InternalGetWindowText, previous).replace("&", "")]
