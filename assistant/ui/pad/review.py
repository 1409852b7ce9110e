"""Goes through the fixes one by one, and lists what the guard refused."""

from typing import cast

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt
from PySide6.QtGui import QHelpEvent, QTextCursor
from PySide6.QtGui import Qt as GuiQt
from PySide6.QtWidgets import QListWidget, QTabWidget, QToolTip

from assistant.correction.fix import Verdict
from assistant.personal.statistics import Tally
from assistant.ui.editor import Editor
from assistant.ui.messages import errors_shown
from assistant.ui.pad.marks import Mark, Marks
from assistant.ui.services import Services
from assistant.ui.widgets import Hint, button, column, dressed, row


class ReviewPanel(QTabWidget):
    def __init__(self, services: Services, editor: Editor) -> None:
        super().__init__()
        self.setAccessibleName("Review")
        self._services, self._editor, self.marks = services, editor, Marks(services, editor)
        self.fixes, self.refused, self.note = _listing("Fixes"), _listing("Refused by the guard"), Hint()
        self.accept, self.skip = button("&Accept", self._accept), button("S&kip", self._skip)
        self.add = button("Add the &word", self._add_word)
        self.accept_sure = button("Accept all s&ure ones", self._accept_sure)
        self.fixes.itemActivated.connect(self._accept)
        self.fixes.currentRowChanged.connect(lambda place: self._go_to(self.marks.open[place : place + 1]))
        self.refused.currentRowChanged.connect(lambda place: self._go_to(self.marks.refused[place : place + 1]))
        actions = (
            row(self.accept, self.skip, grows=self.accept),
            row(self.add, self.accept_sure, grows=self.accept_sure),
        )
        self.addTab(column(self.fixes, self.note, *actions, margin=8), "")
        why = Hint("The model preferred these, but they might have changed your meaning.")
        self.addTab(column(self.refused, why, margin=8), "")
        self.tabBar().setAccessibleName("Fixes, or what was refused")
        self.marks.changed.connect(self._list)
        editor.viewport().installEventFilter(self)
        self._list()

    def begin(self) -> None:
        self.setCurrentIndex(0)
        self.fixes.setFocus()
        self._go_to(self._chosen())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Pointing at an underline gives the guard's reason."""
        if event.type() == QEvent.Type.ToolTip:
            pointed = cast(QHelpEvent, event)
            mark = self.marks.at(self._editor.cursorForPosition(pointed.pos()).position())
            QToolTip.showText(pointed.globalPos(), GuiQt.convertFromPlainText(mark.fix.reason) if mark else "")
        return False

    def _list(self) -> None:
        found, refused = self.marks.open, self.marks.refused
        for listing, marks in ((self.fixes, found), (self.refused, refused)):
            with QSignalBlocker(listing):
                place = max(0, min(listing.currentRow(), len(marks) - 1))
                listing.clear()
                listing.addItems([mark.fix.reason + " Sure." * (mark.fix.verdict is Verdict.APPLY) for mark in marks])
                listing.setCurrentRow(place)
        self.setTabText(0, f"Fixes ({len(found)})")
        self.setTabText(1, f"Refused ({len(refused)})")
        checking = f"Checking: {self.marks.progress:.0%}" if self.marks.progress < 1 else ""
        self.note.setText(checking or ("Enter accepts the chosen fix." if found else "Nothing to fix."))
        for action in (self.accept, self.skip, self.add):
            action.setEnabled(bool(found))
        self.accept_sure.setEnabled(any(mark.fix.verdict is Verdict.APPLY for mark in found))

    def _chosen(self) -> list[Mark]:
        return self.marks.open[self.fixes.currentRow() :][:1]

    def _go_to(self, marks: list[Mark]) -> None:
        """A selection is what the next key would replace, so none is made while the text has the keys."""
        for mark in marks if not self._editor.hasFocus() else ():
            self._editor.setTextCursor(QTextCursor(mark.cursor))

    def _accept(self) -> None:
        self._make(self._chosen())

    def _accept_sure(self) -> None:
        self._make([mark for mark in self.marks.open if mark.fix.verdict is Verdict.APPLY])

    def _make(self, marks: list[Mark]) -> None:
        self._services.statistics.count(Tally(fixes_accepted=self.marks.accept(marks)))
        self._go_to(self._chosen())

    def _skip(self) -> None:
        for mark in self._chosen():
            self.marks.skip(mark)
        self._go_to(self._chosen())

    def _add_word(self) -> None:
        with errors_shown(self):
            self._services.words.add(*(mark.fix.edit.old for mark in self._chosen()))
            self._skip()


def _listing(name: str) -> QListWidget:
    listing = dressed(QListWidget(), accessibleName=name, wordWrap=True, spacing=3)
    listing.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return listing
