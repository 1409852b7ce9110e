"""Takes the assistant's shortcuts from the focused window on X11, with passive grabs."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from Xlib import XK, X

from assistant.desktop.linux.kill_timer import KillTimer
from assistant.desktop.x11.connection import XConnection
from assistant.desktop.x11.focused_window import X11WindowTracker
from assistant.desktop.x11.key_sender import NO_KEYCODE, KeySender
from assistant.desktop.x11.layout import ALT_MASK, NUM_LOCK_MASK, SUPER_MASK, X11Stroke
from assistant.desktop.x11.xkb import KeyboardState
from assistant.settings.chord import Chord

_MASK_BY_MODIFIER = {"Shift": X.ShiftMask, "Ctrl": X.ControlMask, "Alt": ALT_MASK, "Super": SUPER_MASK}
_CHORD_MODIFIERS_MASK = sum(_MASK_BY_MODIFIER.values())
# A grab matches the modifiers exactly, so each key is grabbed under every state of Caps Lock and Num Lock.
_LOCK_STATES = (0, X.LockMask, NUM_LOCK_MASK, X.LockMask | NUM_LOCK_MASK)
_KEYSYM_NAMES = {"Esc": "Escape", "Enter": "Return", "Space": "space", "Backspace": "BackSpace"}
# Digits go by their place in the top row, so that they also serve in layouts where they need Shift.
_DIGIT_KEYCODES = {digit: keycode for keycode, digit in enumerate("1234567890", start=10)}
_ALL_GROUPS = range(4)
# While a taken key is held, the keyboard is asked this often whether it has come up, and for this long at most.
_RELEASE_POLL_S = 0.01
_LONGEST_KEY_DOWN_S = 10.0
# The server's clock has 32 bits.
_CLOCK_PERIOD_MS = 2**32
# The server's timer for a repeat may start a moment before the time that it gives the press.
_REPEAT_MARGIN_S = 0.02


def stroke_of(connection: XConnection, chord: Chord) -> X11Stroke | None:
    """Returns the stroke that makes the chord. A letter that the layout in use lacks is sought in the user's others."""
    modifiers = sum(_MASK_BY_MODIFIER[name] for name in chord.modifiers)
    if chord.key in _DIGIT_KEYCODES:
        return X11Stroke(_DIGIT_KEYCODES[chord.key], modifiers)
    if len(chord.key) == 1:
        keysym = ord(chord.key.lower())
        groups = [connection.extensions.state().group, *_ALL_GROUPS]
    else:
        keysym = XK.string_to_keysym(_KEYSYM_NAMES.get(chord.key, chord.key))
        groups = [0]
    found = connection.layout.stroke(keysym, [KeyboardState(modifiers=0, group=group) for group in groups])
    return X11Stroke(found.keycode, found.modifiers | modifiers) if found else None


class KeyGrabs:
    """The passive grabs (XGrabKey) by which a taken key comes to us and not to the application.

    A passive grab does nothing until its key is pressed. It then becomes an active grab of the whole keyboard, which
    lasts until that key comes up. So we also get the keys of a fast typist who rolls on, and must pass those on. With
    Tab taken:

        Tab down     the server sends it to us, and `presses` yields it
        `a` down     Tab is still down, so the server sends this to us too, and it waits in `_caught`
                     `presses` resumes: it ends the active grab, and replays `a` to the application
        Tab repeats  Tab stays grabbed until it is seen to be up, and its repeats are dropped

    The grabs are asynchronous, so all other keys go on working even if this process hangs. Each grab has an end, and
    a `KillTimer` ends the process if it fails to let go by then.
    """

    def __init__(
        self,
        connection: XConnection,
        windows: X11WindowTracker,
        sender: KeySender,
        takes_sent_keys: Callable[[], bool],
    ) -> None:
        """`takes_sent_keys` says whether the focused window heeds keys from XSendEvent, as xterm does not."""
        self._connection = connection
        self._display = connection.display
        self._windows = windows
        self._sender = sender
        self._takes_sent_keys = takes_sent_keys
        self._kill_timer = KillTimer()
        # The chords that the tray wants, and those that were taken and are still down, each with the end of its grab.
        self._wanted_until: dict[Chord, float] = {}
        self._down_until: dict[Chord, float] = {}
        # When each taken key was last pressed, by the server's clock.
        self._pressed_at_ms: dict[Chord, int] = {}
        self._grab_window: Any = None
        self._grabs: dict[X11Stroke, Chord] = {}
        # The KeyPress events that have come to us, and are yet to be dealt with.
        self._caught: deque[Any] = deque()
        connection.event_handlers.append(self._catch_presses)

    def take(self, seconds: Mapping[Chord, float]) -> None:
        """Grabs these chords and no others, each for its time."""
        now = time.monotonic()
        self._wanted_until = {chord: now + duration_s for chord, duration_s in seconds.items()}
        self.update()

    def deadline(self) -> float:
        """Returns when `presses` or `update` is next due, by `time.monotonic`."""
        if self._caught or self._display.pending_events():
            return 0.0
        if self._down_until:
            return time.monotonic() + _RELEASE_POLL_S
        return min(self._wanted_until.values(), default=math.inf)

    def update(self) -> None:
        """Ends the grabs whose time is up or whose key has come up, and moves the others to the focused window."""
        now = time.monotonic()
        self._wanted_until = {chord: end for chord, end in self._wanted_until.items() if end > now}
        self._down_until = {chord: end for chord, end in self._down_until.items() if end > now and self._is_down(chord)}
        # A grab on the root window would make the application lose its focus.
        window = self._focused_window()
        grabs = self._needed_grabs() if window else {}
        self._replace_grabs(window, grabs)
        self._display.flush()
        self.arm_kill_timer()

    def arm_kill_timer(self, busy_for_s: float = 0.0) -> None:
        """Sets the timer to the end of the first grab, or of a job that may take `busy_for_s` if that is later."""
        first_end = min([*self._wanted_until.values(), *self._down_until.values()], default=math.inf)
        self._kill_timer.arm(max(first_end - time.monotonic(), busy_for_s))

    def presses(self) -> Iterator[Chord]:
        """Yields each taken key. Until the caller comes back, later keys wait here and do not reach the field."""
        while self._caught:
            other_keys = []
            while self._caught:
                event = self._caught.popleft()
                chord = self._grabs.get(X11Stroke(event.detail, event.state & _CHORD_MODIFIERS_MASK))
                if chord is None:
                    other_keys.append(X11Stroke(event.detail, event.state))
                elif not self._is_repeat(chord, event.time):
                    self._note_taken(chord, event)
                    yield chord
                if not self._caught:
                    self._connection.dispatch_events()
            self._ungrab_and_replay(other_keys)
            self._connection.dispatch_events()

    def give_back(self, chord: Chord) -> None:
        """Sends a taken key on to the application. Its grab is lifted until the next `update`, or we would get it."""
        self._down_until.pop(chord, None)
        wanted_until = self._wanted_until.pop(chord, None)
        self.update()
        if stroke := stroke_of(self._connection, chord):
            self._ungrab_and_replay([stroke])
        if wanted_until:
            self._wanted_until[chord] = wanted_until

    def close(self) -> None:
        """Ends all grabs. Keys that were caught and never dealt with go to the application."""
        self._down_until.clear()
        self.take({})
        self._connection.dispatch_events()
        self._ungrab_and_replay([X11Stroke(event.detail, event.state) for event in self._caught])

    def _catch_presses(self, events: list[Any]) -> None:
        self._caught.extend(event for event in events if event.type == X.KeyPress)

    def _focused_window(self) -> Any:
        return self._windows.current.focus if self._windows.current else None

    def _needed_grabs(self) -> dict[X11Stroke, Chord]:
        grabs = {}
        for chord in (*self._wanted_until, *self._down_until):
            if stroke := stroke_of(self._connection, chord):
                grabs[stroke] = chord
        return grabs

    def _replace_grabs(self, window: Any, grabs: dict[X11Stroke, Chord]) -> None:
        """Leaves alone any grab that stays, so that there is no moment in which its key could slip through."""
        is_same_window = window and self._grab_window == window
        kept = self._grabs.keys() & grabs.keys() if is_same_window else set()
        for locks in _LOCK_STATES:
            for stroke in self._grabs.keys() - kept:
                self._grab_window.ungrab_key(stroke.keycode, stroke.modifiers | locks)
            for stroke in grabs.keys() - kept:
                window.grab_key(
                    stroke.keycode,
                    stroke.modifiers | locks,
                    owner_events=False,
                    pointer_mode=X.GrabModeAsync,
                    keyboard_mode=X.GrabModeAsync,
                )
        self._grab_window = window
        self._grabs = grabs

    def _note_taken(self, chord: Chord, event: Any) -> None:
        self._pressed_at_ms[chord] = event.time
        self._down_until[chord] = time.monotonic() + _LONGEST_KEY_DOWN_S
        if event.state & ALT_MASK:
            # With no key in between, the application would see Alt tapped alone, and open its menu.
            control = self._sender.strokes_for_key("Control_L", modifiers=ALT_MASK)
            self._sender.send_to_window(self._grab_window, control)

    def _ungrab_and_replay(self, strokes: Sequence[X11Stroke]) -> None:
        window = self._focused_window()
        self._sender.ungrab_and_replay(strokes, window if window and self._takes_sent_keys() else None)

    def _is_repeat(self, chord: Chord, time_ms: int) -> bool:
        """Whether a press is the automatic repeat of a taken key.

        During an edit a key may come up and go down again unseen. That press comes sooner than a repeat could.
        """
        if chord not in self._down_until:
            return False
        since_press_ms = (time_ms - self._pressed_at_ms[chord]) % _CLOCK_PERIOD_MS
        return since_press_ms / 1000 >= self._connection.extensions.repeat_delay_s() - _REPEAT_MARGIN_S

    def _is_down(self, chord: Chord) -> bool:
        stroke = stroke_of(self._connection, chord)
        byte, bit = divmod(stroke.keycode if stroke else NO_KEYCODE, 8)
        keys_down = self._display.query_keymap()  # It has a bit for each keycode.
        return bool(keys_down[byte] & (1 << bit))
