"""Sends key presses on macOS. Each event carries its own modifiers, so those that the user holds do not count."""

from typing import Any

import Quartz

from assistant.desktop.core.text import utf16_units
from assistant.desktop.macos.keys import CODE_BY_NAME, FLAG_BY_MODIFIER, US_SIGN_BY_CODE
from assistant.settings.chord import Chord

# Marks our own events for the tap. That an event was posted is no sign: the Accessibility Keyboard posts the user's.
OWN_EVENT_TAG = 0x54595041
# Marks the event that shows whether the tap still gets keys.
PROBE_TAG = OWN_EVENT_TAG + 1
_F20_CODE = 0x5A
# An event carries no more than 20 UTF-16 units, and a character takes up to two.
_MOST_CHARACTERS_PER_EVENT = 10
_CODE_BY_KEY = {sign: code for code, sign in US_SIGN_BY_CODE.items()} | CODE_BY_NAME


def post(event: Any, tag: int = OWN_EVENT_TAG) -> None:
    Quartz.CGEventSetIntegerValueField(event, Quartz.kCGEventSourceUserData, tag)
    Quartz.CGEventPost(Quartz.kCGSessionEventTap, event)


def press(chord: Chord, tag: int = OWN_EVENT_TAG, code: int | None = None) -> None:
    """Presses the chord on the key with this code, or else on its key in the US layout."""
    if code is None:
        code = _CODE_BY_KEY[chord.key]
    flags = sum(FLAG_BY_MODIFIER[name] for name in chord.modifiers)
    for event in _press_and_release(code, flags):
        post(event, tag)


def probe() -> None:
    """Posts the tap the release of a key that few keyboards have, which does nothing if it reaches the application."""
    post(_key_event(_F20_CODE, is_press=False), PROBE_TAG)


def write(text: str, erasing: int = 0) -> None:
    """Presses Backspace `erasing` times, and types the text as Unicode, which needs no key in the layout."""
    for _ in range(erasing):
        press(Chord("Backspace"))
    for start in range(0, len(text), _MOST_CHARACTERS_PER_EVENT):
        part = text[start : start + _MOST_CHARACTERS_PER_EVENT]
        for event in _press_and_release(code=0, flags=0):
            Quartz.CGEventKeyboardSetUnicodeString(event, utf16_units(part), part)
            post(event)


def _press_and_release(code: int, flags: int) -> list[Any]:
    events = [_key_event(code, is_press=True), _key_event(code, is_press=False)]
    for event in events:
        Quartz.CGEventSetFlags(event, flags)
    return events


def _key_event(code: int, is_press: bool) -> Any:
    return Quartz.CGEventCreateKeyboardEvent(None, code, is_press)
