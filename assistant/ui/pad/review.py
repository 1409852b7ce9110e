"""The panel beside the pad's text."""

from typing import cast

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt
from PySide6.QtGui import QHelpEvent, QTextCursor
from PySide6.QtGui import Qt as GuiQt
from PySide6.QtWidgets import QListWidget, QTabWidget, QToolTip

from assistant.personal.statistics import Tally
from assistant.ui.editor import Editor
from assistant.ui.pad.added_word import AddedWordNotice
from assistant.ui.pad.fix_marks import FixMark, FixMarks
from assistant.ui.pad.word_menu import WordMenu
from assistant.ui.services import Services
from assistant.ui.widgets import Hint, button, column, menu_text, row, with_properties

_FIXES_TAB = 0
_REFUSED_TAB = 1


class ReviewPanel(QTabWidget):
    """Two tabs: one goes through the fixes one by one, and the other lists what the guard has refused."""

    def __init__(self, services: Services, editor: Editor) -> None:
        super().__init__()
        self.setAccessibleName("Review")
        self._services = services
        self._editor = editor
        self.marks = FixMarks(services, editor)
        self._added_word = AddedWordNotice(services.words, self.marks)
        self.word_menu = WordMenu(services, editor, self.marks, self._added_word.add)

        self.fix_list = _list_widget("Fixes")
        self.fix_list.itemActivated.connect(self._accept_chosen)
        self.fix_list.currentRowChanged.connect(lambda index: self._select(_mark_in_row(self.marks.offered, index)))
        self.fix_list.currentRowChanged.connect(lambda: self._refresh_add_button())
        self._note = Hint()
        self._accept_button = button("&Accept", self._accept_chosen)
        self._skip_button = button("S&kip", self._skip)
        self._add_word_button = button("", self._add_word)
        self._accept_sure_button = button("Accept all s&ure ones", self._accept_sure)
        first_row = row(self._accept_button, self._skip_button, grows=self._accept_button)
        second_row = row(self._add_word_button, self._accept_sure_button, grows=self._accept_sure_button)
        self.addTab(column(self.fix_list, self._added_word, self._note, first_row, second_row, margin=8), "")

        self.refused_list = _list_widget("Left alone")
        self.refused_list.currentRowChanged.connect(lambda index: self._select(_mark_in_row(self.marks.refused, index)))
        explanation = Hint("These were not offered, because they might have changed your meaning.")
        self.addTab(column(self.refused_list, explanation, margin=8), "")

        self.tabBar().setAccessibleName("Fixes, or what was left alone")
        self.marks.changed.connect(self._refresh)
        editor.viewport().installEventFilter(self)
        self._refresh()

    def focus_fixes(self) -> None:
        """Gives the keyboard to the list of fixes, and selects the chosen one's words in the text."""
        self.setCurrentIndex(_FIXES_TAB)
        self.fix_list.setFocus()
        self._select(self._chosen_mark())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Shows the guard's reason when the pointer rests on an underline."""
        if event.type() == QEvent.Type.ToolTip:
            help_event = cast(QHelpEvent, event)
            mark = self.marks.offered_at(self._editor.cursorForPosition(help_event.pos()).position())
            tooltip = GuiQt.convertFromPlainText(mark.fix.reason) if mark else ""
            QToolTip.showText(help_event.globalPos(), tooltip)
        return False

    def _refresh(self) -> None:
        offered = self.marks.offered
        refused = self.marks.refused
        _fill_list(self.fix_list, offered)
        _fill_list(self.refused_list, refused)
        self.setTabText(_FIXES_TAB, f"Fixes ({len(offered)})")
        self.setTabText(_REFUSED_TAB, f"Left alone ({len(refused)})")
        if self.marks.progress < 1:
            self._note.setText(f"Checking: {self.marks.progress:.0%}" if self.marks.progress else "Checking…")
        else:
            self._note.setText(
                "Enter accepts the chosen fix."
                if offered
                else "No spelling errors found. Grammar is checked only in part."
            )
        for fix_button in (self._accept_button, self._skip_button):
            fix_button.setEnabled(bool(offered))
        self._refresh_add_button()
        self._accept_sure_button.setEnabled(any(mark.is_sure for mark in offered))

    def _refresh_add_button(self) -> None:
        mark = self._chosen_mark()
        word = mark.fix.edit.old if mark and mark.may_be_own_word else ""
        self._add_word_button.setText(f"A&dd “{menu_text(word)}”" if word else "A&dd the word")
        self._add_word_button.setEnabled(bool(word))

    def _chosen_mark(self) -> FixMark | None:
        return _mark_in_row(self.marks.offered, self.fix_list.currentRow())

    def _select(self, mark: FixMark | None) -> None:
        """Selects the mark's words, unless the text has the keyboard, where the next key would replace them."""
        if mark and not self._editor.hasFocus():
            self._editor.setTextCursor(QTextCursor(mark.cursor))

    def _accept_chosen(self) -> None:
        mark = self._chosen_mark()
        if mark and mark.has_fix:
            self._accept([mark])
        elif mark:
            self.word_menu.open_for(mark)

    def _accept_sure(self) -> None:
        self._accept([mark for mark in self.marks.offered if mark.is_sure])

    def _accept(self, marks: list[FixMark]) -> None:
        accepted = self.marks.accept(marks)
        self._services.statistics.count(Tally(fixes_accepted=accepted))
        self._select(self._chosen_mark())

    def _skip(self) -> None:
        mark = self._chosen_mark()
        if mark:
            self.marks.skip(mark)
            self._select(self._chosen_mark())

    def _add_word(self) -> None:
        mark = self._chosen_mark()
        if mark:
            self._added_word.add(mark)
            self._select(self._chosen_mark())


def _list_widget(accessible_name: str) -> QListWidget:
    list_widget = with_properties(QListWidget(), accessibleName=accessible_name, wordWrap=True, spacing=3)
    list_widget.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return list_widget


def _fill_list(list_widget: QListWidget, marks: list[FixMark]) -> None:
    """Lists the marks' reasons. The current row keeps its number, so the next fix moves up into it."""
    with QSignalBlocker(list_widget):
        current_row = max(0, min(list_widget.currentRow(), len(marks) - 1))
        list_widget.clear()
        list_widget.addItems([f"{mark.fix.reason} Sure." if mark.is_sure else mark.fix.reason for mark in marks])
        list_widget.setCurrentRow(current_row)


def _mark_in_row(marks: list[FixMark], index: int) -> FixMark | None:
    """Returns the mark that a list's row stands for. Qt's row is -1 where there is none."""
    return marks[index] if 0 <= index < len(marks) else None
