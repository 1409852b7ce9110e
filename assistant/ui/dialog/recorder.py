"""Records a shortcut as it is pressed."""

from collections.abc import Callable
from typing import cast

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from assistant.settings.chord import Chord
from assistant.settings.declarations import Declaration
from assistant.settings.values import DIGITS, FUNCTION_KEYS, Key, PickKeys
from assistant.ui.chords import chord_of
from assistant.ui.widgets import button, dressed

# Esc and Tab can be recorded too, so waiting this many milliseconds is the keyboard's way out.
PATIENCE = 8000
_PICKS = {FUNCTION_KEYS: "F1, F2, …", DIGITS: "1, 2, …"}


class Recorder(QWidget):
    def __init__(self, declared: Declaration, save: Callable[[object], None]) -> None:
        super().__init__()
        self._save, self._label, self._text = save, declared.label, ""
        self._picks = isinstance(declared.values, PickKeys)
        self.key = dressed(QPushButton(), checkable=True, autoDefault=False)
        self.key.setMinimumWidth(9 * self.fontMetrics().height())
        self.key.toggled.connect(self._listen)
        self.key.installEventFilter(self)
        self._timer = QTimer(self, singleShot=True, interval=PATIENCE)
        self._timer.timeout.connect(lambda: self.key.setChecked(False))
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.key)
        layout.addWidget(button("Default", lambda: save(declared.default), f"The default for “{declared.label}”"))
        if declared.values == Key(optional=True):
            layout.addWidget(button("None", lambda: save(None), f"No shortcut for “{declared.label}”"))
        self.setFocusProxy(self.key)

    def show_value(self, value: object) -> None:
        self._text = _PICKS.get(str(value), f"{value}+1, 2, …") if self._picks else str(value)
        self._listen(self.key.isChecked())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not self.key.isChecked():
            return False
        if event.type() == QEvent.Type.FocusOut:
            self.key.setChecked(False)
        elif event.type() == QEvent.Type.KeyPress and (chord := chord_of(cast(QKeyEvent, event))):
            self.key.setChecked(False)
            self._save(_pick_keys(chord) if self._picks else chord)
        event.accept()
        return event.type() in (QEvent.Type.KeyPress, QEvent.Type.ShortcutOverride)

    def _listen(self, on: bool) -> None:
        self._timer.start() if on else self._timer.stop()
        self.key.setText(("Press the first item's key" if self._picks else "Press the keys") if on else self._text)
        self.key.setAccessibleName(f"{self._label}: {self.key.text()}")


def _pick_keys(chord: Chord) -> str:
    if chord.key.isdigit():
        return "+".join(chord.modifiers) or DIGITS
    return FUNCTION_KEYS if chord == Chord("F1") else str(chord)
