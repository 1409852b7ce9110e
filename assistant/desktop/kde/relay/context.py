"""The input method's context: KWin's object for the time that one field has the focus."""

import mmap
import os
from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from assistant.desktop.kde.relay.keymap import Keymap, keymap_of
from assistant.desktop.kde.relay.modifiers import Modifiers, ModifierTracker
from assistant.desktop.kde.relay.wayland import Arguments, WaylandConnection
from assistant.desktop.linux.keysyms import MODIFIER_KEYSYMS

# zwp_input_method_context_v1: requests, and the one event that we read. We never read the surrounding text.
_DESTROY = 0
_COMMIT_STRING = 1
_GRAB_KEYBOARD = 9
_SEND_KEY = 10
_SET_MODIFIERS = 11
_CONTENT_TYPE = 2
# wl_keyboard's events.
_KEYMAP = 0
_KEY = 3
_MODIFIERS = 4
# KWin heeds neither a request's serial nor its time.
_NO_SERIAL = 0
_NO_TIME = 0


class ContentType(NamedTuple):
    """What a field says of itself, in the numbers of zwp_text_input_v1."""

    hints: int
    purpose: int


class KeyState(IntEnum):
    """What a key has done. Only later KWins report repeats, and only for applications that do not make their own."""

    RELEASED = 0
    PRESSED = 1
    REPEATED = 2


class GrabbedKey(NamedTuple):
    """A press or a release, with the modifiers as they were just before it."""

    code: int
    keysym: int
    modifiers: Modifiers
    state: KeyState
    context: "Context"

    @property
    def is_press(self) -> bool:
        return self.state is not KeyState.RELEASED

    @property
    def is_modifier(self) -> bool:
        return self.keysym in MODIFIER_KEYSYMS


class Context:
    """A field as the input method sees it. After `grab`, no key reaches the application unless we send it on."""

    def __init__(self, wayland: WaylandConnection, object_id: int, on_key: Callable[[GrabbedKey], None]) -> None:
        self.content_type: ContentType | None = None
        self.modifiers = ModifierTracker()
        # It is there once a grab has taken effect.
        self.keymap: Keymap | None = None
        self._wayland = wayland
        self._id = object_id
        self._on_key = on_key
        self._keyboard_id: int | None = None
        self._has_modifiers = False
        # The newest key. A report of the modifiers may yet follow it.
        self._last_key: GrabbedKey | None = None
        wayland.listen(object_id, self._on_context_event)

    @property
    def has_asked_for_keys(self) -> bool:
        return self._keyboard_id is not None

    @property
    def has_keys(self) -> bool:
        return self.keymap is not None and self._has_modifiers

    def grab(self) -> None:
        """Takes the keyboard. That lasts as long as the context."""
        self._keyboard_id = self._wayland.new_object(self._on_keyboard_event)
        self._wayland.request(self._id, _GRAB_KEYBOARD, self._keyboard_id)

    def hand_over_key(self) -> None:
        """Hands on the newest key. Call it when no more events have come."""
        if key := self._last_key:
            self._last_key = None
            self._on_key(key)

    def destroy(self) -> None:
        self.hand_over_key()
        self._wayland.request(self._id, _DESTROY)
        self._wayland.forget(self._id)
        if self._keyboard_id:
            self._wayland.forget(self._keyboard_id)

    def commit(self, text: str) -> None:
        """Has the application insert the text, in the place of any selection."""
        self._wayland.request(self._id, _COMMIT_STRING, _NO_SERIAL, text)

    def send_key(self, code: int, state: KeyState) -> None:
        self._wayland.request(self._id, _SEND_KEY, _NO_SERIAL, _NO_TIME, code, state)

    def set_modifiers(self, modifiers: Modifiers) -> None:
        self._wayland.request(self._id, _SET_MODIFIERS, _NO_SERIAL, *modifiers)
        self.modifiers.note_set(modifiers)
        self._wayland.sync(self.modifiers.note_confirmed)

    def _on_context_event(self, opcode: int, arguments: Arguments) -> None:
        if opcode == _CONTENT_TYPE:
            self.content_type = ContentType(hints=arguments.number(), purpose=arguments.number())

    def _on_keyboard_event(self, opcode: int, arguments: Arguments) -> None:
        if opcode == _KEYMAP:
            self._load_keymap(arguments)
        elif opcode == _KEY:
            self._follow_key(arguments)
        elif opcode == _MODIFIERS:
            self._follow_modifiers(arguments)

    def _load_keymap(self, arguments: Arguments) -> None:
        _format = arguments.number()
        descriptor = arguments.descriptor()
        with mmap.mmap(descriptor, arguments.number(), access=mmap.ACCESS_COPY) as text:
            self.keymap = keymap_of(bytes(text))
        os.close(descriptor)

    def _follow_key(self, arguments: Arguments) -> None:
        assert self.keymap, "KWin sends it as the grab begins."
        _serial = arguments.number()
        _time = arguments.number()
        code = arguments.number()
        state = KeyState(arguments.number())
        self.hand_over_key()
        before = self.modifiers.present
        self._last_key = GrabbedKey(code, self.keymap.keysym(code, before), before, state, self)
        self.modifiers.follow_key(self.keymap.keysym(code, Modifiers(group=before.group)), self._last_key.is_press)

    def _follow_modifiers(self, arguments: Arguments) -> None:
        _serial = arguments.number()
        reported = Modifiers(*(arguments.number() for _ in Modifiers._fields))
        self.modifiers.follow_report(reported)
        self._has_modifiers = True
        key = self._last_key
        # KWin reports a layout that was chosen in the panel only after the first key that is typed in it.
        if key and self.keymap and not key.is_modifier and key.modifiers.group != reported.group:
            modifiers = key.modifiers._replace(group=reported.group)
            self._last_key = key._replace(keysym=self.keymap.keysym(key.code, modifiers), modifiers=modifiers)
