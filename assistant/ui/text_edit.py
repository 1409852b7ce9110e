"""Qt's plain text editor, made to give back exactly the text that it was given."""

from PySide6.QtCore import QMimeData, QRect
from PySide6.QtGui import QKeyEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from assistant.storage.document import MOST_DOCUMENT_CHARACTERS
from assistant.ui.messages import show_error

# Qt holds each line end as this character.
_PARAGRAPH_SEPARATOR = "\u2029"
_BOM = "\ufeff"


def utf16_length(text: str) -> int:
    """Returns the text's length as Qt counts it, where an emoji is two units."""
    return len(text.encode("utf-16-le")) // 2


def caret_on_screen(editor: QPlainTextEdit) -> QRect:
    caret = editor.cursorRect()
    return QRect(editor.viewport().mapToGlobal(caret.topLeft()), caret.size())


class ExactTextEdit(QPlainTextEdit):
    """A text field that changes no character on the way in or out. Its positions count UTF-16 units, as Qt's do."""

    def text(self) -> str:
        """Returns the whole text. `toPlainText` would turn no-break spaces into plain ones."""
        return self.document().toRawText().replace(_PARAGRAPH_SEPARATOR, "\n")

    def set_text(self, text: str) -> None:
        """Replaces the whole text, and forgets the steps to undo."""
        # PySide takes a string's first character for a BOM if it can be one: it drops U+FEFF, and after U+FFFE it
        # swaps the bytes of all the rest. A BOM of our own in front is dropped in their place.
        if text.startswith((_BOM, "\ufffe")):
            text = _BOM + text
        self.setPlainText(text)

    def text_between(self, start: int, end: int) -> str:
        return self.selection(start, end).selectedText().replace(_PARAGRAPH_SEPARATOR, "\n")

    def selection(self, start: int, end: int) -> QTextCursor:
        """Returns a new cursor that selects this range, and moves with it as the text changes."""
        cursor = QTextCursor(self.document())
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def character_start(self, position: int) -> int:
        """Returns the position, or the one before it where that is the middle of an emoji."""
        is_low_surrogate = "\udc00" <= self.document().characterAt(position) <= "\udfff"
        return position - 1 if is_low_surrogate else position

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.InsertLineSeparator):  # Qt's own would be saved as U+2028.
            self.insertPlainText("\n")
        else:
            super().keyPressEvent(event)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if self.document().characterCount() + len(source.text()) > MOST_DOCUMENT_CHARACTERS:
            show_error(self, f"Nothing was pasted: the limit is {MOST_DOCUMENT_CHARACTERS:,} characters.")
        else:
            super().insertFromMimeData(source)
