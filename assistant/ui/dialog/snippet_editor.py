"""The window in which a snippet is written or changed."""

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QPlainTextEdit, QWidget

from assistant.errors import UserError, describe
from assistant.personal.snippets import Snippet
from assistant.personal.store import PersonalStore
from assistant.ui.messages import ask
from assistant.ui.widgets import Hint, PlainLabel, column, resize_in_lines, with_properties

_TRIGGER_HELP = "A few characters that you type for nothing else, such as ;sig"
_TEXT_HELP = "{date} gives today's date, and {date:%d/%m/%Y} the same in figures."


class SnippetEditor(QDialog):
    """A trigger and a text. It stays open until they are saved or the user cancels, so that no fault loses the text."""

    def __init__(self, parent: QWidget, store: PersonalStore, trigger: str = "", text: str = "") -> None:
        """`trigger` is that of the snippet to change, if it is not a new one."""
        super().__init__(parent)
        self.setWindowTitle("Edit the snippet" if trigger else "New snippet")
        self._store = store
        self._old_trigger = trigger

        self.trigger = QLineEdit(trigger)
        self.text = with_properties(QPlainTextEdit(text), tabChangesFocus=True)
        self.message = Hint()
        self.message.hide()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Save | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self._save)
        buttons.rejected.connect(self.reject)
        buttons.button(QDialogButtonBox.StandardButton.Save).setText("&Save")
        QShortcut(QKeySequence("Ctrl+Return"), self).activated.connect(self._save)
        column(
            _label_for("T&rigger", self.trigger),
            self.trigger,
            Hint(_TRIGGER_HELP),
            _label_for("&Text", self.text),
            self.text,
            Hint(_TEXT_HELP),
            self.message,
            buttons,
            parent=self,
            margin=12,
            grows=self.text,
        )
        resize_in_lines(self, width=32, height=22)

    def reject(self) -> None:
        if not self.text.document().isModified() or ask(self, "Discard what you have written?", "&Discard"):
            super().reject()

    def _save(self) -> None:
        try:
            # `toPlainText` would turn a no-break space into a plain one.
            snippet = Snippet.checked(self.trigger.text(), self.text.document().toRawText())
            if snippet.trigger != self._old_trigger and self._store.snippets.text_of(snippet.trigger) is not None:
                raise UserError(f"You have another snippet with the trigger {snippet.trigger}.")
            self._store.save_snippet(snippet, self._old_trigger)
        except UserError as error:
            self.message.show_fault(describe(error))
        else:
            self.accept()


def _label_for(text: str, field: QWidget) -> PlainLabel:
    label = PlainLabel(text)
    label.setBuddy(field)
    return label
