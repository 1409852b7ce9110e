"""The text of one of Windows' classic controls, Edit and RichEdit, read line by line through messages.

WM_GETTEXT would give all the text before the caret. It also leaves out a RichEdit's marks for tables and equations,
which do take up positions. A line comes with the control's own position and length, to check its text against.
EM_GETTEXTRANGE is not used: it needs memory inside the other process, and Windows copies only for the older messages.
"""

import ctypes
from ctypes.wintypes import DWORD, WORD

from assistant.debug import log
from assistant.desktop.core.text import EMBEDDED, NoAnswer, utf16_units
from assistant.desktop.windows.win32 import api, is_wine, send_message

# A line can only be read from its start, so a longer one is not read. Lines are those on screen, after wrapping.
_LONGEST_LINE_UNITS = 4000
_BYTES_PER_UNIT = 2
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
    """The `Text` of a classic control, at the control's own positions, which count UTF-16 units.

    A line that cannot be trusted reads as EMBEDDED, once for each of its positions. Say a RichEdit gives 10 units for
    a line with an equation that takes up 13 positions. It is not known where the other three are, so the line reads
    as 13 EMBEDDED. The lines after it then keep their true offsets, and can still be edited.
    """

    may_track_changes = False

    def __init__(self, window: int, is_rich: bool) -> None:
        self._window = window
        self.is_rich = is_rich

    def has_deletion(self, start: int, end: int) -> bool:
        return False

    def units(self, text: str) -> int:
        return utf16_units(text)

    def caret(self) -> int:
        _start, end = self._selection_ends()
        return end

    def length(self) -> int:
        if not self.is_rich:
            return self._ask(_WM_GETTEXTLENGTH)
        last_line_start = self._line_start(self._last_line())
        return last_line_start + self._ask(_EM_LINELENGTH, last_line_start)

    def between(self, start: int, end: int) -> str:
        if start >= end:
            return ""
        # Wine 8 loses the buffer's size when EM_GETLINE goes to another process, which then crashes.
        data = self._read_from_start(start, end) if is_wine() else self._read_by_lines(start, end)
        return data.decode("utf-16-le", "replace")

    def selection(self) -> tuple[int, int] | None:
        start, end = self._selection_ends()
        return (start, end) if start != end else None

    def select(self, start: int, end: int) -> None:
        try:
            send_message(self._window, _EM_SETSEL, start, end)
        except NoAnswer:
            if start == end:  # A posted message waits for the application, and comes before any key.
                api.PostMessageW(self._window, _EM_SETSEL, start, end)
            raise

    def write(self, text: str) -> None:
        """Puts the text in the place of the selection, as one step of the control's own undo."""
        buffer = ctypes.create_unicode_buffer(text.replace("\n", "\r") if self.is_rich else text)
        can_be_undone = True
        send_message(self._window, _EM_REPLACESEL, can_be_undone, ctypes.addressof(buffer))

    def _read_by_lines(self, start: int, end: int) -> bytes:
        """Returns the range in UTF-16, from the lines that it touches."""
        last_line = self._last_line()
        first_line = self._line_at(start)
        first_start = self._line_start(first_line)
        if not 0 <= first_start <= start:
            log.debug("The control's lines moved while they were being read")
            return b""  # A key has come between the calls. Callers check what they read.
        data = b""
        line_start = first_start
        for line in range(first_line, last_line + 1):
            length = self._ask(_EM_LINELENGTH, line_start)
            next_start = self._line_start(line + 1) if line < last_line else line_start + length
            span = max(0, next_start - line_start)
            data += self._checked_line(line, length, span) or _encoded(EMBEDDED * span)
            line_start = next_start
            if line_start >= end:
                break
        return _units_between(data, start - first_start, end - first_start)

    def _checked_line(self, line: int, length: int, span: int) -> bytes | None:
        """Returns a line with its end in UTF-16, or None unless it fills the `span` positions up to the next line."""
        line_ends = _RICH_LINE_ENDS if self.is_rich else _EDIT_LINE_ENDS
        ending = line_ends.get(span - length)
        if ending is None or length > _LONGEST_LINE_UNITS:
            return None
        if not length:
            return _encoded(ending)
        text = self._line_text(line, length)
        return _encoded(text + ending) if utf16_units(text) == length else None

    def _line_text(self, line: int, length: int) -> str:
        size = length + _LINE_END_UNITS
        buffer = _utf16_buffer(size)
        buffer[0] = size  # The message takes the buffer's size from its first word.
        count = self._ask(_EM_GETLINE, line, ctypes.addressof(buffer))
        text = _decoded(_units_between(bytes(buffer), 0, count)).rstrip("\0\r\n")
        # A RichEdit may count the break that Shift+Enter makes as the line's end.
        return text.removesuffix("\v") if utf16_units(text) > length else text

    def _read_from_start(self, start: int, end: int) -> bytes:
        """Returns the range in UTF-16, from all the text up to its end.

        A RichEdit is read whole, and is trusted only if its text is as long as its last position says.
        """
        buffer = _utf16_buffer(self._ask(_WM_GETTEXTLENGTH) if self.is_rich else end)
        count = self._ask(_WM_GETTEXT, len(buffer), ctypes.addressof(buffer))
        data = _units_between(bytes(buffer), 0, count)
        if self.is_rich:
            data = _encoded(_decoded(data).replace("\r\n", "\n"))
            length = self.length()
            if len(data) != length * _BYTES_PER_UNIT:
                data = _encoded(EMBEDDED * length)
        return _units_between(data, start, end)

    def _last_line(self) -> int:
        return self._ask(_EM_GETLINECOUNT) - 1

    def _line_at(self, position: int) -> int:
        if self.is_rich:
            return self._ask(_EM_EXLINEFROMCHAR, lparam=position)
        return self._ask(_EM_LINEFROMCHAR, position)

    def _line_start(self, line: int) -> int:
        return self._ask(_EM_LINEINDEX, line)

    def _ask(self, message: int, wparam: int = 0, lparam: int = 0) -> int:
        """Returns the control's answer as a signed number. It is -1 for a line that has just gone."""
        return ctypes.c_int32(send_message(self._window, message, wparam, lparam)).value

    def _selection_ends(self) -> tuple[int, int]:
        start = DWORD()
        end = DWORD()
        send_message(self._window, _EM_GETSEL, ctypes.addressof(start), ctypes.addressof(end))
        return start.value, end.value


def _utf16_buffer(units: int) -> "ctypes.Array[WORD]":
    """Returns room for this many units, and the NUL after them."""
    return (WORD * (units + 1))()


def _units_between(utf16: bytes, start: int, end: int) -> bytes:
    return utf16[start * _BYTES_PER_UNIT : end * _BYTES_PER_UNIT]


def _encoded(text: str) -> bytes:
    return text.encode("utf-16-le", "surrogatepass")


def _decoded(data: bytes) -> str:
    return data.decode("utf-16-le", "surrogatepass")
