"""Opens and saves the pad's text, and never drops unsaved work unasked."""

from pathlib import Path

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QFileDialog, QWidget

from assistant.program import NAME
from assistant.storage.document import Document
from assistant.storage.encodings import Encoding
from assistant.ui.editor import Editor
from assistant.ui.messages import ask, errors_shown

SAVE, DISCARD = "&Save", "&Discard"
_FILTER = "Text (*.txt *.md);;All files (*)"
# A program that wrote Windows-1252 knows UTF-8 only by its BOM.
_UTF8_WITH_BOM = Encoding("UTF-8", has_bom=True)


class Files:
    def __init__(self, window: QWidget, editor: Editor) -> None:
        self._document: Document | None = None
        self._window, self._editor = window, editor
        editor.modificationChanged.connect(window.setWindowModified)
        self._adopt(None)

    def may_drop_the_text(self) -> bool:
        if not self._editor.document().isModified() or (self._document is None and not self._editor.text()):
            return True
        answer = ask(self._window, "The pad has changes that are not saved.", SAVE, DISCARD)
        return answer == DISCARD or (answer == SAVE and self.save())

    def new(self) -> bool:
        if agreed := self.may_drop_the_text():
            self._editor.setPlainText("")
            self._adopt(None)
        return agreed

    def open(self, path: Path | None = None) -> None:
        if not self.may_drop_the_text():
            return
        if file := path or QFileDialog.getOpenFileName(self._window, "Open", filter=_FILTER)[0]:
            with errors_shown(self._window):
                document = Document(Path(file))
                self._editor.setPlainText(document.read())
                self._editor.moveCursor(QTextCursor.MoveOperation.Start)
                self._adopt(document)

    def save(self) -> bool:
        if not (document := self._document):
            return self.save_as()
        question = f"Another program has changed {document.path.name} since it was opened."
        if document.was_changed_by_another():
            answer = ask(self._window, question, "Save &as…", "&Overwrite")
            if answer != "&Overwrite":
                return bool(answer) and self.save_as()
        return self._write(document)

    def save_as(self) -> bool:
        name = str(self._document.path) if self._document else "Untitled.txt"
        file = QFileDialog.getSaveFileName(self._window, "Save as", name, _FILTER)[0]
        return bool(file) and self._write(Document(Path(file), like=self._document))

    def _write(self, document: Document) -> bool:
        text = self._editor.text()
        encoding = document.encoding
        if not encoding.can_hold(text) and _UTF8_WITH_BOM.can_hold(text):
            question = f"{document.path.name} is in {encoding.name}, which lacks some of the characters in this text."
            if not ask(self._window, question, "Save as &UTF-8"):
                return False
            encoding = _UTF8_WITH_BOM
        with errors_shown(self._window):
            document.write(text, encoding)
            self._adopt(document)
            return True
        return False

    def _adopt(self, document: Document | None) -> None:
        self._document = document
        name = document.path.name.replace("[*]", "[*][*]") if document else "Untitled"
        self._window.setWindowTitle(f"{name}[*] – Writing pad – {NAME}")
        self._editor.document().setModified(False)
