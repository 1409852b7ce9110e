"""Which key types what, by libxkbcommon and the server's own keymap."""

import ctypes
from collections.abc import Sequence
from ctypes import c_char_p, c_int, c_uint32, c_void_p
from typing import Any

from Xlib import X

from assistant.desktop.x11.xkb import KeyboardState
from assistant.errors import UserError

KEYCODES = range(9, 256)
_COMPOSING, _COMPOSED, _CANCELLED = 1, 2, 3
# Each function's library, result and arguments.
_XCB, _XKB, _X11 = "libxcb.so.1", "libxkbcommon.so.0", "libxkbcommon-x11.so.0"
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "xcb_connect": (_XCB, c_void_p, c_char_p, c_void_p),
    "xkb_x11_setup_xkb_extension": (_X11, c_int, c_void_p, c_int, c_int, c_int, *[c_void_p] * 4),
    "xkb_x11_get_core_keyboard_device_id": (_X11, c_int, c_void_p),
    "xkb_x11_keymap_new_from_device": (_X11, c_void_p, c_void_p, c_void_p, c_int, c_int),
    "xkb_context_new": (_XKB, c_void_p, c_int),
    "xkb_keymap_unref": (_XKB, None, c_void_p),
    "xkb_state_new": (_XKB, c_void_p, c_void_p),
    "xkb_state_unref": (_XKB, None, c_void_p),
    "xkb_state_update_mask": (_XKB, c_int, c_void_p, *[c_uint32] * 6),
    "xkb_state_key_get_one_sym": (_XKB, c_uint32, c_void_p, c_uint32),
    "xkb_keysym_to_utf32": (_XKB, c_uint32, c_uint32),
    "xkb_utf32_to_keysym": (_XKB, c_uint32, c_uint32),
    "xkb_compose_table_new_from_locale": (_XKB, c_void_p, c_void_p, c_char_p, c_int),
    "xkb_compose_state_new": (_XKB, c_void_p, c_void_p, c_int),
    "xkb_compose_state_feed": (_XKB, c_int, c_void_p, c_uint32),
    "xkb_compose_state_get_status": (_XKB, c_int, c_void_p),
    "xkb_compose_state_get_utf8": (_XKB, c_int, c_void_p, c_char_p, ctypes.c_size_t),
    "xkb_compose_state_reset": (_XKB, None, c_void_p),
}


class _Library:
    def __getattr__(self, name: str) -> Any:
        library, result, *arguments = _SIGNATURES[name]
        try:
            function = getattr(ctypes.CDLL(library), name)
        except OSError:
            raise UserError(f"The keyboard layout cannot be read without {library}. Install it.") from None
        function.restype, function.argtypes = result, arguments
        setattr(self, name, function)
        return function


_c = _Library()


def keysym_of(character: str) -> int:
    return int(_c.xkb_utf32_to_keysym(ord(character)))


class Layout:
    def __init__(self) -> None:
        self._connection, self._context = _c.xcb_connect(None, None), _c.xkb_context_new(0)
        _c.xkb_x11_setup_xkb_extension(self._connection, 1, 0, 0, None, None, None, None)
        self._state: int | None = None
        self._compose: int | None = None
        self._keycodes: dict[KeyboardState, dict[int, int]] = {}

    def forget(self) -> None:
        """The server's keymap has changed."""
        _c.xkb_state_unref(self._state)
        self._state, self._keycodes = None, {}

    def keysym(self, keycode: int, state: KeyboardState) -> int:
        if not self._state:
            device = _c.xkb_x11_get_core_keyboard_device_id(self._connection)
            if not (keymap := _c.xkb_x11_keymap_new_from_device(self._context, self._connection, device, 0)):
                raise UserError("The display gives no keyboard layout.")
            self._state = _c.xkb_state_new(keymap)
            _c.xkb_keymap_unref(keymap)
        _c.xkb_state_update_mask(self._state, state.modifiers, 0, 0, 0, 0, state.group)
        return int(_c.xkb_state_key_get_one_sym(self._state, keycode))

    def stroke(self, keysym: int, states: Sequence[KeyboardState]) -> tuple[int, int] | None:
        """A keycode and its modifiers, with Shift or without, that give the keysym in the first state that has it."""
        for modifiers, group in states:
            for state in (KeyboardState(modifiers, group), KeyboardState(modifiers | X.ShiftMask, group)):
                if state not in self._keycodes:
                    self._keycodes[state] = {self.keysym(code, state): code for code in reversed(KEYCODES)}
                if keycode := self._keycodes[state].get(keysym):
                    return keycode, state.modifiers
        return None

    def typed_by(self, keysym: int) -> str | None:
        """What a key press adds to the text, which is nothing for a dead key. None for any other kind of key."""
        if not self._compose:
            table = _c.xkb_compose_table_new_from_locale(self._context, b"en_US.UTF-8", 0)
            self._compose = table and _c.xkb_compose_state_new(table, 0)
        if self._compose:
            _c.xkb_compose_state_feed(self._compose, keysym)
            status = _c.xkb_compose_state_get_status(self._compose)
            if status == _COMPOSED:
                text = ctypes.create_string_buffer(64)
                _c.xkb_compose_state_get_utf8(self._compose, text, len(text))
                return text.value.decode()
            if status in (_COMPOSING, _CANCELLED):
                return "" if status == _COMPOSING else None
        character = chr(_c.xkb_keysym_to_utf32(keysym))
        return character if character.isprintable() or character in "\b\r\u00a0" else None

    def is_composing(self) -> bool:
        return bool(self._compose) and _c.xkb_compose_state_get_status(self._compose) == _COMPOSING

    def end_composing(self) -> None:
        if self._compose:
            _c.xkb_compose_state_reset(self._compose)
