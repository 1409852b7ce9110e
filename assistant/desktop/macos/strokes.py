"""Key presses of our own. Each event carries its modifiers, so those that the user holds do not count."""

from typing import Any

import Quartz

from assistant.desktop.core.text import utf16_units
from assistant.desktop.macos.keys import FLAGS, NAMED, PLACES
from assistant.settings.chord import Chord

# Marks our own events for the tap. The Accessibility Keyboard posts events too, and those are the user's.
TAG = 0x54595041
# Marks the event that shows whether the tap still gets keys.
PROBE_TAG = TAG + 1
_F20 = 0x5A
# An event carries no more than 20 UTF-16 units.
_MOST_LETTERS = 10
_CODES = {sign: code for code, sign in PLACES.items()} | NAMED


def post(event: Any, tag: int = TAG) -> None:
    Quartz.CGEventSetIntegerValueField(event, Quartz.kCGEventSourceUserData, tag)
    Quartz.CGEventPost(Quartz.kCGSessionEventTap, event)


def press(chord: Chord, tag: int = TAG, code: int | None = None) -> None:
    """With no code, the key is that of the US layout."""
    for event in _events(_CODES[chord.key] if code is None else code, sum(FLAGS[name] for name in chord.modifiers)):
        post(event, tag)


def probe() -> None:
    """Posts the release of a key that few keyboards have, which does nothing if it reaches the application."""
    post(Quartz.CGEventCreateKeyboardEvent(None, _F20, False), PROBE_TAG)


def write(text: str, erasing: int = 0) -> None:
    for _ in range(erasing):
        press(Chord("Backspace"))
    for start in range(0, len(text), _MOST_LETTERS):
        part = text[start : start + _MOST_LETTERS]
        for event in _events(0, 0):
            Quartz.CGEventKeyboardSetUnicodeString(event, utf16_units(part), part)
            post(event)


def _events(code: int, flags: int) -> list[Any]:
    events = [Quartz.CGEventCreateKeyboardEvent(None, code, is_press) for is_press in (True, False)]
    for event in events:
        Quartz.CGEventSetFlags(event, flags)
    return events
