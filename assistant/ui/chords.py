"""The translation of Qt's key events into chords."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from assistant.host import IS_LINUX, IS_MACOS, IS_WINDOWS
from assistant.settings.chord import Chord

_Modifier = Qt.KeyboardModifier
_DIGIT_ROW = "1234567890"
# Qt's names for the keys that the settings name otherwise.
_KEY_NAMES = {"Backtab": "Tab", "Ins": "Insert", "Return": "Enter"}
_MODIFIER_KEYS = {
    Qt.Key.Key_Control,
    Qt.Key.Key_Alt,
    Qt.Key.Key_AltGr,
    Qt.Key.Key_Shift,
    Qt.Key.Key_Meta,
    Qt.Key.Key_Super_L,
    Qt.Key.Key_Super_R,
}


@dataclass(frozen=True)
class _PlatformKeys:
    """What differs between the platforms in Qt's key events."""

    # The codes of the keys of `_DIGIT_ROW`. They go by their place, as on the desktop, whatever the layout types.
    digit_codes: Sequence[int] = ()
    key_code: Callable[[QKeyEvent], int] = QKeyEvent.nativeScanCode
    ctrl_flag: Qt.KeyboardModifier = _Modifier.ControlModifier
    super_flag: Qt.KeyboardModifier = _Modifier.MetaModifier


def _this_platform() -> _PlatformKeys:
    if IS_LINUX:
        return _PlatformKeys(digit_codes=range(10, 20))
    if IS_WINDOWS:
        return _PlatformKeys(digit_codes=range(2, 12))
    if IS_MACOS:
        return _PlatformKeys(
            digit_codes=(18, 19, 20, 21, 23, 22, 26, 28, 25, 29),
            key_code=QKeyEvent.nativeVirtualKey,
            # Qt calls Command "Control" there, and the other way round.
            ctrl_flag=_Modifier.MetaModifier,
            super_flag=_Modifier.ControlModifier,
        )
    return _PlatformKeys()


_PLATFORM = _this_platform()
_DIGIT_BY_CODE = dict(zip(_PLATFORM.digit_codes, _DIGIT_ROW, strict=False))
_MODIFIER_FLAGS: Mapping[str, Qt.KeyboardModifier] = {
    "Ctrl": _PLATFORM.ctrl_flag,
    "Alt": _Modifier.AltModifier,
    "Shift": _Modifier.ShiftModifier,
    "Super": _PLATFORM.super_flag,
}


def chord_of(event: QKeyEvent) -> Chord | None:
    """Returns the event's chord, which may be one that no setting takes.

    A modifier alone has none, and neither has a digit on the number pad.
    """
    if event.key() in _MODIFIER_KEYS:
        return None
    name = _DIGIT_BY_CODE.get(_PLATFORM.key_code(event)) or QKeySequence(event.key()).toString()
    if name.isdigit() and event.modifiers() & _Modifier.KeypadModifier:
        return None
    modifiers = tuple(modifier for modifier, flag in _MODIFIER_FLAGS.items() if event.modifiers() & flag)
    return Chord(_KEY_NAMES.get(name, name), modifiers)
