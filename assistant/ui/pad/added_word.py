"""The pad's way of adding a word to the dictionary."""

from PySide6.QtWidgets import QWidget

from assistant.personal.store import PersonalStore
from assistant.ui.messages import errors_shown
from assistant.ui.pad.fix_marks import FixMark, FixMarks
from assistant.ui.widgets import Hint, button, column, row


class AddedWordNotice(QWidget):
    """A line that confirms the word that was added last, with a button to undo that. It is hidden until then."""

    def __init__(self, words: PersonalStore, marks: FixMarks) -> None:
        super().__init__()
        self._words = words
        self._marks = marks
        self._word = ""
        self._label = Hint()
        column(row(self._label, button("Undo", self._undo, "Undo adding the word"), grows=self._label), parent=self)
        self.hide()

    def add(self, mark: FixMark) -> None:
        with errors_shown(self):
            self._words.add(mark.fix.edit.old)
            self._word = mark.fix.edit.old
            self._marks.remove(mark)
            self.show()
            self._label.show_message(f"Added “{self._word}” to your words.")

    def _undo(self) -> None:
        with errors_shown(self):
            self._words.forget([self._word])
            self.hide()
