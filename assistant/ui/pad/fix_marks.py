"""The fixes of the pad's whole text: found by the worker, underlined, and kept in place as the text changes."""

from dataclasses import dataclass

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QPalette, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from assistant.correction.fix import Fix, Kind, Verdict, allowed
from assistant.debug import log
from assistant.service.loader import ModelStatus
from assistant.service.review import Review, Reviewed
from assistant.ui.colours import RED, with_opacity
from assistant.ui.services import Services
from assistant.ui.text_edit import ExactTextEdit, utf16_length

# The text is reviewed once it has not changed for this long.
_REVIEW_DELAY_MS = 500
# Qt moves every mark at each key. Later ones come up as these are dealt with.
_MOST_MARKS = 500
_BACKGROUND_OPACITY = 0.14


@dataclass(frozen=True, eq=False)
class FixMark:
    """A fix, and a cursor that selects its words. Qt keeps the cursor on them as the text around them changes."""

    fix: Fix
    cursor: QTextCursor

    @property
    def is_intact(self) -> bool:
        """Whether the marked words are still those that the fix is for."""
        return self.cursor.selectedText() == self.fix.edit.old

    @property
    def is_sure(self) -> bool:
        return self.fix.verdict is Verdict.APPLY

    @property
    def has_fix(self) -> bool:
        """False for a string that is no word, and for which no repair is likely enough."""
        return self.fix.edit.new != self.fix.edit.old

    @property
    def is_of_spelling(self) -> bool:
        return self.fix.kind is Kind.SPELLING

    @property
    def may_be_own_word(self) -> bool:
        return self.is_of_spelling and not self.is_sure

    def with_replacement(self, text: str) -> "FixMark":
        return FixMark(self.fix.with_replacement(text), self.cursor)


class FixMarks(QObject):
    """The marks of all the fixes in an editor.

    After a pause in the typing, the worker reviews the text from its start, and reports as it goes. Each report
    replaces the marks as far as it has come. Those further on stay, so that the underlines do not flicker.
    """

    changed = Signal()
    _review_arrived = Signal(object)

    def __init__(self, services: Services, editor: ExactTextEdit) -> None:
        super().__init__(editor)
        self._worker = services.worker
        self._editor = editor
        self._review = Review(self._review_arrived.emit)
        self._marks: list[FixMark] = []
        self._skipped: list[FixMark] = []
        # The spellings that the user has said to ignore, wherever they stand.
        self._ignored_words: set[str] = set()
        # None once the text has changed since.
        self._text_under_review: str | None = None
        # The share of the text that has been reviewed.
        self.progress = 1.0
        self._review_timer = QTimer(self, singleShot=True, interval=_REVIEW_DELAY_MS)
        self._review_timer.timeout.connect(self._start_review)
        self._review_arrived.connect(self._on_review)
        editor.textChanged.connect(self._on_text_changed)
        services.signals.model_changed.connect(self._on_model_changed)
        services.words_watcher.changed.connect(self._start_review)

    @property
    def offered(self) -> list[FixMark]:
        """The marks of the fixes that the user may accept, which are underlined."""
        return [mark for mark in self._marks if mark.fix.verdict is not Verdict.REFUSE]

    @property
    def refused(self) -> list[FixMark]:
        """The marks of the fixes that the guard has refused, which are only listed."""
        return [mark for mark in self._marks if mark.fix.verdict is Verdict.REFUSE]

    def offered_at(self, position: int) -> FixMark | None:
        for mark in self.offered:
            if mark.cursor.selectionStart() <= position <= mark.cursor.selectionEnd():
                return mark
        return None

    def accept(self, marks: list[FixMark]) -> int:
        """Makes the fixes that still fit, as one step to undo, and returns their number."""
        intact_marks = [mark for mark in marks if mark.is_intact]
        undo_step = self._editor.textCursor()
        undo_step.beginEditBlock()
        for mark in intact_marks:
            QTextCursor(mark.cursor).insertText(mark.fix.edit.new)
        undo_step.endEditBlock()
        return len(intact_marks)

    def skip(self, mark: FixMark) -> None:
        """Removes the mark, and keeps later reviews from bringing it back while its words stay."""
        self._skipped.append(mark)
        self.remove(mark)

    def remove(self, mark: FixMark) -> None:
        """Removes the mark until the next review."""
        self._set_marks([other for other in self._marks if other.cursor != mark.cursor])

    def ignore(self, mark: FixMark) -> None:
        """Skips the mark. If it is of a spelling, that loses its mark in all the text."""
        if mark.is_of_spelling:
            self._ignored_words.add(mark.fix.edit.old)
            self._marks = [other for other in self._marks if other.fix.edit.old not in self._ignored_words]
        self.skip(mark)

    def forget_ignored_words(self) -> None:
        self._ignored_words.clear()

    def _on_model_changed(self, status: ModelStatus) -> None:
        if not status.busy:
            self._start_review()

    def _on_text_changed(self) -> None:
        self._text_under_review = None
        self._review_timer.start()
        intact_marks = [mark for mark in self._marks if mark.is_intact]
        was_done = self.progress == 1
        self.progress = 0.0
        if was_done or len(intact_marks) < len(self._marks):
            self._set_marks(intact_marks)

    def _start_review(self) -> None:
        self._text_under_review = self._editor.text()
        log.debug("Reviewing %s characters", len(self._text_under_review))
        self._worker.begin(self._review.of(self._text_under_review))

    def _on_review(self, reviewed: Reviewed) -> None:
        if reviewed.text is not self._text_under_review:
            return
        self._skipped = [mark for mark in self._skipped if mark.is_intact]
        reviewed_end = utf16_length(reviewed.text[: reviewed.done])
        later_marks = [mark for mark in self._marks if mark.cursor.selectionStart() >= reviewed_end]
        self.progress = reviewed.done / len(reviewed.text) if reviewed.text else 1.0
        self._set_marks(self._marks_for(reviewed) + later_marks)

    def _marks_for(self, reviewed: Reviewed) -> list[FixMark]:
        """Returns a mark for each fix of the review, in the text's order, but for those that the user has skipped."""
        skipped = {(mark.cursor.selectionStart(), mark.fix.edit.old) for mark in self._skipped}
        wanted_fixes = [fix for fix in allowed(reviewed.fixes) if fix.edit.old not in self._ignored_words]
        offered_fixes = wanted_fixes[: _MOST_MARKS + len(skipped)]
        refused_fixes = [fix for fix in reviewed.fixes if fix.verdict is Verdict.REFUSE][:_MOST_MARKS]
        marks = []
        # The same place in Python's characters and in Qt's units. It moves on, so that the text is measured once.
        index = 0
        position = 0
        for fix in sorted(offered_fixes + refused_fixes, key=lambda fix: fix.edit):
            position += utf16_length(reviewed.text[index : fix.edit.start])
            index = fix.edit.start
            if (position, fix.edit.old) not in skipped:
                cursor = self._editor.selection(position, position + utf16_length(fix.edit.old))
                marks.append(FixMark(fix, cursor))
        return marks

    def _set_marks(self, marks: list[FixMark]) -> None:
        self._marks = marks
        palette = self._editor.palette()
        self._editor.setExtraSelections([_underline(mark, palette) for mark in self.offered])
        self.changed.emit()


def _underline(mark: FixMark, palette: QPalette) -> QTextEdit.ExtraSelection:
    colour = RED.for_palette(palette) if mark.is_of_spelling else palette.color(QPalette.ColorRole.Link)
    text_format = QTextCharFormat()
    text_format.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
    text_format.setUnderlineColor(colour)
    text_format.setBackground(with_opacity(colour, _BACKGROUND_OPACITY))
    underline = QTextEdit.ExtraSelection()
    underline.cursor = mark.cursor
    underline.format = text_format
    return underline
