"""Key presses of our own, by SendInput. A key of the user's can come between them, unless the gate holds it."""

import ctypes
from collections.abc import Collection, Sequence
from typing import NamedTuple

from assistant.desktop.core.text import NoAnswer
from assistant.desktop.windows.win32 import Input, KeyInput, api, front_layout
from assistant.settings.chord import Chord

# Marks our own events for the hook. On-screen keyboards inject keys too, and those are the user's.
TAG = 0x54595041
# Marks the event that shows whether the hook is still in place.
PROBE_TAG = TAG + 1
EXTENDED, UP, UNICODE = 1, 2, 4
BACKSPACE, PACKET = 0x08, 0xE7
# Each modifier's left and right key.
MODIFIERS = {"Ctrl": (0xA2, 0xA3), "Alt": (0xA4, 0xA5), "Shift": (0xA0, 0xA1), "Super": (0x5B, 0x5C)}
NAMED = {
    "Backspace": BACKSPACE,
    "Tab": 0x09,
    "Enter": 0x0D,
    "Esc": 0x1B,
    "Space": 0x20,
    "Left": 0x25,
    "Up": 0x26,
    "Right": 0x27,
    "Down": 0x28,
    "Insert": 0x2D,
    **{f"F{number}": 0x6F + number for number in range(1, 13)},
}
# Without the extended flag, these are keys of the number pad or of the left side.
EXTENDED_KEYS = {0x25, 0x26, 0x27, 0x28, 0x2D, 0x5B, 0x5C, 0xA3, 0xA5}
# A key with no meaning. It keeps Alt or the Windows key from counting as tapped alone, which opens a menu.
_MASK = 0xE8
_LEFT_CTRL, _RIGHT_ALT = 0xA2, 0xA5
_KEYBOARD, _TO_SCAN_CODE = 1, 0


class Stroke(NamedTuple):
    key: int
    scan: int
    flags: int


class InputRefused(NoAnswer):
    """Windows took only the first `sent` of the strokes, as while input is blocked or the secure desktop is up."""

    def __init__(self, sent: int) -> None:
        super().__init__()
        self.sent = sent


def send(strokes: Sequence[Stroke], tag: int = TAG) -> None:
    """Raises InputRefused. So does every function here that sends."""
    inputs = (Input * len(strokes))(*(Input(_KEYBOARD, KeyInput(*stroke, 0, tag)) for stroke in strokes))
    if (sent := api.SendInput(len(inputs), inputs, ctypes.sizeof(Input))) < len(inputs):
        raise InputRefused(sent)


def modifiers_down() -> set[int]:
    return {key for keys in MODIFIERS.values() for key in keys if api.GetAsyncKeyState(key) < 0}


def mask() -> None:
    send(_tap(_MASK))


def probe() -> None:
    """Sends the release of a key with no meaning, which does nothing if it reaches the application."""
    send([_stroke(_MASK, UP)], PROBE_TAG)


def write(text: str, erasing: int = 0) -> None:
    """As Unicode, which needs no key in the layout."""
    units = memoryview(text.encode("utf-16-le")).cast("H")
    letters = [Stroke(0, unit, UNICODE | up) for unit in units for up in (0, UP)]
    send(_under((), _tap(BACKSPACE) * erasing + letters))


def press(chord: Chord, tag: int = TAG) -> None:
    send(strokes_of(chord), tag)


def strokes_of(chord: Chord) -> list[Stroke]:
    key = NAMED.get(chord.key) or (ord(chord.key) if chord.key.isalnum() else 0)
    return _under(chord.modifiers, _tap(key or api.VkKeyScanExW(chord.key, front_layout()) & 0xFF))


def _under(modifiers: Collection[str], strokes: list[Stroke]) -> list[Stroke]:
    """The strokes with these modifiers and no others. Afterwards, those that the user holds are down again."""
    down = modifiers_down()
    extra = [key for name, keys in MODIFIERS.items() if name not in modifiers for key in down.intersection(keys)]
    lacking = [MODIFIERS[name][0] for name in modifiers if down.isdisjoint(MODIFIERS[name])]
    if _RIGHT_ALT in extra:  # As AltGr it brings a Ctrl along. One that we pressed again would stay down.
        extra = [key for key in extra if key != _LEFT_CTRL]
    masking = _tap(_MASK) * bool(extra)
    before = [*masking, *(_stroke(key, UP) for key in extra), *(_stroke(key, 0) for key in lacking)]
    return [*before, *strokes, *(_stroke(key, UP) for key in lacking), *(_stroke(key, 0) for key in extra), *masking]


def _tap(key: int) -> list[Stroke]:
    return [_stroke(key, 0), _stroke(key, UP)]


def _stroke(key: int, up: int) -> Stroke:
    scan = api.MapVirtualKeyExW(key, _TO_SCAN_CODE, front_layout())
    return Stroke(key, scan, up | EXTENDED * (key in EXTENDED_KEYS))
