"""Windows' key events, as the gate takes them. pynput's own reading keeps the layout that it started with."""

import ctypes
import string
from collections.abc import Collection

from assistant.desktop.core.chords import US_KEYS, chords_of
from assistant.desktop.core.key_queue import Key
from assistant.desktop.windows.strokes import EXTENDED, EXTENDED_KEYS, MODIFIERS, NAMED, UNICODE, UP, Stroke
from assistant.desktop.windows.win32 import api, front_layout
from assistant.settings.chord import Chord

_SHIFT, _CTRL, _ALT, _CAPS_LOCK, _NUM_LOCK = 0x10, 0x11, 0x12, 0x14, 0x90
_SILENT = {_SHIFT, _CTRL, _ALT, _CAPS_LOCK, _NUM_LOCK, *(key for keys in MODIFIERS.values() for key in keys)}
_NAMES = {key: name for name, key in NAMED.items()}
# Or asking about a key would use up the dead key that the user has just pressed.
_KEEP_STATE = 4


class KeyReader:
    def __init__(self) -> None:
        self._follows_dead_key = False

    def key_of(self, stroke: Stroke, down: Collection[int]) -> Key[Stroke]:
        """`down` has the modifiers' keys."""
        held = tuple(name for name, keys in MODIFIERS.items() if any(key in down for key in keys))
        if stroke.flags & UNICODE:  # Each letter of an on-screen keyboard comes so.
            letter = chr(stroke.scan)
            return Key(
                stroke, -stroke.scan, not stroke.flags & UP, typed=lambda: letter if letter.isprintable() else None
            )
        if stroke.flags & UP or stroke.key in _SILENT:
            return Key(stroke, stroke.key, not stroke.flags & UP, stroke.key in _SILENT)
        return Key(stroke, stroke.key, True, False, _chords(stroke, held), lambda: self._typed(stroke, held))

    def _typed(self, stroke: Stroke, held: tuple[str, ...]) -> str | None:
        if "Super" in held or ("Ctrl" in held) != ("Alt" in held):  # Both together are AltGr.
            return None
        typed = _translated(stroke, held, caps_lock=bool(api.GetKeyState(_CAPS_LOCK) & 1))
        follows, self._follows_dead_key = self._follows_dead_key, typed == "" and not self._follows_dead_key
        return None if follows or typed is None or not (typed.isprintable() or typed in "\b\r") else typed


def _chords(stroke: Stroke, held: tuple[str, ...]) -> tuple[Chord, ...]:
    if name := _NAMES.get(stroke.key):
        is_on_pad = stroke.key in EXTENDED_KEYS and not stroke.flags & EXTENDED
        return () if is_on_pad else (Chord(name, held),)
    place = "" if stroke.flags & EXTENDED else US_KEYS.get(stroke.scan, "")
    if not place and chr(stroke.key) in string.digits + string.ascii_uppercase:
        place = chr(stroke.key)  # An on-screen keyboard may give no scan code.
    sign = _translated(stroke, [name for name in held if name == "Shift"]) if place and held else None
    return chords_of(sign or "", place, held)


def _translated(stroke: Stroke, held: Collection[str], caps_lock: bool = False) -> str | None:
    """Nothing for a dead key, and None for a key that does not type."""
    state, buffer = (ctypes.c_ubyte * 256)(), ctypes.create_unicode_buffer(8)
    for name, key in (("Shift", _SHIFT), ("Ctrl", _CTRL), ("Alt", _ALT)):
        state[key] = 0x80 * (name in held)
    state[_CAPS_LOCK] = caps_lock
    length = api.ToUnicodeEx(stroke.key, stroke.scan, state, buffer, len(buffer), _KEEP_STATE, front_layout())
    return "" if length < 0 else buffer.value[:length] or None
