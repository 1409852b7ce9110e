"""The actions of the pad's File menu."""

from pathlib import Path

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QFileDialog, QWidget

from assistant.debug import log
from assistant.program import NAME
from assistant.storage.document import UTF8_WITH_BOM, Document, NarrowEncodingError
from assistant.ui.messages import ask, errors_shown
from assistant.ui.text_edit import ExactTextEdit

_SAVE = "&Save"
_DISCARD = "&Discard"
_SAVE_AS = "Save &as…"
_OVERWRITE = "&Overwrite"
_FILE_TYPES = "Text (*.txt *.md);;All files (*)"


class FileActions:
    """The pad's New, Open, Save and Save as. None of them drops unsaved work unasked."""

    def __init__(self, window: QWidget, editor: ExactTextEdit) -> None:
        self._window = window
        self._editor = editor
        # None while the text has no file.
        self._document: Document | None = None
        editor.modificationChanged.connect(window.setWindowModified)
        self._set_document(None)

    def may_drop_the_text(self) -> bool:
        """Returns whether the text may go. If it is not saved, this asks, and saves it if the user says so."""
        is_empty_and_untitled = self._document is None and not self._editor.text()
        if not self._editor.document().isModified() or is_empty_and_untitled:
            return True
        answer = ask(self._window, "The pad has changes that are not saved.", _SAVE, _DISCARD)
        if answer == _SAVE:
            return self.save()
        return answer == _DISCARD

    def new(self) -> bool:
        """Empties the pad, and returns whether the user let it."""
        if not self.may_drop_the_text():
            return False
        self._editor.set_text("")
        self._set_document(None)
        return True

    def open(self, path: Path | None = None) -> None:
        """Opens the file, or else one that the user chooses."""
        if not self.may_drop_the_text():
            return
        if path is None:
            file, _ = QFileDialog.getOpenFileName(self._window, "Open", filter=_FILE_TYPES)
            if not file:
                return
            path = Path(file)
        with errors_shown(self._window):
            document = Document(path)
            text = document.read()
            log.debug("The pad opened a file of %s characters", len(text))
            self._editor.set_text(text)
            self._editor.moveCursor(QTextCursor.MoveOperation.Start)
            self._set_document(document)

    def save(self) -> bool:
        """Saves the text, and returns whether it did."""
        document = self._document
        if document is None:
            return self.save_as()
        if document.was_changed_by_another():
            question = f"Another program has changed {document.path.name} since it was opened."
            answer = ask(self._window, question, _SAVE_AS, _OVERWRITE)
            if answer is None:
                return False
            if answer == _SAVE_AS:
                return self.save_as()
        return self._write(document)

    def save_as(self) -> bool:
        """Saves the text under a name that the user chooses, and returns whether it did."""
        suggested_name = str(self._document.path) if self._document else "Untitled.txt"
        file, _ = QFileDialog.getSaveFileName(self._window, "Save as", suggested_name, _FILE_TYPES)
        if not file:
            return False
        return self._write(Document(Path(file), copy_of=self._document))

    def _write(self, document: Document) -> bool:
        text = self._editor.text()
        with errors_shown(self._window):
            try:
                document.write(text)
            except NarrowEncodingError as refusal:
                if not ask(self._window, str(refusal), "Save as &UTF-8"):
                    return False
                document.write(text, UTF8_WITH_BOM)
            log.debug("The pad saved %s characters", len(text))
            self._set_document(document)
            return True
        return False

    def _set_document(self, document: Document | None) -> None:
        """Notes that the editor's text is that of the document, with no changes."""
        self._document = document
        # In a title, "[*]" is where Qt marks unsaved changes, and doubling escapes it.
        name = document.path.name.replace("[*]", "[*][*]") if document else "Untitled"
        self._window.setWindowTitle(f"{name}[*] – Writing pad – {NAME}")
        self._editor.document().setModified(False)
