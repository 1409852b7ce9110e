"""What the keys have typed, for the two kinds of field that do not say: those that answer late, and mute ones.

Keys are heard only while such a field has the focus, and never leave this process but as a mute field's text.
"""

import contextlib
import time
from typing import Any

from Xlib import X
from Xlib.error import XError
from Xlib.ext import ge, xinput

from assistant.desktop.x11.server import Server
from assistant.desktop.x11.xkb import NEW_STATE, KeyboardState, Notice

LONGEST = 1000
_COMMAND_MODIFIERS = X.ControlMask | X.Mod1Mask | X.Mod4Mask
# Shift_L to Hyper_R, ISO_Lock to ISO_Level5_Lock, Mode_switch and Num_Lock.
_MODIFIER_KEYSYMS = {*range(0xFFE1, 0xFFEF), *range(0xFE01, 0xFE14), 0xFF7E, 0xFF7F}


class Ears:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._open = False
        self._state, self._repeat_delay = KeyboardState(0, 0), 0.0
        # The last key that typed something, while it is down, and when it starts to repeat.
        self._down: tuple[int, float] | None = None
        # What was typed since the caret last moved in a way that we cannot follow, and how many such moves there were.
        self.text, self.jumps = "", 0
        self.last_key = self.last_jump = 0.0
        server.listeners.append(self._hear)

    def listen(self, on: bool) -> None:
        if on != self._open:
            self._open, self._down = on, None
            self._server.extensions.hear_keys(on)
            self._state, self._repeat_delay = self._server.extensions.state(), self._server.extensions.repeat_delay()
            self._server.layout.end_composing()
            self.lose_track()

    def lose_track(self) -> None:
        self.text, self.jumps = "", self.jumps + 1
        self.last_key = self.last_jump = time.monotonic()

    def is_in_mid_character(self) -> bool:
        """After a dead key, or while a key repeats. Repeats are not heard."""
        return self._server.layout.is_composing() or self._repeats()

    def _repeats(self) -> bool:
        return self._down is not None and time.monotonic() >= self._down[1]

    def _hear(self, events: list[Any]) -> None:
        # These came to us, not to the field.
        caught = {(event.time, event.detail) for event in events if event.type == X.KeyPress}
        for event in events if self._open else ():
            if isinstance(event, Notice) and event.kind == NEW_STATE:
                self._state = KeyboardState(event.modifiers, event.group)
            elif event.type != ge.GenericEventCode:
                continue
            elif event.evtype == xinput.RawButtonPress:
                if not self._points_at_popup():
                    self.lose_track()
            elif event.evtype == xinput.RawKeyRelease:
                if self._down and self._down[0] == event.data.detail:
                    self._end_repeat()
            elif (event.data.time, event.data.detail) not in caught:
                self._press(event.data.detail)

    def _press(self, keycode: int) -> None:
        keysym = self._server.layout.keysym(keycode, self._state)
        if keysym in _MODIFIER_KEYSYMS:
            return
        self._end_repeat()
        self.last_key = time.monotonic()
        self._down = keycode, self.last_key + self._repeat_delay
        typed = None if self._state.modifiers & _COMMAND_MODIFIERS else self._server.layout.typed_by(keysym)
        if typed is None or (typed == "\b" and self.text[-1:] in "\n"):
            self.lose_track()
        elif typed == "\b":
            self.text = self.text[:-1]
        elif typed == "\r":
            self.text, self.jumps = "\n", self.jumps + 1
        elif len(self.text) < LONGEST:
            self.text += typed
        else:
            self.text, self.jumps = self.text[-LONGEST // 2 :] + typed, self.jumps + 1

    def _end_repeat(self) -> None:
        if self._repeats():
            self.lose_track()
        self._down = None

    def _points_at_popup(self) -> bool:
        """A click on the overlay moves no caret."""
        with contextlib.suppress(XError):
            under = self._server.root.query_pointer().child
            return bool(under and under.get_attributes().override_redirect)
        return False
