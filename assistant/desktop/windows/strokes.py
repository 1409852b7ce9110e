"""Sends key presses on Windows, with SendInput.

A key of the user's can come between ours, unless the key queue holds it. Each function that sends may raise
`InputRefused`.
"""

import ctypes
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from assistant.debug import log
from assistant.desktop.core.text import NoAnswer
from assistant.desktop.windows.virtual_keys import (
    EXTENDED_KEYS,
    KEY_BY_NAME,
    KEYS_BY_MODIFIER,
    MODIFIER_KEYS,
    VK_BACK,
    VK_UNASSIGNED,
)
from assistant.desktop.windows.win32 import InputWithKey, KeyInput, api, front_layout
from assistant.settings.chord import Chord

# Marks our own events for the hook. That an event is injected is no sign: on-screen keyboards inject the user's keys.
OWN_EVENT_TAG = 0x54595041
# Marks the event that shows whether the hook is still in place.
PROBE_TAG = OWN_EVENT_TAG + 1
KEYEVENTF_EXTENDEDKEY = 1
KEYEVENTF_KEYUP = 2
KEYEVENTF_UNICODE = 4
_INPUT_KEYBOARD = 1
_MAPVK_VK_TO_VSC = 0


class WindowsStroke(NamedTuple):
    """A key's press or release: its virtual key, its scan code, and SendInput's flags."""

    key: int
    scan: int
    flags: int

    @classmethod
    def of_unicode(cls, utf16_unit: int) -> "WindowsStroke":
        """Returns a press that types this unit, whatever the layout."""
        return cls(key=0, scan=utf16_unit, flags=KEYEVENTF_UNICODE)

    @property
    def is_press(self) -> bool:
        return not self.flags & KEYEVENTF_KEYUP

    @property
    def is_extended(self) -> bool:
        return bool(self.flags & KEYEVENTF_EXTENDEDKEY)

    @property
    def is_unicode(self) -> bool:
        return bool(self.flags & KEYEVENTF_UNICODE)

    def released(self) -> "WindowsStroke":
        """Returns the release of the same key."""
        return self._replace(flags=self.flags | KEYEVENTF_KEYUP)


class InputRefused(NoAnswer):
    """Windows took only the first `sent` of the strokes, as while input is blocked or the secure desktop is up."""

    def __init__(self, sent: int) -> None:
        super().__init__()
        self.sent = sent


def send(strokes: Sequence[WindowsStroke], tag: int = OWN_EVENT_TAG) -> None:
    inputs = (InputWithKey * len(strokes))()
    for index, stroke in enumerate(strokes):
        inputs[index] = InputWithKey(_INPUT_KEYBOARD, KeyInput(stroke.key, stroke.scan, stroke.flags, tag=tag))
    sent = api.SendInput(len(inputs), inputs, ctypes.sizeof(InputWithKey))
    if sent < len(inputs):
        log.debug("SendInput took only %s of %s strokes", sent, len(inputs))
        raise InputRefused(sent)


def is_down(key: int) -> bool:
    """Whether the key is down as the system sees it. It has not seen a press or release that a hook suppressed."""
    return bool(api.GetAsyncKeyState(key) < 0)  # The sign is the bit for that.


def modifiers_down() -> set[int]:
    return {key for key in MODIFIER_KEYS if is_down(key)}


def mask_lone_modifier() -> None:
    """Taps a key with no meaning, so that Alt or the Windows key does not count as tapped alone and open a menu."""
    send(_tap(VK_UNASSIGNED))


def probe() -> None:
    """Sends the hook the release of a key with no meaning, which does nothing if it reaches the application."""
    send([_press_of(VK_UNASSIGNED).released()], PROBE_TAG)


def write(text: str, erasing: int = 0) -> None:
    """Presses Backspace `erasing` times, and types the text as Unicode, which needs no key in the layout."""
    strokes = _tap(VK_BACK) * erasing
    for utf16_unit in memoryview(text.encode("utf-16-le")).cast("H"):
        unit_press = WindowsStroke.of_unicode(utf16_unit)
        strokes += [unit_press, unit_press.released()]
    send(_with_only_modifiers((), strokes))


def press(chord: Chord, tag: int = OWN_EVENT_TAG) -> None:
    send(strokes_of(chord), tag)


def strokes_of(chord: Chord) -> list[WindowsStroke]:
    return _with_only_modifiers(chord.modifiers, _tap(_virtual_key_of(chord.key)))


def _virtual_key_of(name: str) -> int:
    if name in KEY_BY_NAME:
        return KEY_BY_NAME[name]
    if name.isalnum():
        return ord(name)  # A capital's or a digit's code is that of its key.
    return int(api.VkKeyScanExW(name, front_layout()) & 0xFF)  # The high byte has the modifiers that it needs.


def _with_only_modifiers(modifiers: Collection[str], strokes: list[WindowsStroke]) -> list[WindowsStroke]:
    """Wraps the strokes so that they get these modifiers and no others, and the user's are down again afterwards.

    While the user holds Alt, a plain `x` becomes: mask, Alt up, `x`, Alt down, mask. Each mask is a tap of a key with
    no meaning, as in `mask_lone_modifier`.
    """
    down = modifiers_down()
    unwanted: list[int] = []
    for name, keys in KEYS_BY_MODIFIER.items():
        if name not in modifiers:
            unwanted += down.intersection(keys)
    lacking = [KEYS_BY_MODIFIER[name].left for name in modifiers if down.isdisjoint(KEYS_BY_MODIFIER[name])]
    if KEYS_BY_MODIFIER["Alt"].right in unwanted:
        # As AltGr it brings a left Ctrl along. One that we pressed again would stay down.
        unwanted = [key for key in unwanted if key != KEYS_BY_MODIFIER["Ctrl"].left]
    mask = _tap(VK_UNASSIGNED) if unwanted else []
    before = [*mask, *_releases(unwanted), *_presses(lacking)]
    after = [*_releases(lacking), *_presses(unwanted), *mask]
    return [*before, *strokes, *after]


def _tap(key: int) -> list[WindowsStroke]:
    key_press = _press_of(key)
    return [key_press, key_press.released()]


def _presses(keys: Iterable[int]) -> list[WindowsStroke]:
    return [_press_of(key) for key in keys]


def _releases(keys: Iterable[int]) -> list[WindowsStroke]:
    return [_press_of(key).released() for key in keys]


def _press_of(key: int) -> WindowsStroke:
    scan = api.MapVirtualKeyExW(key, _MAPVK_VK_TO_VSC, front_layout())
    return WindowsStroke(key, scan, KEYEVENTF_EXTENDEDKEY if key in EXTENDED_KEYS else 0)
