"""The dictionary and the learned words."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QFileDialog, QLineEdit, QTreeWidgetItem, QWidget

from assistant.errors import UserError
from assistant.personal.store import PersonalStore
from assistant.storage.files import write_whole
from assistant.ui.messages import ask
from assistant.ui.waiting import off_the_ui_thread
from assistant.ui.widgets import button, column, dressed, row, table

MOST_SHOWN = 300
_FORGET = "Forget your dictionary and everything that was learned? This cannot be undone."


class WordsPanel(QWidget):
    def __init__(self, words: PersonalStore, say: Callable[[str, bool], None]) -> None:
        super().__init__()
        self._words, self._say = words, say
        self.search = dressed(
            QLineEdit(), placeholderText="Search, or type a word to add", accessibleName="Search or add a word"
        )
        self.listing = table("Your words", "Word", "Origin")
        self.listing.setColumnWidth(0, 12 * self.fontMetrics().height())
        self.listing.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self._typing = QTimer(self, singleShot=True, interval=150)
        self._typing.timeout.connect(lambda: self._do(lambda: None))
        self.search.textChanged.connect(lambda: self._typing.start())
        self.search.returnPressed.connect(self._add)
        actions = {
            "&Remove": self._remove,
            "&Import…": self._import,
            "&Export…": self._export,
            "&Forget all…": self._forget_all,
        }
        top = row(self.search, button("&Add", self._add), grows=self.search)
        column(top, self.listing, row(*(button(*action) for action in actions.items())), parent=self)

    def showEvent(self, event: QShowEvent) -> None:
        self._do(lambda: None)

    def _do(self, action: Callable[[], str | None]) -> None:
        """Then lists the words anew. The action may return something to say."""
        try:
            if message := action():
                self._say(message, False)
            found = self._words.search(self.search.text().strip(), MOST_SHOWN + 1)
        except UserError as error:
            self._say(str(error), True)
            return
        self.listing.clear()
        self.listing.addTopLevelItems([QTreeWidgetItem([word.text, word.origin]) for word in found[:MOST_SHOWN]])
        self.listing.setHeaderLabels([f"The first {MOST_SHOWN} words" if found[MOST_SHOWN:] else "Word", "Origin"])

    def _add(self) -> None:
        def add() -> str:
            self._words.add(word := self.search.text().strip())
            self.search.clear()
            return f"“{word}” is in your dictionary."

        self._do(add)

    def _remove(self) -> None:
        def remove() -> str:
            off_the_ui_thread(self, lambda: self._words.forget(chosen))
            return f"Forgot {', '.join(chosen[:5])}{'…' * (len(chosen) > 5)}" if chosen else "Select the words first."

        chosen = [item.text(0) for item in self.listing.selectedItems()]
        self._do(remove)

    def _import(self) -> None:
        if file := QFileDialog.getOpenFileName(self, "Import a list of words, or an export")[0]:
            self._do(
                lambda: (
                    f"Took {off_the_ui_thread(self, lambda: self._words.import_file(Path(file))):,} words and phrases."
                )
            )

    def _export(self) -> None:
        def export() -> str:
            off_the_ui_thread(self, lambda: write_whole(Path(file), "".join(self._words.export())))
            return f"Your words are in {file}."

        if file := QFileDialog.getSaveFileName(self, "Export your words", "words.jsonl")[0]:
            self._do(export)

    def _forget_all(self) -> None:
        if ask(self, _FORGET, "&Forget all"):
            self._do(lambda: off_the_ui_thread(self, self._words.forget_all))
