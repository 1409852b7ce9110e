"""What the keys have typed, for the two kinds of field that do not say: those that answer late, and mute ones.

Keys are heard only while such a field has the focus, and never leave this process but as a mute field's text.
"""

import contextlib
import time
from typing import Any

from Xlib import X
from Xlib.error import XError
from Xlib.ext import ge, xinput

from assistant.desktop.core.typed_keys import TypedKeyBuffer
from assistant.desktop.linux.keysyms import MODIFIER_KEYSYMS, Composer
from assistant.desktop.x11.server import Server
from assistant.desktop.x11.xkb import NEW_STATE, KeyboardState, Notice

_COMMAND_MODIFIERS = X.ControlMask | X.Mod1Mask | X.Mod4Mask


class KeyListener:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._open = False
        self._state, self._repeat_delay = KeyboardState(0, 0), 0.0
        # The last key that typed something, while it is down, and when it starts to repeat.
        self._down: tuple[int, float] | None = None
        self.typed_keys, self._composer = TypedKeyBuffer(), Composer()
        self.input_held, self.still_working = server.input_held, server.still_working
        server.listeners.append(self._hear)

    def listen(self, on: bool) -> None:
        if on != self._open:
            self._open, self._down = on, None
            self._server.extensions.hear_keys(on)
            self._state, self._repeat_delay = self._server.extensions.state(), self._server.extensions.repeat_delay()
            self._composer.end_composing()
            self.typed_keys.lose_track()

    def is_in_mid_character(self) -> bool:
        """After a dead key, or while a key repeats. Repeats are not heard."""
        return self._composer.is_composing() or self._repeats()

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
                    self.typed_keys.lose_track()
            elif event.evtype == xinput.RawKeyRelease:
                if self._down and self._down[0] == event.data.detail:
                    self._end_repeat()
            elif (event.data.time, event.data.detail) not in caught:
                self._press(event.data.detail)

    def _press(self, keycode: int) -> None:
        keysym = self._server.layout.keysym(keycode, self._state)
        if keysym in MODIFIER_KEYSYMS:
            return
        self._end_repeat()
        self._down = keycode, time.monotonic() + self._repeat_delay
        self.typed_keys.add(None if self._state.modifiers & _COMMAND_MODIFIERS else self._composer.typed_by(keysym))

    def _end_repeat(self) -> None:
        if self._repeats():
            self.typed_keys.lose_track()
        self._down = None

    def _points_at_popup(self) -> bool:
        """A click on the overlay moves no caret."""
        with contextlib.suppress(XError):
            under = self._server.root.query_pointer().child
            return bool(under and under.get_attributes().override_redirect)
        return False
