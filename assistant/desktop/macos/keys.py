"""Reads macOS's key events: which shortcuts each may be, and what it types."""

from typing import Any

import Quartz

from assistant.desktop.core.chords import chords_of
from assistant.desktop.core.dead_keys import DeadKeyFilter
from assistant.desktop.core.pressed_keys import Key
from assistant.settings.chord import Chord

FLAG_BY_MODIFIER = {
    "Ctrl": Quartz.kCGEventFlagMaskControl,
    "Alt": Quartz.kCGEventFlagMaskAlternate,
    "Shift": Quartz.kCGEventFlagMaskShift,
    "Super": Quartz.kCGEventFlagMaskCommand,
}
# Key codes are those of Events.h. These are the main block's in their order, with a space for each other key.
_US_SIGNS = "ASDFHGZXCV BQWERYT123465=97-80]OU[IP LJ'K;\\,/NM.  `"
US_SIGN_BY_CODE = {code: sign for code, sign in enumerate(_US_SIGNS) if sign != " "}
_F1_TO_F12 = (122, 120, 99, 118, 96, 97, 98, 100, 101, 109, 103, 111)
# By the names that a `Chord` uses.
CODE_BY_NAME = {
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
    **{f"F{number}": code for number, code in enumerate(_F1_TO_F12, start=1)},
}
_NAME_BY_CODE = {code: name for name, code in CODE_BY_NAME.items()}
_TEXT_BY_NAME = {"Enter": "\r", "Backspace": "\b", "Space": " "}
_TYPED_BUFFER_UNITS = 8
# In ASCII, each control character stands this far below its letter.
_CONTROL_TO_LETTER = 0x40


class MacKeyReader:
    """Makes a `Key` of each keyboard event that the tap gets."""

    def __init__(self) -> None:
        self._dead_keys = DeadKeyFilter()

    def key_of(self, kind: int, event: Any) -> Key[Any]:
        """Returns a key that holds a copy of the event, since that is the system's again once the tap returns."""
        code = Quartz.CGEventGetIntegerValueField(event, Quartz.kCGKeyboardEventKeycode)
        copy = Quartz.CGEventCreateCopy(event)
        if kind != Quartz.kCGEventKeyDown:
            return Key(copy, code, is_press=False, is_modifier=kind == Quartz.kCGEventFlagsChanged)
        flags = Quartz.CGEventGetFlags(event)
        held = tuple(name for name, flag in FLAG_BY_MODIFIER.items() if flags & flag)
        text = _text_of(event)
        return Key(
            copy,
            code,
            is_press=True,
            chords=_chords(code, text, held),
            typed=lambda: self._dead_keys.filter(_typed_alone(code, text, held)),
        )


def _text_of(event: Any) -> str:
    _length, text = Quartz.CGEventKeyboardGetUnicodeString(event, _TYPED_BUFFER_UNITS, None, None)
    return str(text or "")


def _chords(code: int, text: str, held: tuple[str, ...]) -> tuple[Chord, ...]:
    if name := _NAME_BY_CODE.get(code):
        return (Chord(name, held),)
    is_control_character = len(text) == 1 and text < " "  # Ctrl+Z gives one in the place of its letter.
    sign = chr(ord(text) + _CONTROL_TO_LETTER) if is_control_character else text
    return chords_of(sign, US_SIGN_BY_CODE.get(code, ""), held)


def _typed_alone(code: int, text: str, held: tuple[str, ...]) -> str | None:
    """Returns what a press types by itself: "" for a dead key, and None for a key that does not type."""
    if "Ctrl" in held or "Super" in held:
        return None
    if name := _NAME_BY_CODE.get(code):
        return None if "Alt" in held else _TEXT_BY_NAME.get(name)
    if not text:
        is_dead_key = code in US_SIGN_BY_CODE
        return "" if is_dead_key else None
    return text if text.isprintable() else None
