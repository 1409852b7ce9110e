"""Reads Windows' key events: which shortcuts each may be, and what it types."""

import ctypes
import string
from collections.abc import Collection

from assistant.desktop.core.chords import US_KEYS, chords_of
from assistant.desktop.core.dead_keys import DeadKeyFilter
from assistant.desktop.core.pressed_keys import Key
from assistant.desktop.windows.strokes import WindowsStroke
from assistant.desktop.windows.virtual_keys import (
    EXTENDED_KEYS,
    KEY_BY_NAME,
    KEYS_BY_MODIFIER,
    MODIFIER_KEYS,
    VK_CAPITAL,
    VK_CONTROL,
    VK_MENU,
    VK_NUMLOCK,
    VK_SHIFT,
)
from assistant.desktop.windows.win32 import api, front_layout
from assistant.settings.chord import Chord

_EITHER_SIDE_KEY_BY_MODIFIER = {"Shift": VK_SHIFT, "Ctrl": VK_CONTROL, "Alt": VK_MENU}
_MODIFIERS_AND_LOCKS = {*MODIFIER_KEYS, *_EITHER_SIDE_KEY_BY_MODIFIER.values(), VK_CAPITAL, VK_NUMLOCK}
_NAME_BY_KEY = {key: name for name, key in KEY_BY_NAME.items()}
# A keyboard's state has a byte for each virtual key, with these bits.
_KeyboardState = ctypes.c_ubyte * 256
_STATE_DOWN = 0x80
_STATE_TOGGLED = 0x01
# Without this flag, to ask ToUnicodeEx about a key would use up the dead key that the user has just pressed.
_KEEP_KEYBOARD_STATE = 4
_TYPED_BUFFER_UNITS = 8


class WindowsKeyReader:
    """Makes a `Key` of each stroke, under the focused window's layout.

    pynput's own reading is of no use, because it keeps the layout that it started with.
    """

    def __init__(self) -> None:
        self._dead_keys = DeadKeyFilter()

    def key_of(self, stroke: WindowsStroke, modifier_keys_down: Collection[int]) -> Key[WindowsStroke]:
        if stroke.is_unicode:
            return _key_of_unicode(stroke)
        is_modifier = stroke.key in _MODIFIERS_AND_LOCKS
        if is_modifier or not stroke.is_press:
            return Key(stroke, stroke.key, stroke.is_press, is_modifier)
        held = tuple(name for name, keys in KEYS_BY_MODIFIER.items() if any(key in modifier_keys_down for key in keys))
        return Key(
            stroke, stroke.key, is_press=True, chords=_chords(stroke, held), typed=lambda: self._typed(stroke, held)
        )

    def _typed(self, stroke: WindowsStroke, held: tuple[str, ...]) -> str | None:
        """Returns what the press types, as `TypedKeyBuffer.add` takes it."""
        is_shortcut = "Super" in held or ("Ctrl" in held) != ("Alt" in held)  # Ctrl and Alt together are AltGr.
        if is_shortcut:
            return None
        caps_lock = bool(api.GetKeyState(VK_CAPITAL) & _STATE_TOGGLED)
        typed = self._dead_keys.filter(_translate(stroke, held, caps_lock))
        if typed is not None and (typed.isprintable() or typed in "\b\r"):
            return typed
        return None


def _key_of_unicode(stroke: WindowsStroke) -> Key[WindowsStroke]:
    """Each letter of an on-screen keyboard comes as such a stroke. Its code is negative, to differ from any key's."""
    letter = chr(stroke.scan)
    return Key(stroke, -stroke.scan, stroke.is_press, typed=lambda: letter if letter.isprintable() else None)


def _chords(stroke: WindowsStroke, held: tuple[str, ...]) -> tuple[Chord, ...]:
    if name := _NAME_BY_KEY.get(stroke.key):
        is_on_number_pad = stroke.key in EXTENDED_KEYS and not stroke.is_extended
        return () if is_on_number_pad else (Chord(name, held),)
    us_sign = _sign_in_us_layout(stroke)
    sign = ""
    if us_sign and held:
        only_shift = ["Shift"] if "Shift" in held else []
        sign = _translate(stroke, only_shift) or ""
    return chords_of(sign, us_sign, held)


def _sign_in_us_layout(stroke: WindowsStroke) -> str:
    """Returns "" for a key outside the main block."""
    if not stroke.is_extended and stroke.scan in US_KEYS:
        return US_KEYS[stroke.scan]
    # An on-screen keyboard may give no scan code. The virtual key of a digit or a letter is that character.
    character = chr(stroke.key)
    return character if character in string.digits + string.ascii_uppercase else ""


def _translate(stroke: WindowsStroke, held: Collection[str], caps_lock: bool = False) -> str | None:
    """Returns the key's text under these modifiers: "" for a dead key, and None for a key that does not type."""
    state = _KeyboardState()
    for name, key in _EITHER_SIDE_KEY_BY_MODIFIER.items():
        if name in held:
            state[key] = _STATE_DOWN
    if caps_lock:
        state[VK_CAPITAL] = _STATE_TOGGLED
    buffer = ctypes.create_unicode_buffer(_TYPED_BUFFER_UNITS)
    length = api.ToUnicodeEx(stroke.key, stroke.scan, state, buffer, len(buffer), _KEEP_KEYBOARD_STATE, front_layout())
    if length < 0:
        return ""
    return buffer.value[:length] or None
