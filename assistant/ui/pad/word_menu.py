"""The menu that a right-click on the pad's text opens."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from assistant.personal.statistics import Tally
from assistant.service.requests import Purpose, SuggestionRequest, SuggestionResult
from assistant.ui.editor import Editor
from assistant.ui.pad.fix_marks import FixMark, FixMarks
from assistant.ui.services import Services
from assistant.ui.widgets import menu_text


class WordMenu(QObject):
    """The editor's context menu. On a marked word it begins with the alternatives, "add" and "ignore".

    It opens at once, with the mark's own fix. The other spellings come from the worker a moment later.
    """

    _spellings_arrived = Signal(object)

    def __init__(self, services: Services, editor: Editor, marks: FixMarks, add: Callable[[FixMark], None]) -> None:
        super().__init__(editor)
        self._services = services
        self._editor = editor
        self._marks = marks
        self._add = add
        self.menu = QMenu(editor)
        # The mark whose spellings are wanted, the request for them, and the entry whose place they take.
        self._awaited: tuple[FixMark, SuggestionRequest, QAction] | None = None
        self._spellings_arrived.connect(self._add_spellings)
        editor.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        editor.customContextMenuRequested.connect(self._open_at)

    def open_for(self, mark: FixMark) -> None:
        """Opens the menu under the mark's word."""
        self._open(mark, self._editor.cursorRect(mark.cursor).bottomLeft())

    def _open_at(self, point: QPoint) -> None:
        self._open(self._marks.offered_at(self._editor.cursorForPosition(point).position()), point)

    def _open(self, mark: FixMark | None, point: QPoint) -> None:
        self._awaited = None
        self.menu.deleteLater()
        self.menu = QMenu(self._editor) if mark else self._editor.createStandardContextMenu()
        if mark:
            self._fill_for(mark)
        self.menu.popup(self._editor.viewport().mapToGlobal(point))

    def _fill_for(self, mark: FixMark) -> None:
        edit = mark.fix.edit
        if mark.has_fix:
            self.menu.addAction(self._alternative(mark, edit.new))
        placeholder = QAction("Looking for other spellings…", self.menu, enabled=False)
        self.menu.addAction(placeholder)
        self.menu.addSeparator()
        if mark.may_be_own_word:
            self.menu.addAction(f"&Add “{menu_text(edit.old)}” to my words", partial(self._add, mark))
        self.menu.addAction("&Ignore", partial(self._marks.ignore, mark))
        snapshot = self._editor.snapshot_at(mark.cursor.selectionStart())
        request = SuggestionRequest(snapshot, Purpose.SPELLINGS, word_start=snapshot.caret)
        self._awaited = (mark, request, placeholder)
        self._services.worker.ask(request, self._spellings_arrived.emit)

    def _add_spellings(self, result: SuggestionResult) -> None:
        if not self._awaited or result.request is not self._awaited[1]:
            return
        mark, _, placeholder = self._awaited
        edit = mark.fix.edit
        others = [word.new for word in result.words if word.old == edit.old and word.new != edit.new]
        for spelling in others:
            self.menu.insertAction(placeholder, self._alternative(mark, spelling))
        placeholder.setText("No other spelling")
        placeholder.setVisible(not others)

    def _alternative(self, mark: FixMark, text: str) -> QAction:
        action = QAction(menu_text(text), self.menu)
        action.triggered.connect(lambda: self._replace(mark, text))
        return action

    def _replace(self, mark: FixMark, text: str) -> None:
        accepted = self._marks.accept([mark.with_replacement(text)])
        self._services.statistics.count(Tally(fixes_accepted=accepted))
