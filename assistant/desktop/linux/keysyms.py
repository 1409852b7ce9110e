"""What keysyms type, by libxkbcommon."""

import ctypes
from ctypes import c_char_p, c_int, c_uint32, c_void_p
from typing import Any

from assistant.errors import UserError

# Shift_L to Hyper_R, ISO_Lock to ISO_Level5_Lock, Mode_switch and Num_Lock.
MODIFIER_KEYSYMS = {*range(0xFFE1, 0xFFEF), *range(0xFE01, 0xFE14), 0xFF7E, 0xFF7F}
COMPOSING, COMPOSED, _CANCELLED = 1, 2, 3
# Each function's library, result and arguments.
_XCB, _XKB, _X11 = "libxcb.so.1", "libxkbcommon.so.0", "libxkbcommon-x11.so.0"
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "xcb_connect": (_XCB, c_void_p, c_char_p, c_void_p),
    "xkb_x11_setup_xkb_extension": (_X11, c_int, c_void_p, c_int, c_int, c_int, *[c_void_p] * 4),
    "xkb_x11_get_core_keyboard_device_id": (_X11, c_int, c_void_p),
    "xkb_x11_keymap_new_from_device": (_X11, c_void_p, c_void_p, c_void_p, c_int, c_int),
    "xkb_context_new": (_XKB, c_void_p, c_int),
    "xkb_context_set_log_level": (_XKB, None, c_void_p, c_int),
    "xkb_keymap_unref": (_XKB, None, c_void_p),
    "xkb_state_new": (_XKB, c_void_p, c_void_p),
    "xkb_state_unref": (_XKB, None, c_void_p),
    "xkb_state_update_mask": (_XKB, c_int, c_void_p, *[c_uint32] * 6),
    "xkb_state_key_get_one_sym": (_XKB, c_uint32, c_void_p, c_uint32),
    "xkb_keysym_to_utf32": (_XKB, c_uint32, c_uint32),
    "xkb_utf32_to_keysym": (_XKB, c_uint32, c_uint32),
    "xkb_compose_table_new_from_locale": (_XKB, c_void_p, c_void_p, c_char_p, c_int),
    "xkb_compose_table_new_from_buffer": (_XKB, c_void_p, c_void_p, c_char_p, ctypes.c_size_t, c_char_p, c_int, c_int),
    "xkb_compose_state_new": (_XKB, c_void_p, c_void_p, c_int),
    "xkb_compose_state_feed": (_XKB, c_int, c_void_p, c_uint32),
    "xkb_compose_state_get_status": (_XKB, c_int, c_void_p),
    "xkb_compose_state_get_utf8": (_XKB, c_int, c_void_p, c_char_p, ctypes.c_size_t),
    "xkb_compose_state_reset": (_XKB, None, c_void_p),
}


class _Library:
    def __getattr__(self, name: str) -> Any:
        file, result, *arguments = _SIGNATURES[name]
        try:
            function = getattr(ctypes.CDLL(file), name)
        except OSError:
            raise UserError(f"The keyboard layout cannot be read without {file}. Install it.") from None
        function.restype, function.argtypes = result, arguments
        setattr(self, name, function)
        return function


library = _Library()


def keysym_of(character: str) -> int:
    return int(library.xkb_utf32_to_keysym(ord(character)))


def character_of(keysym: int) -> str:
    return chr(library.xkb_keysym_to_utf32(keysym))


def typed_alone(keysym: int) -> str | None:
    """What a key adds to the text outside any sequence, with Backspace and Enter. None for any other kind of key."""
    character = character_of(keysym)
    return character if character.isprintable() or character in "\b\r\u00a0" else None


class Composer:
    """Follows dead keys and the Compose key, as applications do."""

    def __init__(self) -> None:
        self._compose: int | None = None

    def typed_by(self, keysym: int) -> str | None:
        """What a key press adds to the text, which is nothing for a dead key. None for any other kind of key."""
        if not self._compose:
            table = library.xkb_compose_table_new_from_locale(library.xkb_context_new(0), b"en_US.UTF-8", 0)
            self._compose = table and library.xkb_compose_state_new(table, 0)
        if self._compose:
            library.xkb_compose_state_feed(self._compose, keysym)
            status = library.xkb_compose_state_get_status(self._compose)
            if status == COMPOSED:
                text = ctypes.create_string_buffer(64)
                library.xkb_compose_state_get_utf8(self._compose, text, len(text))
                return text.value.decode()
            if status in (COMPOSING, _CANCELLED):
                return "" if status == COMPOSING else None
        return typed_alone(keysym)

    def is_composing(self) -> bool:
        return bool(self._compose) and library.xkb_compose_state_get_status(self._compose) == COMPOSING

    def end_composing(self) -> None:
        if self._compose:
            library.xkb_compose_state_reset(self._compose)
