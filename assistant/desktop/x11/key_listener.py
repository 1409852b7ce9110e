"""Follows what the user's keys type on X11, without taking them."""

from typing import Any

from Xlib import X
from Xlib.error import XError
from Xlib.ext import ge, xinput

from assistant.debug import log
from assistant.desktop.core.key_repeat import KeyRepeatTracker
from assistant.desktop.core.typed_keys import TypedKeyBuffer
from assistant.desktop.linux.keysyms import MODIFIER_KEYSYMS, ComposeFollower
from assistant.desktop.x11.connection import XConnection
from assistant.desktop.x11.layout import ALT_MASK, SUPER_MASK
from assistant.desktop.x11.xkb import STATE_NOTIFY, KeyboardState, XkbEvent

_SHORTCUT_MASKS = X.ControlMask | ALT_MASK | SUPER_MASK


class KeyListener:
    """X11's `Keyboard`: it fills `typed_keys` from XInput's raw events.

    Two kinds of field need that: one that shows its text late, and one that shares no text. The events come only
    while such a field has the focus. What they type leaves this process only as the text of a field of the second kind.
    """

    def __init__(self, connection: XConnection) -> None:
        self.typed_keys = TypedKeyBuffer()
        self.input_held = connection.input_held
        self.still_working = connection.still_working
        self._connection = connection
        self._is_listening = False
        self._state = KeyboardState(modifiers=0, group=0)
        self._compose = ComposeFollower()
        # A repeat makes no raw event. `listen` asks the server for the true delay.
        self._repeat = KeyRepeatTracker(self.typed_keys, repeat_delay_s=0.0)
        connection.event_handlers.append(self._handle_events)

    def listen(self, on: bool) -> None:
        if on == self._is_listening:
            return
        self._is_listening = on
        extensions = self._connection.extensions
        extensions.select_input_events(on)
        self._state = extensions.state()
        self._repeat = KeyRepeatTracker(self.typed_keys, extensions.repeat_delay_s())
        self._compose.reset()
        self.typed_keys.lose_track()

    def is_in_mid_character(self) -> bool:
        """Whether a dead key waits for its letter, or a key is repeating."""
        return self._compose.is_composing() or self._repeat.is_repeating()

    def _handle_events(self, events: list[Any]) -> None:
        if not self._is_listening:
            return
        # A key that one of our grabs has caught makes a raw event too, but has not reached the field.
        caught = {(event.time, event.detail) for event in events if event.type == X.KeyPress}
        for event in events:
            if isinstance(event, XkbEvent) and event.kind == STATE_NOTIFY:
                self._state = KeyboardState(event.modifiers, event.group)
            elif event.type != ge.GenericEventCode:
                continue
            elif event.evtype == xinput.RawButtonPress:
                self._handle_click()
            elif event.evtype == xinput.RawKeyRelease:
                self._repeat.release(event.data.detail)
            elif (event.data.time, event.data.detail) not in caught:
                self._handle_press(event.data.detail)

    def _handle_press(self, keycode: int) -> None:
        keysym = self._connection.layout.keysym(keycode, self._state)
        if keysym in MODIFIER_KEYSYMS:
            return
        self._repeat.press(keycode)
        is_shortcut = self._state.modifiers & _SHORTCUT_MASKS
        self.typed_keys.add(None if is_shortcut else self._compose.typed_by(keysym))

    def _handle_click(self) -> None:
        if not self._pointer_is_on_popup():  # A click on the overlay moves no caret.
            self.typed_keys.lose_track()

    def _pointer_is_on_popup(self) -> bool:
        try:
            window = self._connection.root.query_pointer().child
            return bool(window and window.get_attributes().override_redirect)
        except XError as error:
            log.debug("The window under a click has gone: %s", error)
            return False
