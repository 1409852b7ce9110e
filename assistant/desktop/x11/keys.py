"""Takes the accept keys from the focused window.

Grabs are asynchronous, so that the keyboard goes on working even if this process hangs.
"""

import math
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from Xlib import XK, X

from assistant.desktop.linux.kill_timer import KillTimer
from assistant.desktop.x11.server import Server
from assistant.desktop.x11.strokes import Stroke, Strokes
from assistant.desktop.x11.windows import Windows
from assistant.desktop.x11.xkb import KeyboardState
from assistant.settings.chord import Chord

_MASKS = {"Shift": X.ShiftMask, "Ctrl": X.ControlMask, "Alt": X.Mod1Mask, "Super": X.Mod4Mask}
_LOCKS = (0, X.LockMask, X.Mod2Mask, X.LockMask | X.Mod2Mask)  # Caps Lock and Num Lock
_KEYSYMS = {"Esc": "Escape", "Enter": "Return", "Space": "space", "Backspace": "BackSpace"}
# The top row by its place, so that it also serves layouts where digits need Shift.
_DIGIT_KEYCODES = {digit: 10 + place for place, digit in enumerate("1234567890")}
# Seconds. While a taken key is held, its repeats are dropped, and the keyboard is asked this often if it is up.
HELD_CHECK = 0.01
LONGEST_HOLD = 10.0
# The server's clock has 32 bits. Its timer for a repeat may start a moment before the time that the press is given.
_CLOCK_PERIOD_MS = 2**32
_REPEAT_MARGIN_S = 0.02


def stroke_of(server: Server, chord: Chord) -> Stroke | None:
    """A letter that the layout in use lacks is looked for in the user's other layouts."""
    mask = sum(_MASKS[name] for name in chord.modifiers)
    if chord.key in _DIGIT_KEYCODES:
        return _DIGIT_KEYCODES[chord.key], mask
    name = _KEYSYMS.get(chord.key, chord.key)
    keysym, groups = XK.string_to_keysym(name), [0]
    if len(name) == 1:
        keysym, groups = ord(name.lower()), [server.extensions.state().group, *range(4)]
    found = server.layout.stroke(keysym, [KeyboardState(0, group) for group in groups])
    return (found[0], found[1] | mask) if found else None


class Keys:
    def __init__(self, server: Server, windows: Windows, strokes: Strokes, takes_sent_keys: Callable[[], bool]) -> None:
        """`takes_sent_keys` says whether the focused window heeds keys that are sent to it, as xterm does not."""
        self._takes_sent_keys = takes_sent_keys
        self._server, self._display, self._windows, self._strokes = server, server.display, windows, strokes
        self._kill_timer = KillTimer()
        self._wanted: dict[Chord, float] = {}
        self._held: dict[Chord, float] = {}
        # The server's time of each taken key's last press, in milliseconds.
        self._pressed_at: dict[Chord, int] = {}
        self._window: Any = None
        self._grabs: dict[Stroke, Chord] = {}
        self._caught: deque[Any] = deque()
        server.listeners.append(lambda events: self._caught.extend(e for e in events if e.type == X.KeyPress))

    def take(self, seconds: Mapping[Chord, float]) -> None:
        now = time.monotonic()
        self._wanted = {chord: now + length for chord, length in seconds.items()}
        self.update()

    def deadline(self) -> float:
        """When `update` is due."""
        if self._caught or self._display.pending_events():
            return 0.0
        return time.monotonic() + HELD_CHECK if self._held else min(self._wanted.values(), default=math.inf)

    def update(self) -> None:
        now = time.monotonic()
        self._wanted = {chord: until for chord, until in self._wanted.items() if until > now}
        self._held = {chord: until for chord, until in self._held.items() if until > now and self._is_down(chord)}
        # A grab on the root window would make the application lose its focus.
        window = self._windows.current.focus if self._windows.current else None
        chords = (*self._wanted, *self._held) if window else ()
        grabs = {stroke: chord for chord in chords if (stroke := stroke_of(self._server, chord))}
        kept = self._grabs.keys() & grabs.keys() if window and self._window == window else set()
        for lock in _LOCKS:
            for keycode, mask in self._grabs.keys() - kept:
                self._window.ungrab_key(keycode, mask | lock)
            for keycode, mask in grabs.keys() - kept:
                window.grab_key(keycode, mask | lock, False, X.GrabModeAsync, X.GrabModeAsync)  # type: ignore[union-attr]
        self._window, self._grabs = window, grabs
        self._display.flush()
        self.promise()

    def promise(self, working: float = 0.0) -> None:
        """To let go of each key in its time, or once a job that may take that long is done."""
        due = min([*self._wanted.values(), *self._held.values()], default=math.inf)
        self._kill_timer.promise(max(due - time.monotonic(), working))

    def presses(self) -> Iterator[Chord]:
        """Yields each taken key. Until the caller comes back, later keys wait here and not in the field."""
        while self._caught:
            others = []
            while self._caught:
                event = self._caught.popleft()
                chord = self._grabs.get((event.detail, event.state & sum(_MASKS.values())))
                if chord is None:
                    others.append((event.detail, event.state))
                elif not self._is_repeat(chord, event.time):
                    self._pressed_at[chord] = event.time
                    self._held[chord] = time.monotonic() + LONGEST_HOLD
                    if event.state & X.Mod1Mask:  # Or the application sees Alt tapped alone, and opens its menu.
                        self._strokes.send(self._window, self._strokes.named("Control_L", 1, X.Mod1Mask))
                    yield chord
                if not self._caught:
                    self._server.pump()
            # For as long as a taken key is down, X sends us every key. This ends that, and passes the others on.
            self._pass_on(others)
            self._server.pump()

    def give_back(self, chord: Chord) -> None:
        self._held.pop(chord, None)
        until = self._wanted.pop(chord, None)
        self.update()
        if stroke := stroke_of(self._server, chord):
            self._pass_on([stroke])
        if until:
            self._wanted[chord] = until

    def close(self) -> None:
        """Keys that were caught and never dealt with go to the application."""
        self._held.clear()
        self.take({})
        self._server.pump()
        self._pass_on([(event.detail, event.state) for event in self._caught])

    def _pass_on(self, strokes: Sequence[Stroke]) -> None:
        window = self._windows.current
        self._strokes.pass_on(strokes, window.focus if window and self._takes_sent_keys() else None)

    def _is_repeat(self, chord: Chord, time_ms: int) -> bool:
        """A key may come up and go down again unseen, during an edit. That is sooner than it could start to repeat."""
        if chord not in self._held:
            return False
        since_press = (time_ms - self._pressed_at[chord]) % _CLOCK_PERIOD_MS / 1000
        return since_press >= self._server.extensions.repeat_delay() - _REPEAT_MARGIN_S

    def _is_down(self, chord: Chord) -> bool:
        keycode, _ = stroke_of(self._server, chord) or (0, 0)
        return bool(self._display.query_keymap()[keycode // 8] >> keycode % 8 & 1)
