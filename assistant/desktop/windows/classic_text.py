"""The text of an Edit or a RichEdit control, read line by line.

WM_GETTEXT would give all the text before the caret. It also leaves out a RichEdit's marks for tables and equations,
which do take up positions. A line comes with the control's own position and length, to check its text against.
EM_GETTEXTRANGE is not used: it needs memory inside the other process, and Windows copies only for the older messages.
"""

import ctypes
from ctypes.wintypes import DWORD, WORD

from assistant.desktop.core.text import EMBEDDED, NoAnswer, utf16_units
from assistant.desktop.windows.win32 import api, is_wine, send

# A line can only be read from its start, so a longer one is not read. Lines are those on screen, after wrapping.
LONGEST_LINE_UNITS = 4000
_WM_GETTEXT = 0x0D
_WM_GETTEXTLENGTH = 0x0E
_EM_GETSEL = 0xB0
_EM_SETSEL = 0xB1
_EM_GETLINECOUNT = 0xBA
_EM_LINEINDEX = 0xBB
_EM_LINELENGTH = 0xC1
_EM_REPLACESEL = 0xC2
_EM_GETLINE = 0xC4
_EM_LINEFROMCHAR = 0xC9
_EM_EXLINEFROMCHAR = 0x436
# What stands between two lines, by its length in positions. The longest is the soft break of EM_FMTLINES.
_EDIT_LINE_ENDS = {0: "", 1: "\n", 2: "\r\n", 3: "\r\r\n"}
_RICH_LINE_ENDS = {0: "", 1: "\n"}
# A RichEdit gives a line with its end.
_LINE_END_UNITS = 2


class ClassicText:
    """A classic control's text at the control's own positions. A line that cannot be trusted reads as EMBEDDED."""

    may_track_changes = False

    def __init__(self, window: int, is_rich: bool) -> None:
        self._window = window
        self.is_rich = is_rich

    def has_deletion(self, start: int, end: int) -> bool:
        return False

    def units(self, text: str) -> int:
        return utf16_units(text)

    def caret(self) -> int:
        return self._selected()[1]

    def length(self) -> int:
        if not self.is_rich:
            return self._ask(_WM_GETTEXTLENGTH)
        start = self._line_start(self._ask(_EM_GETLINECOUNT) - 1)
        return start + self._ask(_EM_LINELENGTH, start)

    def between(self, start: int, end: int) -> str:
        if start >= end:
            return ""
        # Wine 8 loses the buffer's size when EM_GETLINE goes to another process, which then crashes.
        data = self._cut_from_start(start, end) if is_wine() else self._cut_from_lines(start, end)
        return data.decode("utf-16-le", "replace")

    def selection(self) -> tuple[int, int] | None:
        start, end = self._selected()
        return (start, end) if start != end else None

    def select(self, start: int, end: int) -> None:
        try:
            send(self._window, _EM_SETSEL, start, end)
        except NoAnswer:
            if start == end:  # A posted message waits for the application, and comes before any key.
                api.PostMessageW(self._window, _EM_SETSEL, start, end)
            raise

    def write(self, text: str) -> None:
        """In the place of the selection, as one step of the control's own undo."""
        buffer = ctypes.create_unicode_buffer(text)
        send(self._window, _EM_REPLACESEL, True, ctypes.addressof(buffer))

    def _cut_from_lines(self, start: int, end: int) -> bytes:
        last_line = self._ask(_EM_GETLINECOUNT) - 1
        first_line = self._ask(_EM_EXLINEFROMCHAR, 0, start) if self.is_rich else self._ask(_EM_LINEFROMCHAR, start)
        first_start = line_start = self._line_start(first_line)
        if not 0 <= first_start <= start:
            return b""  # A key has moved the lines between the calls. Callers check what they read.
        data = b""
        for line in range(first_line, last_line + 1):
            length = self._ask(_EM_LINELENGTH, line_start)
            next_start = self._line_start(line + 1) if line < last_line else line_start + length
            span = max(0, next_start - line_start)
            data += self._line(line, length, span) or _encoded(EMBEDDED * span)
            line_start = next_start
            if line_start >= end:
                break
        return data[2 * (start - first_start) : 2 * (end - first_start)]

    def _line(self, line: int, length: int, span: int) -> bytes | None:
        """A line with its end, in UTF-16. None unless it fills the `span` positions up to the next line exactly."""
        ending = (_RICH_LINE_ENDS if self.is_rich else _EDIT_LINE_ENDS).get(span - length)
        if ending is None or length > LONGEST_LINE_UNITS:
            return None
        if not length:
            return _encoded(ending)
        text = self._line_text(line, length)
        return _encoded(text + ending) if utf16_units(text) == length else None

    def _line_text(self, line: int, length: int) -> str:
        size = length + _LINE_END_UNITS
        buffer = (WORD * (size + 1))(size)  # The message takes the buffer's size from its first word.
        count = self._ask(_EM_GETLINE, line, ctypes.addressof(buffer))
        text = _decoded(bytes(buffer)[: 2 * count]).rstrip("\0\r\n")
        # A RichEdit may count the break that Shift+Enter makes as the line's end.
        return text.removesuffix("\v") if utf16_units(text) > length else text

    def _cut_from_start(self, start: int, end: int) -> bytes:
        """A RichEdit's text is trusted only if it is as long as the control's end position says."""
        buffer = (WORD * (1 + (self._ask(_WM_GETTEXTLENGTH) if self.is_rich else end)))()
        count = self._ask(_WM_GETTEXT, len(buffer), ctypes.addressof(buffer))
        data = bytes(buffer)[: 2 * count]
        if self.is_rich:
            data = _encoded(_decoded(data).replace("\r\n", "\n"))
            if len(data) != 2 * (length := self.length()):
                data = _encoded(EMBEDDED * length)
        return data[2 * start : 2 * end]

    def _line_start(self, line: int) -> int:
        return self._ask(_EM_LINEINDEX, line)

    def _ask(self, message: int, first: int = 0, second: int = 0) -> int:
        """The answer as a signed number. It is -1 for a line that has just gone."""
        return ctypes.c_int32(send(self._window, message, first, second)).value

    def _selected(self) -> tuple[int, int]:
        start, end = DWORD(), DWORD()
        send(self._window, _EM_GETSEL, ctypes.addressof(start), ctypes.addressof(end))
        return start.value, end.value


def _encoded(text: str) -> bytes:
    return text.encode("utf-16-le", "surrogatepass")


def _decoded(data: bytes) -> str:
    return data.decode("utf-16-le", "surrogatepass")
