"""Takes the accept keys from the focused window. No other key is heard.

Grabs are asynchronous, so that the keyboard goes on working even if this process hangs.
"""

import math
import os
import time
from collections.abc import Iterator, Mapping
from typing import Any

from Xlib import XK, X
from Xlib.display import Display
from Xlib.error import DisplayError
from Xlib.ext import xtest

from assistant.errors import UserError
from assistant.storage.chord import Chord

_MASKS = {"Shift": X.ShiftMask, "Ctrl": X.ControlMask, "Alt": X.Mod1Mask, "Super": X.Mod4Mask}
_LOCKS = (0, X.LockMask, X.Mod2Mask, X.LockMask | X.Mod2Mask)  # Caps Lock and Num Lock
_KEYSYMS = {"Esc": "Escape", "Enter": "Return", "Space": "space", "Backspace": "BackSpace"}
# The top row by its place, so that it also serves layouts where digits need Shift.
_DIGIT_KEYCODES = {digit: 10 + place for place, digit in enumerate("1234567890")}
# Seconds. While a taken key is held, its repeats are dropped, and the keyboard is asked this often if it is up.
HELD_CHECK = 0.01
LONGEST_HOLD = 10.0

_Grab = tuple[int, int]  # keycode and modifier mask


def open_display() -> Any:
    try:
        return Display()
    except (DisplayError, OSError):
        name = os.environ.get("DISPLAY")
        raise UserError(f"The display {name} cannot be opened. Start the tray from your desktop session.") from None


class Keys:
    def __init__(self) -> None:
        self._display = open_display()
        # A window may vanish, or another program may hold the same chord. Then the key is simply not ours.
        self._display.set_error_handler(lambda *_: None)
        self._wanted: dict[Chord, float] = {}
        self._held: dict[Chord, float] = {}
        self._window: Any = None
        self._grabs: dict[_Grab, Chord] = {}

    def fileno(self) -> int:
        return int(self._display.fileno())

    def take(self, seconds: Mapping[Chord, float]) -> None:
        now = time.monotonic()
        self._wanted = {chord: now + length for chord, length in seconds.items()}
        self.update()

    def deadline(self) -> float:
        """When `update` is due."""
        if self._display.pending_events():
            return 0.0
        return time.monotonic() + HELD_CHECK if self._held else min(self._wanted.values(), default=math.inf)

    def update(self) -> None:
        now = time.monotonic()
        self._wanted = {chord: until for chord, until in self._wanted.items() if until > now}
        self._held = {c: until for c, until in self._held.items() if until > now and self._is_down(self._keycode(c))}
        grabs = {(self._keycode(c), self._mask(c)): c for c in (*self._wanted, *self._held) if self._keycode(c)}
        # A grab on the root window would make the application lose its focus.
        focus = self._display.get_input_focus().focus if grabs else None
        window = None if isinstance(focus, int) else focus
        grabs = grabs if window else {}
        kept = self._grabs.keys() & grabs.keys() if window and self._window and window.id == self._window.id else set()
        for lock in _LOCKS:
            for keycode, mask in self._grabs.keys() - kept:
                self._window.ungrab_key(keycode, mask | lock)
            for keycode, mask in grabs.keys() - kept:
                window.grab_key(keycode, mask | lock, False, X.GrabModeAsync, X.GrabModeAsync)  # type: ignore[union-attr]
        self._window, self._grabs = window, grabs
        self._display.flush()

    def presses(self) -> Iterator[Chord]:
        """Yields each taken key. Until the caller comes back, later keys wait here and not in the field."""
        caught: list[int] = []
        grabbed = False
        while True:
            while self._display.pending_events():
                event = self._display.next_event()
                if event.type == X.MappingNotify:
                    self._display.refresh_keyboard_mapping(event)
                elif event.type == X.KeyPress:
                    grabbed = True
                    chord = self._grabs.get((event.detail, event.state & sum(_MASKS.values())))
                    if chord is None:
                        caught.append(event.detail)
                    elif chord not in self._held:
                        self._held[chord] = time.monotonic() + LONGEST_HOLD
                        yield chord
            if not grabbed:
                break
            # For as long as a taken key is down, X sends us every key. This ends that.
            self._display.ungrab_keyboard(X.CurrentTime)
            self._display.sync()
            grabbed = False
        for keycode in caught:
            self._press_again(keycode)

    def give_back(self, chord: Chord) -> None:
        self._held.pop(chord, None)
        until = self._wanted.pop(chord, None)
        self.update()
        # With a modifier let go, the key would come out as something that the user never pressed.
        state = self._display.screen().root.query_pointer().mask
        if state & sum(_MASKS.values()) == self._mask(chord):
            self._press_again(self._keycode(chord))
        if until:
            self._wanted[chord] = until

    def _press_again(self, keycode: int) -> None:
        is_modifier = any(keycode in keycodes for keycodes in self._display.get_modifier_mapping())
        if not is_modifier:  # A modifier has already taken effect in the server.
            # X drops a press of a key that is still down, so it is released first.
            for kind in (X.KeyRelease, X.KeyPress, X.KeyRelease):
                xtest.fake_input(self._display, kind, keycode)
            self._display.sync()

    def _is_down(self, keycode: int) -> bool:
        return bool(self._display.query_keymap()[keycode // 8] >> keycode % 8 & 1)

    def _keycode(self, chord: Chord) -> int:
        if chord.key in _DIGIT_KEYCODES:
            return _DIGIT_KEYCODES[chord.key]
        name = _KEYSYMS.get(chord.key, chord.key)
        return int(self._display.keysym_to_keycode(ord(name.lower()) if len(name) == 1 else XK.string_to_keysym(name)))

    @staticmethod
    def _mask(chord: Chord) -> int:
        return sum(_MASKS[name] for name in chord.modifiers)
