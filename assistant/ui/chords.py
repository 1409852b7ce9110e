"""From Qt's key events to chords."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from assistant.settings.chord import Chord

_Modifier = Qt.KeyboardModifier
_MODIFIERS = {
    "Ctrl": _Modifier.ControlModifier,
    "Alt": _Modifier.AltModifier,
    "Shift": _Modifier.ShiftModifier,
    "Super": _Modifier.MetaModifier,
}
if sys.platform == "darwin":  # Qt calls Command "Control" there, and the other way round.
    _MODIFIERS["Ctrl"], _MODIFIERS["Super"] = _MODIFIERS["Super"], _MODIFIERS["Ctrl"]
_NAMES = {"Backtab": "Tab", "Ins": "Insert", "Return": "Enter"}
# The top row's digits go by their place, as on the desktop.
_FIRST_DIGIT = {"linux": 10, "win32": 2}
_DIGITS = dict(enumerate("1234567890", _FIRST_DIGIT[sys.platform])) if sys.platform in _FIRST_DIGIT else {}
if sys.platform == "darwin":
    _DIGITS = dict(zip((18, 19, 20, 21, 23, 22, 26, 28, 25, 29), "1234567890", strict=True))
_HELD = {Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_AltGr, Qt.Key.Key_Shift, Qt.Key.Key_Meta}
_HELD |= {Qt.Key.Key_Super_L, Qt.Key.Key_Super_R}


def chord_of(event: QKeyEvent) -> Chord | None:
    """None for a modifier alone, and for a digit on the number pad. It may be one that no setting takes."""
    place = event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode()
    name = _DIGITS.get(place) or QKeySequence(event.key()).toString()
    if event.key() in _HELD or (name.isdigit() and event.modifiers() & _Modifier.KeypadModifier):
        return None
    return Chord(_NAMES.get(name, name), tuple(held for held, flag in _MODIFIERS.items() if event.modifiers() & flag))
