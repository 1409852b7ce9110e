"""pynput's hooks. A key that must wait is suppressed, and sent again when its turn comes."""

import contextlib
import ctypes
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from pynput import keyboard, mouse

from assistant.desktop.core.hooked import PROBE_TIMEOUT_S
from assistant.desktop.core.key_queue import Key, KeyQueue
from assistant.desktop.windows import clicks, strokes
from assistant.desktop.windows.clicks import BUTTON_MESSAGES, Click
from assistant.desktop.windows.keys import KeyReader
from assistant.desktop.windows.replay import KeyReplay
from assistant.desktop.windows.strokes import EXTENDED, PACKET, PROBE_TAG, TAG, UNICODE, UP, InputRefused, Stroke
from assistant.desktop.windows.win32 import EXTENDED_STYLE, NEVER_ACTIVE, ROOT, api, focused_window
from assistant.settings.chord import Chord

_RELEASES = (0x0101, 0x0105)
_WHEEL = 0x020A
_ALT_GR_CTRL, _INJECTED = 0x21D, 0x10
# How long Windows waits for a hook: LowLevelHooksTimeout's usual value, and the most that it allows.
_USUAL_TIMEOUT_MS = 300
_LONGEST_TIMEOUT_MS = 1000


class _Typed(NamedTuple):
    """A stroke of the user's, and the window that had the focus then."""

    stroke: Stroke
    window: int | None


class WindowsHook:
    """The low-level hooks for keys and clicks."""

    def __init__(self, ring: Callable[[], None]) -> None:
        self.key_queue: KeyQueue[_Typed | Click] = KeyQueue(self._deliver, ring)
        self.replay = KeyReplay()
        self._has_seen_probe = threading.Event()
        # Whether the user's last press went on without our answer.
        self._is_late = False
        self._ring, self._reader = ring, KeyReader()
        self._keys: Any = None
        self._clicks: Any = None

    def run(self, keys: bool, clicks: bool) -> None:
        if keys and not self._keys:
            self._hook_keys()
        if clicks and not self._clicks:
            self._hook_clicks()
        if self.key_queue.waiting():
            return  # With no hook, a key or a button's release would overtake those that wait.
        if self._keys and not keys:
            _stop(self._keys)
            self._keys = None
        if self._clicks and not clicks:
            _stop(self._clicks)
            self._clicks = None

    def renew(self) -> None:
        if self._keys and not self.key_queue.waiting():
            self._replace_hooks()

    def can_hold_keys(self) -> bool:
        self._has_seen_probe.clear()
        try:
            strokes.probe()
        except InputRefused:
            return False
        if self._has_seen_probe.wait(PROBE_TIMEOUT_S):
            return not self._is_late
        # Windows removes a hook that was slow, and tells nobody.
        self._replace_hooks()
        return False

    def after_taking(self, chord: Chord) -> None:
        if chord.modifiers:
            with contextlib.suppress(InputRefused):  # The edit that follows is dropped for the same reason.
                strokes.mask()

    def press(self, chord: Chord) -> None:
        self.replay.send(strokes.strokes_of(chord), focused_window())

    def _replace_hooks(self) -> None:
        self._hook_keys()
        if self._clicks:
            self._hook_clicks()

    def _hook_keys(self) -> None:
        # A listener that is being stopped may still get a key, which belongs to its successor.
        listener: Any = keyboard.Listener(win32_event_filter=lambda *event: self._on_key(listener, *event))
        old, self._keys = self._keys, listener
        listener.start()
        self._ring()  # Keys may have come while there was no hook.
        if old:
            _stop(old)

    def _hook_clicks(self) -> None:
        listener: Any = mouse.Listener(win32_event_filter=lambda *event: self._on_mouse(listener, *event))
        old, self._clicks = self._clicks, listener
        listener.start()
        if old:
            _stop(old)

    def _on_key(self, listener: Any, message: int, data: Any) -> bool:
        """Returning False only keeps the event from pynput's own callbacks."""
        if data.dwExtraInfo == TAG or listener is not self._keys:
            return False
        if data.dwExtraInfo == PROBE_TAG:
            self._has_seen_probe.set()
            listener.suppress_event()
        up = UP if message in _RELEASES else 0
        if data.scanCode == _ALT_GR_CTRL:
            # Windows adds this Ctrl to each AltGr by itself, also to one that is sent again. A copy would stay down.
            if self.key_queue.is_holding() and not data.flags & _INJECTED:
                listener.suppress_event()
            return False
        if data.vkCode == PACKET:
            stroke = Stroke(0, data.scanCode, UNICODE | up)
        else:
            stroke = Stroke(data.vkCode, data.scanCode & 0xFF, data.flags & EXTENDED | up)
        key: Key[Any] = self._reader.key_of(stroke, self._modifiers())
        key = replace(key, event=_Typed(stroke, focused_window()))
        if not up:
            self._is_late = _has_gone_on(data)
            if self._is_late:  # If it waited as well, it would arrive twice.
                self.key_queue.typed_keys.lose_track()
                self._ring()
                return False
        passes = self.key_queue.admit(key)
        if not up or data.vkCode in strokes.MODIFIERS["Alt"]:  # Alt opens a menu, or ends a switch of windows.
            self._ring()
        if not passes:
            listener.suppress_event()
        return False

    def _modifiers(self) -> set[int]:
        """As the user holds them. The system has not seen those that wait."""
        waiting = {key.code: key.is_press for key in self.key_queue.waiting() if key.is_modifier}
        return {key for key, is_down in (dict.fromkeys(strokes.modifiers_down(), True) | waiting).items() if is_down}

    def _on_mouse(self, listener: Any, message: int, data: Any) -> bool:
        if data.dwExtraInfo == TAG or listener is not self._clicks:
            return False
        passes = message not in BUTTON_MESSAGES or self._admit_click(*BUTTON_MESSAGES[message], data.pt)
        if message in (*BUTTON_MESSAGES, _WHEEL):
            self._ring()
        if not passes:
            listener.suppress_event()
        return False

    def _admit_click(self, button: int, is_press: bool, point: Any) -> bool:
        """Whether a button goes on at once. During an edit it waits, as it would move the caret or the focus."""
        if is_press:
            # A click on the overlay or an on-screen keyboard moves no caret.
            window = api.GetAncestor(api.WindowFromPoint(point), ROOT)
            if api.GetWindowLongW(window, EXTENDED_STYLE) & NEVER_ACTIVE:
                return True
        if self.key_queue.is_holding():
            return self.key_queue.admit(Key(Click(button, is_press, point.x, point.y), button, is_press))
        if is_press:
            self.key_queue.typed_keys.lose_track()
        return True

    def _deliver(self, key: Key[_Typed | Click], passes: bool) -> None:
        if not passes:
            return
        if isinstance(key.event, Click):
            # Unlike a key, it is not kept: later, something else may be at its place.
            with contextlib.suppress(InputRefused):
                clicks.send(key.event)
        else:
            self.replay.send([key.event.stroke], key.event.window)
        self._ring()


def _has_gone_on(press: Any) -> bool:
    """Whether Windows has stopped waiting for the hook. Only then is the key down before the hook has answered."""
    age_ms = ctypes.c_int32(api.GetTickCount() - press.time).value
    return age_ms > _LONGEST_TIMEOUT_MS or (age_ms > _USUAL_TIMEOUT_MS and api.GetAsyncKeyState(press.vkCode) < 0)


def _stop(listener: Any) -> None:
    listener.wait()  # A listener that has not begun would miss the call.
    listener.stop()
