"""The input widget for a shortcut, which records it as it is pressed."""

from typing import cast

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from assistant.settings.chord import Chord
from assistant.settings.declarations import Declaration
from assistant.settings.values import DIGITS, FUNCTION_KEYS, PickKeysType, ShortcutType
from assistant.ui.chords import chord_of
from assistant.ui.dialog.inputs import Save
from assistant.ui.widgets import button, lines_px, with_properties

# Esc and Tab can be recorded too, so waiting this long is the keyboard's way out.
_RECORDING_TIMEOUT_MS = 8000
_BARE_PICK_KEYS_LABELS = {FUNCTION_KEYS: "F1, F2, …", DIGITS: "1, 2, …"}


class ShortcutRecorder(QWidget):
    """A button that shows a shortcut. While it is pressed in, the next chord becomes the new shortcut."""

    def __init__(self, declaration: Declaration, save: Save) -> None:
        super().__init__()
        self._save = save
        self._label = declaration.label
        self._is_for_pick_keys = isinstance(declaration.value_type, PickKeysType)
        self._value_text = ""

        self.record_button = with_properties(QPushButton(), checkable=True, autoDefault=False)
        self.record_button.setMinimumWidth(lines_px(self, 9))
        self.record_button.toggled.connect(self._show_state)
        self.record_button.installEventFilter(self)
        self._timeout_timer = QTimer(self, singleShot=True, interval=_RECORDING_TIMEOUT_MS)
        self._timeout_timer.timeout.connect(self._stop_recording)

        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.record_button)
        layout.addWidget(button("Default", lambda: save(declaration.default), f"The default for “{self._label}”"))
        if declaration.value_type == ShortcutType(optional=True):
            layout.addWidget(button("None", lambda: save(None), f"No shortcut for “{self._label}”"))
        self.setFocusProxy(self.record_button)

    def show_value(self, value: object) -> None:
        if self._is_for_pick_keys:
            self._value_text = _BARE_PICK_KEYS_LABELS.get(str(value), f"{value}+1, 2, …")
        else:
            self._value_text = str(value)
        self._show_state(self.record_button.isChecked())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """While recording, keeps every key from the button and from the dialog's own shortcuts."""
        if not self.record_button.isChecked():
            return False
        if event.type() == QEvent.Type.FocusOut:
            self._stop_recording()
        elif event.type() == QEvent.Type.KeyPress:
            self._record(cast(QKeyEvent, event))
        event.accept()
        return event.type() in (QEvent.Type.KeyPress, QEvent.Type.ShortcutOverride)

    def _record(self, event: QKeyEvent) -> None:
        chord = chord_of(event)
        if chord:
            self._stop_recording()
            self._save(_pick_keys_starting_with(chord) if self._is_for_pick_keys else chord)

    def _stop_recording(self) -> None:
        self.record_button.setChecked(False)

    def _show_state(self, is_recording: bool) -> None:
        if is_recording:
            self._timeout_timer.start()
            text = "Press the first item's key" if self._is_for_pick_keys else "Press the keys"
        else:
            self._timeout_timer.stop()
            text = self._value_text
        self.record_button.setText(text)
        self.record_button.setAccessibleName(f"{self._label}: {text}")


def _pick_keys_starting_with(chord: Chord) -> str:
    """Returns the value of `key_pick` for a first item's key. Any other chord stays as it is, to be refused."""
    if chord.key.isdigit():
        return "+".join(chord.modifiers) or DIGITS
    return FUNCTION_KEYS if chord == Chord("F1") else str(chord)
