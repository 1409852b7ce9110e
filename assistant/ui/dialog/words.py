"""The dialog's panel for the dictionary and the learned words."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QFileDialog, QLineEdit, QTreeWidgetItem, QWidget

from assistant.errors import UserError, describe
from assistant.personal.store import PersonalStore
from assistant.storage.files import write_atomically
from assistant.ui.messages import ask
from assistant.ui.waiting import off_the_ui_thread
from assistant.ui.widgets import ShowMessage, button, column, lines_px, row, table_widget, with_properties

_MOST_LISTED_WORDS = 300
_MOST_WORDS_IN_A_MESSAGE = 5
# The search waits for a pause in the typing.
_SEARCH_DELAY_MS = 150
_FORGET_ALL_QUESTION = "Forget your dictionary and everything that was learned? This cannot be undone."


class WordsPanel(QWidget):
    """A list of the user's words, with the means to search, add, forget, import and export them."""

    def __init__(self, store: PersonalStore, show_message: ShowMessage) -> None:
        super().__init__()
        self._store = store
        self._show_message = show_message

        self.search = with_properties(
            QLineEdit(), placeholderText="Search, or type a word to add", accessibleName="Search or add a word"
        )
        self._search_timer = QTimer(self, singleShot=True, interval=_SEARCH_DELAY_MS)
        self._search_timer.timeout.connect(self._refresh)
        self.search.textChanged.connect(lambda: self._search_timer.start())
        self.search.returnPressed.connect(self._add)

        self.listing = table_widget("Your words", "Word", "Origin")
        self.listing.setColumnWidth(0, lines_px(self, 12))
        self.listing.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)

        search_row = row(self.search, button("&Add", self._add), grows=self.search)
        button_row = row(
            button("&Remove", self._remove),
            button("&Import…", self._import),
            button("&Export…", self._export),
            button("&Forget all…", self._forget_all),
        )
        column(search_row, self.listing, button_row, parent=self)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        try:
            # One more than is listed tells whether there are more.
            found = self._store.search(self.search.text().strip(), _MOST_LISTED_WORDS + 1)
        except UserError as error:
            self._show_message(describe(error), True)
            return
        self.listing.clear()
        self.listing.addTopLevelItems(
            [QTreeWidgetItem([word.text, word.origin]) for word in found[:_MOST_LISTED_WORDS]]
        )
        title = f"The first {_MOST_LISTED_WORDS} words" if len(found) > _MOST_LISTED_WORDS else "Word"
        self.listing.setHeaderLabels([title, "Origin"])

    @contextmanager
    def _using_the_store(self) -> Iterator[None]:
        """Shows a UserError of the block, or else lists the words anew after it."""
        try:
            yield
        except UserError as error:
            self._show_message(describe(error), True)
        else:
            self._refresh()

    def _add(self) -> None:
        word = self.search.text().strip()
        with self._using_the_store():
            self._store.add(word)
            self.search.clear()
            self._show_message(f"“{word}” is in your dictionary.", False)

    def _remove(self) -> None:
        words = [item.text(0) for item in self.listing.selectedItems()]
        with self._using_the_store():
            off_the_ui_thread(self, lambda: self._store.forget(words))
            self._show_message(f"Forgot {_first_few(words)}" if words else "Select the words first.", False)

    def _import(self) -> None:
        file, _ = QFileDialog.getOpenFileName(self, "Import a list of words, or an export")
        if file:
            with self._using_the_store():
                count = off_the_ui_thread(self, lambda: self._store.import_file(Path(file)))
                self._show_message(f"Took {count:,} words and phrases.", False)

    def _export(self) -> None:
        file, _ = QFileDialog.getSaveFileName(self, "Export your words", "words.jsonl")
        if file:
            with self._using_the_store():
                off_the_ui_thread(self, lambda: write_atomically(Path(file), "".join(self._store.export())))
                self._show_message(f"Your words are in {file}.", False)

    def _forget_all(self) -> None:
        if ask(self, _FORGET_ALL_QUESTION, "&Forget all"):
            with self._using_the_store():
                off_the_ui_thread(self, self._store.forget_all)


def _first_few(words: list[str]) -> str:
    listed = ", ".join(words[:_MOST_WORDS_IN_A_MESSAGE])
    return f"{listed}…" if len(words) > _MOST_WORDS_IN_A_MESSAGE else listed
