"""The fixes of the whole text: found by the worker, underlined, and kept in place as the text changes."""

from dataclasses import dataclass

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QPalette, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from assistant.correction.fix import Fix, Kind, Verdict, allowed
from assistant.service.loader import ModelStatus
from assistant.service.review import Review, Reviewed
from assistant.ui.editor import Editor, units
from assistant.ui.services import Services
from assistant.ui.theme import REMOVED, faded, ink

# Milliseconds with no change before the text is checked.
SETTLE = 500
# Qt moves every mark at each key. Later ones come up as these are dealt with.
MOST_MARKS = 500


@dataclass(frozen=True, eq=False)
class Mark:
    fix: Fix
    cursor: QTextCursor

    @property
    def stands(self) -> bool:
        return self.cursor.selectedText() == self.fix.edit.old


class Marks(QObject):
    changed = Signal()
    _reviewed = Signal(object)

    def __init__(self, services: Services, editor: Editor) -> None:
        super().__init__(editor)
        self._worker, self._editor, self._review = services.worker, editor, Review(self._reviewed.emit)
        self._marks: list[Mark] = []
        self._skipped: list[Mark] = []
        self._asked: str | None = None
        # The share of the text that has been checked.
        self.progress = 1.0
        self._timer = QTimer(self, singleShot=True, interval=SETTLE)
        self._timer.timeout.connect(self._ask)
        self._reviewed.connect(self._take)
        editor.textChanged.connect(self._on_change)
        services.bridge.model_changed.connect(self._on_model)

    @property
    def open(self) -> list[Mark]:
        return [mark for mark in self._marks if mark.fix.verdict is not Verdict.REFUSE]

    @property
    def refused(self) -> list[Mark]:
        return [mark for mark in self._marks if mark.fix.verdict is Verdict.REFUSE]

    def at(self, position: int) -> Mark | None:
        return next((m for m in self.open if m.cursor.selectionStart() <= position <= m.cursor.selectionEnd()), None)

    def accept(self, marks: list[Mark]) -> int:
        """One step for the editor's undo. Returns how many still fitted."""
        standing, step = [mark for mark in marks if mark.stands], self._editor.textCursor()
        step.beginEditBlock()
        for mark in standing:
            QTextCursor(mark.cursor).insertText(mark.fix.edit.new)
        step.endEditBlock()
        return len(standing)

    def skip(self, mark: Mark) -> None:
        self._skipped.append(mark)
        self._show([other for other in self._marks if other is not mark])

    def _on_model(self, status: ModelStatus) -> None:
        if not status.busy:
            self._ask()

    def _on_change(self) -> None:
        self._asked = None
        self._timer.start()
        if not all(mark.stands for mark in self._marks):
            self._show([mark for mark in self._marks if mark.stands])

    def _ask(self) -> None:
        self._asked = self._editor.text()
        self._worker.begin(self._review.of(self._asked))

    def _take(self, reviewed: Reviewed) -> None:
        if reviewed.text is not self._asked:
            return
        self._skipped = [mark for mark in self._skipped if mark.stands]
        skipped = {(mark.cursor.selectionStart(), mark.fix.edit.old) for mark in self._skipped}
        marks: list[Mark] = []
        done = position = 0
        refused = [fix for fix in reviewed.fixes if fix.verdict is Verdict.REFUSE][:MOST_MARKS]
        for fix in sorted(allowed(reviewed.fixes)[: MOST_MARKS + len(skipped)] + refused, key=lambda fix: fix.edit):
            position, done = position + units(reviewed.text[done : fix.edit.start]), fix.edit.start
            if (position, fix.edit.old) not in skipped:
                marks.append(Mark(fix, self._editor.span(position, position + units(fix.edit.old))))
        checked = position + units(reviewed.text[done : reviewed.done])
        self.progress = reviewed.done / len(reviewed.text) if reviewed.text else 1.0
        self._show([*marks, *(mark for mark in self._marks if mark.cursor.selectionStart() >= checked)])

    def _show(self, marks: list[Mark]) -> None:
        self._marks, palette, underlines = marks, self._editor.palette(), []
        for mark in self.open:
            looks = QTextCharFormat()
            looks.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
            is_spelling = mark.fix.kind is Kind.SPELLING
            looks.setUnderlineColor(ink(REMOVED, palette) if is_spelling else palette.color(QPalette.ColorRole.Link))
            looks.setBackground(faded(looks.underlineColor(), 0.14))
            underline = QTextEdit.ExtraSelection()
            underline.cursor, underline.format = mark.cursor, looks
            underlines.append(underline)
        self._editor.setExtraSelections(underlines)
        self.changed.emit()
