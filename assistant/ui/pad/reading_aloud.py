"""The pad's button that reads its text aloud."""

from typing import Any

from PySide6.QtWidgets import QPushButton

from assistant.ui.messages import errors_shown
from assistant.ui.speech import open_voice
from assistant.ui.text_edit import ExactTextEdit

_READ = "&Read aloud"
_STOP = "Stop &reading"


class ReadAloudButton(QPushButton):
    """A button that speaks the selection, or else the whole text. While it speaks, it stops that."""

    def __init__(self, editor: ExactTextEdit) -> None:
        super().__init__(_READ, autoDefault=False)
        self._editor = editor
        # It is opened when it is first needed.
        self.voice: Any = None
        self.clicked.connect(self._toggle)

    def use_voice(self, voice: Any) -> None:
        self.voice = voice
        voice.stateChanged.connect(lambda: self.setText(_STOP if self._is_speaking() else _READ))

    def stop(self) -> None:
        if self.voice:
            self.voice.stop()

    def _is_speaking(self) -> bool:
        return bool(self.voice and self.voice.state() == self.voice.State.Speaking)

    def _toggle(self) -> None:
        if self._is_speaking():
            self.stop()
            return
        cursor = self._editor.textCursor()
        text = self._editor.text_between(cursor.selectionStart(), cursor.selectionEnd()) or self._editor.text()
        with errors_shown(self):
            if not self.voice:
                self.use_voice(open_voice())
            self.voice.say(text)
        self._editor.setFocus()
