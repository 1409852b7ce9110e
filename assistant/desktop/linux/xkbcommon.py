"""Bindings for libxkbcommon, which reads keyboard layouts and Compose tables."""

import ctypes
from ctypes import c_char_p, c_int, c_size_t, c_uint32, c_void_p
from enum import IntEnum

from assistant.desktop.core.c_functions import CFunctions, Prototype
from assistant.errors import UserError

NO_FLAGS = 0
_XCB = "libxcb.so.1"
_XKB = "libxkbcommon.so.0"
_XKB_X11 = "libxkbcommon-x11.so.0"
_PROTOTYPES = {
    "xcb_connect": Prototype(_XCB, c_void_p, [c_char_p, c_void_p]),
    "xkb_x11_setup_xkb_extension": Prototype(_XKB_X11, c_int, [c_void_p, c_int, c_int, c_int, *[c_void_p] * 4]),
    "xkb_x11_get_core_keyboard_device_id": Prototype(_XKB_X11, c_int, [c_void_p]),
    "xkb_x11_keymap_new_from_device": Prototype(_XKB_X11, c_void_p, [c_void_p, c_void_p, c_int, c_int]),
    "xkb_context_new": Prototype(_XKB, c_void_p, [c_int]),
    "xkb_context_set_log_level": Prototype(_XKB, None, [c_void_p, c_int]),
    "xkb_keymap_new_from_string": Prototype(_XKB, c_void_p, [c_void_p, c_char_p, c_int, c_int]),
    "xkb_keymap_unref": Prototype(_XKB, None, [c_void_p]),
    "xkb_state_new": Prototype(_XKB, c_void_p, [c_void_p]),
    "xkb_state_unref": Prototype(_XKB, None, [c_void_p]),
    "xkb_state_update_mask": Prototype(_XKB, c_int, [c_void_p, *[c_uint32] * 6]),
    "xkb_state_key_get_one_sym": Prototype(_XKB, c_uint32, [c_void_p, c_uint32]),
    "xkb_keysym_to_utf32": Prototype(_XKB, c_uint32, [c_uint32]),
    "xkb_utf32_to_keysym": Prototype(_XKB, c_uint32, [c_uint32]),
    "xkb_compose_table_new_from_locale": Prototype(_XKB, c_void_p, [c_void_p, c_char_p, c_int]),
    "xkb_compose_table_new_from_buffer": Prototype(
        _XKB, c_void_p, [c_void_p, c_char_p, c_size_t, c_char_p, c_int, c_int]
    ),
    "xkb_compose_state_new": Prototype(_XKB, c_void_p, [c_void_p, c_int]),
    "xkb_compose_state_feed": Prototype(_XKB, c_int, [c_void_p, c_uint32]),
    "xkb_compose_state_get_status": Prototype(_XKB, c_int, [c_void_p]),
    "xkb_compose_state_get_utf8": Prototype(_XKB, c_int, [c_void_p, c_char_p, c_size_t]),
    "xkb_compose_state_reset": Prototype(_XKB, None, [c_void_p]),
}


def _load_library(file: str) -> ctypes.CDLL:
    try:
        return ctypes.CDLL(file)
    except OSError:
        raise UserError(f"The keyboard layout cannot be read without {file}. Install it.") from None


libxkbcommon = CFunctions(_load_library, _PROTOTYPES)


class ComposeStatus(IntEnum):
    """How far a Compose sequence has come: `enum xkb_compose_status`."""

    NOTHING = 0
    COMPOSING = 1
    COMPOSED = 2
    CANCELLED = 3


class ComposeState:
    """A position in one Compose table, which moves on with each keysym that it is fed."""

    def __init__(self, table: int) -> None:
        self._pointer = libxkbcommon.xkb_compose_state_new(table, NO_FLAGS)

    def feed(self, keysym: int) -> ComposeStatus:
        libxkbcommon.xkb_compose_state_feed(self._pointer, keysym)
        return self.status()

    def status(self) -> ComposeStatus:
        return ComposeStatus(libxkbcommon.xkb_compose_state_get_status(self._pointer))

    def composed_utf8(self, buffer_bytes: int) -> bytes:
        """Returns the text of a finished sequence, cut off to fit a buffer of that size."""
        buffer = ctypes.create_string_buffer(buffer_bytes)
        libxkbcommon.xkb_compose_state_get_utf8(self._pointer, buffer, len(buffer))
        return buffer.value

    def reset(self) -> None:
        libxkbcommon.xkb_compose_state_reset(self._pointer)
