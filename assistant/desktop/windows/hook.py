"""pynput's hooks. A key that must wait is suppressed, and sent again when its turn comes."""

from collections.abc import Callable
from typing import Any

from pynput import keyboard, mouse

from assistant.desktop.gate import Gate, Key
from assistant.desktop.windows import strokes
from assistant.desktop.windows.keys import KeyReader
from assistant.desktop.windows.strokes import EXTENDED, PACKET, TAG, UNICODE, UP, Stroke
from assistant.desktop.windows.win32 import EXTENDED_STYLE, NEVER_ACTIVE, ROOT, api
from assistant.storage.chord import Chord

_RELEASES = (0x0101, 0x0105)
_BUTTON_PRESSES, _BUTTON_RELEASES, _WHEEL = (0x0201, 0x0204, 0x0207), (0x0202, 0x0205, 0x0208), 0x020A
_ALT_GR_CTRL, _INJECTED = 0x21D, 0x10


class WindowsHook:
    def __init__(self, ring: Callable[[], None]) -> None:
        self.gate: Gate[Stroke] = Gate(self._deliver, ring)
        self._ring, self._reader = ring, KeyReader()
        self._keys: Any = None
        self._clicks: Any = None

    def run(self, keys: bool, clicks: bool) -> None:
        if keys and not self._keys:
            self._hook_keys()
        if clicks and not self._clicks:
            self._clicks = mouse.Listener(win32_event_filter=self._on_mouse)
            self._clicks.start()
        if self._keys and not keys:
            _stop(self._keys)
            self._keys = None
        if self._clicks and not clicks:
            _stop(self._clicks)
            self._clicks = None

    def renew(self) -> None:
        if self._keys and not self.gate.waiting():
            self._hook_keys()

    def after_taking(self, chord: Chord) -> None:
        if chord.modifiers:
            strokes.mask()

    def press(self, chord: Chord) -> None:
        strokes.press(chord)

    def _hook_keys(self) -> None:
        # A listener that is being stopped may still get a key, which belongs to its successor.
        listener: Any = keyboard.Listener(win32_event_filter=lambda *event: self._on_key(listener, *event))
        old, self._keys = self._keys, listener
        listener.start()
        self._ring()  # Keys may have come while there was no hook.
        if old:
            _stop(old)

    def _on_key(self, listener: Any, message: int, data: Any) -> bool:
        """Returning False only keeps the event from pynput's own callbacks."""
        if data.dwExtraInfo == TAG or listener is not self._keys:
            return False
        up = UP * (message in _RELEASES)
        if data.scanCode == _ALT_GR_CTRL:
            # Windows adds this Ctrl to each AltGr by itself, also to one that is sent again. A copy would stay down.
            if self.gate.is_holding() and not data.flags & _INJECTED:
                listener.suppress_event()
            return False
        if data.vkCode == PACKET:
            stroke = Stroke(0, data.scanCode, UNICODE | up)
        else:
            stroke = Stroke(data.vkCode, data.scanCode & 0xFF, data.flags & EXTENDED | up)
        passes = self.gate.admit(self._reader.key_of(stroke, self._modifiers()))
        if not up or data.vkCode in strokes.MODIFIERS["Alt"]:  # Alt opens a menu, or ends a switch of windows.
            self._ring()
        if not passes:
            listener.suppress_event()
        return False

    def _modifiers(self) -> set[int]:
        """As the user holds them. The system has not seen those that wait."""
        waiting = {key.code: key.is_press for key in self.gate.waiting() if key.is_modifier}
        return {key for key, is_down in (dict.fromkeys(strokes.modifiers_down(), True) | waiting).items() if is_down}

    def _on_mouse(self, message: int, data: Any) -> bool:
        if message in _BUTTON_PRESSES:
            # A click on the overlay or an on-screen keyboard moves no caret.
            window = api.GetAncestor(api.WindowFromPoint(data.pt), ROOT)
            if not api.GetWindowLongW(window, EXTENDED_STYLE) & NEVER_ACTIVE:
                self.gate.heard.lose_track()
        if message in (*_BUTTON_PRESSES, *_BUTTON_RELEASES, _WHEEL):
            self._ring()
        return False

    def _deliver(self, key: Key[Stroke], passes: bool) -> None:
        if passes:
            strokes.send([key.event])
            self._ring()


def _stop(listener: Any) -> None:
    listener.wait()  # A listener that has not begun would miss the call.
    listener.stop()
