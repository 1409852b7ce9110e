"""Quartz's key events, as the gate takes them."""

from typing import Any

import Quartz

from assistant.desktop.core.chords import chords_of
from assistant.desktop.core.key_queue import Key
from assistant.settings.chord import Chord

FLAGS = {
    "Ctrl": Quartz.kCGEventFlagMaskControl,
    "Alt": Quartz.kCGEventFlagMaskAlternate,
    "Shift": Quartz.kCGEventFlagMaskShift,
    "Super": Quartz.kCGEventFlagMaskCommand,
}
# The virtual key codes of Events.h. A space stands for a key that is not in the main block.
PLACES = dict(enumerate("ASDFHGZXCV BQWERYT123465=97-80]OU[IP LJ'K;\\,/NM.  `"))
NAMED = {
    "Enter": 0x24,
    "Tab": 0x30,
    "Space": 0x31,
    "Backspace": 0x33,
    "Esc": 0x35,
    "Insert": 0x72,
    "Left": 0x7B,
    "Right": 0x7C,
    "Down": 0x7D,
    "Up": 0x7E,
    **{f"F{n}": code for n, code in enumerate((122, 120, 99, 118, 96, 97, 98, 100, 101, 109, 103, 111), 1)},
}
_NAMES = {code: name for name, code in NAMED.items()}
_TYPED = {"Enter": "\r", "Backspace": "\b", "Space": " "}


class KeyReader:
    def __init__(self) -> None:
        self._follows_dead_key = False

    def key_of(self, kind: int, event: Any) -> Key[Any]:
        """The key keeps a copy, since the event is the system's again once the tap returns."""
        code = Quartz.CGEventGetIntegerValueField(event, Quartz.kCGKeyboardEventKeycode)
        copy = Quartz.CGEventCreateCopy(event)
        if kind != Quartz.kCGEventKeyDown:
            return Key(copy, code, False, kind == Quartz.kCGEventFlagsChanged)
        held = tuple(name for name, flag in FLAGS.items() if Quartz.CGEventGetFlags(event) & flag)
        name, place = _NAMES.get(code), PLACES.get(code, "").strip()
        sign = str(Quartz.CGEventKeyboardGetUnicodeString(event, 8, None, None)[1] or "")
        letter = chr(ord(sign) + 0x40) if len(sign) == 1 and sign < " " else sign  # Ctrl+Z gives a control character.
        chords = (Chord(name, held),) if name else chords_of(letter, place, held)
        return Key(copy, code, True, False, chords, lambda: self._typed(name, sign if place or sign else None, held))

    def _typed(self, name: str | None, sign: str | None, held: tuple[str, ...]) -> str | None:
        follows, self._follows_dead_key = self._follows_dead_key, False
        if follows or {"Ctrl", "Super"}.intersection(held) or (name and "Alt" in held):
            return None
        if name:
            return _TYPED.get(name)
        self._follows_dead_key = sign == ""
        return sign if sign is not None and sign.isprintable() else None
