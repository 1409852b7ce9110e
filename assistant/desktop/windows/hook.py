"""Windows' low-level hooks for the keyboard and the mouse, which pynput installs and runs."""

import ctypes
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from pynput import keyboard, mouse

from assistant.debug import log
from assistant.desktop.core.hooked.hook import PROBE_TIMEOUT_S
from assistant.desktop.core.key_queue import KeyQueue
from assistant.desktop.core.pressed_keys import Key
from assistant.desktop.windows import clicks, strokes
from assistant.desktop.windows.clicks import ACTION_BY_MESSAGE, ButtonAction, Click
from assistant.desktop.windows.keys import WindowsKeyReader
from assistant.desktop.windows.replay import KeyReplay
from assistant.desktop.windows.strokes import (
    KEYEVENTF_EXTENDEDKEY,
    OWN_EVENT_TAG,
    PROBE_TAG,
    InputRefused,
    WindowsStroke,
)
from assistant.desktop.windows.virtual_keys import KEYS_BY_MODIFIER, VK_PACKET
from assistant.desktop.windows.win32 import GA_ROOT, GWL_EXSTYLE, WS_EX_NOACTIVATE, api, focused_window
from assistant.settings.chord import Chord

_WM_KEYUP = 0x0101
_WM_SYSKEYUP = 0x0105
_WM_MOUSEWHEEL = 0x020A
_LLKHF_EXTENDED = 0x01
_LLKHF_INJECTED = 0x10
# The scan code of the Ctrl that Windows adds to each AltGr.
_ALT_GR_CTRL_SCAN_CODE = 0x21D
# How long Windows waits for a hook: LowLevelHooksTimeout's usual value, and the most that it allows.
_USUAL_TIMEOUT_MS = 300
_LONGEST_TIMEOUT_MS = 1000


class _UserStroke(NamedTuple):
    """A stroke of the user's, and the window that had the focus then."""

    stroke: WindowsStroke
    window: int | None


class WindowsHook:
    """Windows' `Hook`: it offers each key and click to the key queue.

    Windows calls each hook in a thread of pynput's, before any application sees the event. A key that must wait is
    suppressed there. When its turn comes, `replay` sends a copy, whose tag lets it pass the hook.

    Windows passes over a hook that is slow to answer, and removes it without a word. Keys would then flow during an
    edit, and type over its selection. So `can_hold_keys` proves the hook before each edit.
    """

    def __init__(self, wake: Callable[[], None]) -> None:
        """`wake` wakes the main thread, after each event that may have changed a field."""
        self.key_queue: KeyQueue[_UserStroke | Click] = KeyQueue(self._deliver, wake)
        self.replay = KeyReplay()
        self._wake = wake
        self._reader = WindowsKeyReader()
        self._has_seen_probe = threading.Event()
        # Whether the user's last press went on without our answer.
        self._is_late = False
        self._key_listener: Any = None
        self._mouse_listener: Any = None

    def run(self, keys: bool, clicks: bool) -> None:
        """Installs or removes each of the two hooks."""
        if keys and not self._key_listener:
            self._hook_keys()
        if clicks and not self._mouse_listener:
            self._hook_mouse()
        if self.key_queue.waiting():
            return  # With no hook, a key or a button's release would overtake those that wait.
        if self._key_listener and not keys:
            _stop(self._key_listener)
            self._key_listener = None
        if self._mouse_listener and not clicks:
            _stop(self._mouse_listener)
            self._mouse_listener = None

    def renew(self) -> None:
        """Installs the hooks afresh, in case Windows has removed them."""
        if self._key_listener and not self.key_queue.waiting():
            self._replace_hooks()

    def can_hold_keys(self) -> bool:
        """Sends a tagged key, and returns whether the hook saw it and is keeping up. One that did not is replaced."""
        self._has_seen_probe.clear()
        try:
            strokes.probe()
        except InputRefused:
            log.debug("Keys cannot be held, since they could not be sent on")
            return False
        if not self._has_seen_probe.wait(PROBE_TIMEOUT_S):
            log.debug("The hook did not see the probe, and is installed again")
            self._replace_hooks()
            return False
        if self._is_late:
            log.debug("Keys cannot be held: the hook was late for the last one")
            return False
        return True

    def after_taking(self, chord: Chord) -> None:
        """Keeps the application from seeing the chord's modifier as tapped alone."""
        if chord.modifiers:
            try:
                strokes.mask_lone_modifier()
            except InputRefused:  # The edit that follows is dropped for the same reason.
                log.debug("A lone modifier could not be masked")

    def press(self, chord: Chord) -> None:
        """Sends the application a chord, which the hook lets pass."""
        self.replay.send(strokes.strokes_of(chord), focused_window())

    def _replace_hooks(self) -> None:
        self._hook_keys()
        if self._mouse_listener:
            self._hook_mouse()

    def _hook_keys(self) -> None:
        old_listener = self._key_listener
        listener = _new_listener(keyboard.Listener, self._key_passes)
        self._key_listener = listener
        listener.start()
        self._wake()  # Keys may have come while there was no hook.
        if old_listener:
            _stop(old_listener)

    def _hook_mouse(self) -> None:
        old_listener = self._mouse_listener
        listener = _new_listener(mouse.Listener, self._mouse_event_passes)
        self._mouse_listener = listener
        listener.start()
        if old_listener:
            _stop(old_listener)

    def _key_passes(self, listener: Any, message: int, event: Any) -> bool:
        """Returns whether a key goes on at once. `event` is a KBDLLHOOKSTRUCT."""
        # A listener that is being stopped may still get a key, which belongs to its successor.
        if event.dwExtraInfo == OWN_EVENT_TAG or listener is not self._key_listener:
            return True
        if event.dwExtraInfo == PROBE_TAG:
            self._has_seen_probe.set()
            return False
        if event.scanCode == _ALT_GR_CTRL_SCAN_CODE:
            # Windows adds this Ctrl to each AltGr by itself, also to one that is sent again. A copy would stay down,
            # so while keys wait, the user's is dropped.
            return not self.key_queue.is_holding() or bool(event.flags & _LLKHF_INJECTED)
        return self._admit_key(message, event)

    def _admit_key(self, message: int, event: Any) -> bool:
        stroke = _stroke_of(message, event)
        key: Key[Any] = self._reader.key_of(stroke, self._modifiers_held())
        key = replace(key, event=_UserStroke(stroke, focused_window()))
        if stroke.is_press:
            self._is_late = _has_gone_on(event)
            if self._is_late:  # If it waited as well, it would arrive twice.
                self.key_queue.typed_keys.lose_track()
                self._wake()
                return True
        passes = self.key_queue.admit(key)
        # Alt's release opens a menu, or ends a switch of windows.
        if stroke.is_press or event.vkCode in KEYS_BY_MODIFIER["Alt"]:
            self._wake()
        return passes

    def _modifiers_held(self) -> set[int]:
        """Returns the modifier keys as the user holds them. The system has not seen the strokes that wait."""
        waiting = [key for key in self.key_queue.waiting() if key.is_modifier]
        held = strokes.modifiers_down()
        for key in waiting:
            if key.is_press:
                held.add(key.code)
            else:
                held.discard(key.code)
        return held

    def _mouse_event_passes(self, listener: Any, message: int, event: Any) -> bool:
        """Returns whether a mouse event goes on at once. `event` is an MSLLHOOKSTRUCT."""
        if event.dwExtraInfo == OWN_EVENT_TAG or listener is not self._mouse_listener:
            return True
        if action := ACTION_BY_MESSAGE.get(message):
            passes = self._admit_click(action, event.pt)
            self._wake()
            return passes
        if message == _WM_MOUSEWHEEL:
            self._wake()
        return True

    def _admit_click(self, action: ButtonAction, point: Any) -> bool:
        """Whether a button goes on at once. During an edit it waits, as it would move the caret or the focus."""
        if action.is_press and _takes_no_focus(point):
            return True
        if self.key_queue.is_holding():
            return self.key_queue.admit(Key(Click(action, point.x, point.y), action.button, action.is_press))
        if action.is_press:
            self.key_queue.typed_keys.lose_track()
        return True

    def _deliver(self, key: Key[_UserStroke | Click], passes: bool) -> None:
        if not passes:
            return
        if isinstance(key.event, Click):
            try:
                clicks.send(key.event)
            except InputRefused:  # Unlike a key, it is not kept: later, something else may be at its place.
                log.debug("Dropped a click that Windows would not take")
        else:
            self.replay.send([key.event.stroke], key.event.window)
        self._wake()


def _new_listener(listener_class: Any, passes: Callable[[Any, int, Any], bool]) -> Any:
    """Returns a pynput listener that suppresses each event for which `passes` gives False."""

    def filter_event(message: int, event: Any) -> bool:
        if not passes(listener, message, event):
            listener.suppress_event()  # It raises an exception, which pynput catches.
        return False  # This only keeps the event from pynput's own callbacks.

    listener = listener_class(win32_event_filter=filter_event)
    return listener


def _stop(listener: Any) -> None:
    listener.wait()  # A listener that has not begun would miss the call.
    listener.stop()


def _stroke_of(message: int, event: Any) -> WindowsStroke:
    """Returns the stroke that would make the hook's event again."""
    if event.vkCode == VK_PACKET:
        press = WindowsStroke.of_unicode(event.scanCode)
    else:
        flags = KEYEVENTF_EXTENDEDKEY if event.flags & _LLKHF_EXTENDED else 0
        press = WindowsStroke(event.vkCode, event.scanCode & 0xFF, flags)
    return press.released() if message in (_WM_KEYUP, _WM_SYSKEYUP) else press


def _has_gone_on(press: Any) -> bool:
    """Whether Windows has stopped waiting for the hook. Only then is the key down before the hook has answered."""
    age_ms = ctypes.c_int32(api.GetTickCount() - press.time).value  # The clock has 32 bits, and wraps around.
    if age_ms > _LONGEST_TIMEOUT_MS:
        return True
    return age_ms > _USUAL_TIMEOUT_MS and strokes.is_down(press.vkCode)


def _takes_no_focus(point: Any) -> bool:
    """Whether the window there is one like the overlay or an on-screen keyboard, where a click moves no caret."""
    window = api.GetAncestor(api.WindowFromPoint(point), GA_ROOT)
    return bool(api.GetWindowLongW(window, GWL_EXSTYLE) & WS_EX_NOACTIVATE)
