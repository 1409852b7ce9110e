"""A stand-in for user32 and pynput on Windows, with the behaviour that Microsoft documents. It has no threads."""

import bisect
import ctypes
import functools
import itertools
import re
from types import SimpleNamespace

from tests.desktop.fakes.field import Field

KEY_DOWN = 0x100
KEY_UP = 0x101
BUTTON_DOWN = 0x201
BUTTON_UP = 0x202
PACKET = 0xE7
INPUT_KEYBOARD = 1
KEYEVENTF_KEYUP = 2
KEYEVENTF_UNICODE = 4
MOUSEEVENTF_LEFTDOWN = 2
MOUSEEVENTF_LEFTUP = 4
GWL_STYLE = -16
ES_MULTILINE = 4
HOOK_TIMEOUT_MS = 300
# The marks of a table's row and of an equation, which take up positions and are left out of any text but GT_RAWTEXT.
STRUCTURE = "\ufff9\ufffb\ufdd0\ufdee\ufdef"


class Control(Field):
    """An Edit or a RichEdit control, whose lines wrap after 60 letters. `given` has each text that it handed out."""

    def __init__(self, text="", kind="Edit"):
        super().__init__(multi_line=True)
        self.kind = kind
        self.given = []
        self.on_select = lambda: None
        self.write(text)

    def select(self, start, end):
        super().select(start, end)
        if start != end:
            self.on_select()

    def answer(self, message, first, second):
        """Returns the control's answer to a message with these two parameters."""
        match message:
            case 0x0D:  # WM_GETTEXT
                return self._give(self._whole()[: first - 1], second)
            case 0x0E:  # WM_GETTEXTLENGTH
                return len(self._whole())
            case 0xB0:  # EM_GETSEL
                for address, place in zip((first, second), self.selection, strict=True):
                    ctypes.c_uint32.from_address(address).value = place
            case 0xB1:  # EM_SETSEL
                self.select(first, second)
            case 0xC2:  # EM_REPLACESEL
                self.write(ctypes.wstring_at(second))
            case _:
                return self._answer_about_lines(message, first, second)
        return 0

    def _answer_about_lines(self, message, first, second):
        lines, starts = _wrapped(self.text)

        def line_at(position):
            return bisect.bisect_right(starts, position) - 1

        match message:
            case 0xBA:  # EM_GETLINECOUNT
                return len(lines)
            case 0xBB:  # EM_LINEINDEX
                return starts[first] if first < len(lines) else -1
            case 0xC1:  # EM_LINELENGTH
                return len(lines[line_at(first)].rstrip("\r\n"))
            case 0xC4:  # EM_GETLINE, which includes the line's end only in a RichEdit.
                text = lines[first].rstrip("\r\n") if self.kind == "Edit" else _visible(lines[first])
                return self._give(text[: ctypes.c_uint16.from_address(second).value], second)
            case 0xC9:  # EM_LINEFROMCHAR
                return line_at(first)
            case 0x436:  # EM_EXLINEFROMCHAR
                return line_at(second)
        return 0

    def _whole(self):
        return self.text if self.kind == "Edit" else _visible(self.text).replace("\r", "\r\n")

    def _give(self, text, address):
        self.given.append(text)
        ctypes.memmove(address, text.encode("utf-16-le"), 2 * len(text))
        return len(text)


@functools.lru_cache(maxsize=1)
def _wrapped(text):
    """Returns the lines, each with its end, and where they start."""
    lines = re.findall(r"[^\r\n]{0,60}(?:\r\n?|)", text)
    lines = lines if text[-1:] in "\r\n" else lines[:-1]
    return lines, [0, *itertools.accumulate(map(len, lines[:-1]))]


def _visible(text):
    return "".join(letter for letter in text if letter not in STRUCTURE)


class Suppressed(Exception):
    """The stand-in for pynput's SuppressException."""


class Windows:
    """A desktop of two controls, with the handles 1 and 2. The pointer's x tells which one it is over."""

    def __init__(self):
        self.controls = {1: Control(), 2: Control()}
        self.focus = 1
        self.pointer = 1
        self.hooks = []
        # The windows that run as administrator.
        self.elevated = set()
        # Whether another thread has blocked the input.
        self.is_blocked = False
        self.down = set()
        # Each key that arrived and was no letter.
        self.other_keys = []
        self.clock_ms = 1000

    def drop_hooks(self):
        """Removes the hooks and tells nobody, as Windows does after a time-out."""
        self.hooks.clear()

    def type(self, text):
        for letter in text:
            for message in (KEY_DOWN, KEY_UP):
                self.key(message, ord(letter.upper()))

    def click(self, window):
        self.pointer = window
        for message in (BUTTON_DOWN, BUTTON_UP):
            self._button(message, None)

    def key(self, message, key, scan=0, tag=None, delay_ms=0):
        """A hook that takes longer than the time-out runs to its end, but the key has gone on without its answer."""
        data = SimpleNamespace(vkCode=key, scanCode=scan, flags=0, time=self.clock_ms, dwExtraInfo=tag)
        self.clock_ms += delay_ms
        if delay_ms > HOOK_TIMEOUT_MS:
            self._act(message, key, scan)
        if self._passes("keyboard", message, data) and delay_ms <= HOOK_TIMEOUT_MS:
            self._act(message, key, scan)

    def _act(self, message, key, scan):
        if message == KEY_UP:
            self.down.discard(key)
            return
        self.down.add(key)
        if key == PACKET or chr(key) in "\t ABCDEFGHIJKLMNOPQRSTUVWXYZ":
            self.controls[self.focus].write(chr(scan) if key == PACKET else chr(key).lower())
        else:
            self.other_keys.append(key)

    def _button(self, message, tag):
        data = SimpleNamespace(pt=SimpleNamespace(x=self.pointer, y=0), mouseData=0, dwExtraInfo=tag)
        if self._passes("mouse", message, data) and message == BUTTON_DOWN:
            self.focus = self.pointer

    def _passes(self, kind, message, data):
        try:
            for hook in reversed([hook for hook in self.hooks if hook.kind == kind]):
                hook.filter(message, data)
        except Suppressed:
            return False
        return True

    def _send_input(self, count, inputs, size):
        if self.is_blocked:
            return 0
        if self.focus in self.elevated:
            return count  # Neither the result nor the last error tells of UIPI.
        for each in inputs:
            if each.kind == INPUT_KEYBOARD:
                key = each.input
                message = KEY_UP if key.flags & KEYEVENTF_KEYUP else KEY_DOWN
                self.key(message, PACKET if key.flags & KEYEVENTF_UNICODE else key.key, key.scan, key.tag)
            elif message := {MOUSEEVENTF_LEFTDOWN: BUTTON_DOWN, MOUSEEVENTF_LEFTUP: BUTTON_UP}.get(each.input.flags):
                self._button(message, each.input.tag)
        return count

    def _send_message(self, window, message, first, second, flags, timeout, result):
        result.value = self.controls[window].answer(message, first, second)
        return 1

    def _thread_info(self, thread, info):
        info.active = self.focus
        info.focus = self.focus

    def _class_name(self, window, buffer, size):
        buffer.value = self.controls[window].kind if window else ""

    def _translate(self, key, scan, state, buffer, *_):
        buffer.value = chr(key).lower()
        return 1

    def _get_pointer(self, point):
        point.x = self.pointer
        return 1

    def _set_pointer(self, x, y):
        self.pointer = x
        return 1

    def functions(self):
        """Returns the fakes for assistant.desktop.windows.win32.api."""
        silent = "GetKeyboardLayout GetKeyState GetParent GetSystemMetrics GetWindow GetWindowRect"
        silent += " GetWindowThreadProcessId MapVirtualKeyExW PostMessageW SetProcessDpiAwarenessContext"
        return dict.fromkeys(silent.split(), lambda *_: 0) | {
            "GetAncestor": lambda window, kind: window,
            "GetAsyncKeyState": lambda key: -0x8000 if key in self.down else 0,
            "GetCursorPos": self._get_pointer,
            "GetForegroundWindow": lambda: self.focus,
            "GetGUIThreadInfo": self._thread_info,
            "GetTickCount": lambda: self.clock_ms,
            "GetWindowLongW": lambda window, index: ES_MULTILINE if index == GWL_STYLE else 0,
            "RealGetWindowClassW": self._class_name,
            "SendInput": self._send_input,
            "SendMessageTimeoutW": self._send_message,
            "SetCursorPos": self._set_pointer,
            "ToUnicodeEx": self._translate,
            "WindowFromPoint": lambda point: point.x,
        }


def pynput(current):
    """Returns the fake module. `current` gives the Windows of the test that is running."""

    class Listener:
        """A low-level hook, with no thread."""

        def __init__(self, kind, win32_event_filter):
            self.kind = kind
            self.filter = win32_event_filter
            self._hooks = current().hooks

        def start(self):
            self._hooks.append(self)

        def wait(self):
            pass

        def stop(self):
            self._hooks[:] = [hook for hook in self._hooks if hook is not self]

        def suppress_event(self):
            raise Suppressed

    return SimpleNamespace(
        keyboard=SimpleNamespace(Listener=functools.partial(Listener, "keyboard")),
        mouse=SimpleNamespace(Listener=functools.partial(Listener, "mouse")),
    )
