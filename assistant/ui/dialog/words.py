"""The dialog's panel for the dictionary, and for the learned words and lines."""

from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog

from assistant.personal.importing.dictionaries import read_dictionary
from assistant.personal.importing.installed import InstalledDictionary, installed_dictionaries
from assistant.storage.files import write_atomically
from assistant.ui.dialog.learning import LearningPanel
from assistant.ui.dialog.snippet_editor import SnippetEditor
from assistant.ui.dialog.store_panel import StorePanel, first_few
from assistant.ui.messages import ask, choose_several
from assistant.ui.services import Services
from assistant.ui.waiting import off_the_ui_thread
from assistant.ui.widgets import PlainLabel, ShowMessage, button, column, lines_px, row

_FORGET_ALL_QUESTION = "Forget your dictionary, your snippets and everything that was learned? This cannot be undone."


class WordsPanel(StorePanel):
    """A list of the user's words and lines, with the means to search, add, forget, import, export and learn them."""

    def __init__(self, services: Services, show_message: ShowMessage) -> None:
        super().__init__(services, show_message, "words", ("Word or line", "Origin"))
        self.search.setPlaceholderText("Search, or type a word to add")
        self.search.setAccessibleName("Search or add a word")
        self.search.returnPressed.connect(self._add)
        self.listing.setColumnWidth(0, lines_px(self, 22))
        self.listing.itemSelectionChanged.connect(self._follow_selection)

        self._snippet_button = button("Make a &snippet…", self._make_snippet)
        self._snippet_button.setEnabled(False)
        self._installed: list[InstalledDictionary] = []
        self.installed_label = PlainLabel()
        import_installed = button("Import &those…", self._import_installed, "Import the dictionaries that were found")
        self._installed_row = row(self.installed_label, import_installed, grows=self.installed_label)
        self.learning = LearningPanel(services, show_message)
        self.learning.finished.connect(self._refresh)

        search_row = row(self.search, button("&Add", self._add), grows=self.search)
        button_row = row(
            button("&Remove", self._remove),
            self._snippet_button,
            button("&Import…", self._import),
            button("&Export…", self._export),
            button("&Forget all…", self._forget_all),
        )
        column(search_row, self.listing, button_row, self._installed_row, self.learning, parent=self)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._installed = list(installed_dictionaries())
        programs = ", ".join(dict.fromkeys(each.program for each in self._installed))
        self.installed_label.setText(f"Other programs on this computer have a dictionary of yours: {programs}.")
        self._installed_row.setVisible(bool(self._installed))

    def _rows(self, part: str, most: int) -> list[tuple[str, str]]:
        return [(entry.text, entry.origin) for entry in self._store.search(part, most)]

    def _follow_selection(self) -> None:
        self._snippet_button.setEnabled(len(self._selected()) == 1)

    def _add(self) -> None:
        word = self.search.text().strip()
        with self._using_the_store():
            self._store.add(word)
            self.search.clear()
            self._show_message(f"“{word}” is in your dictionary.", False)

    def _remove(self) -> None:
        words = self._selected()
        with self._using_the_store():
            off_the_ui_thread(self, lambda: self._store.forget(words))
            self._show_message(f"Forgot {first_few(words)}" if words else "Select the words first.", False)

    def _make_snippet(self) -> None:
        """A line brings those that follow it, so that a signature comes whole."""
        (first_line,) = self._selected()
        with self._using_the_store():
            editor = SnippetEditor(self, self._store, text="\n".join(self._store.lines.with_followers(first_line)))
            if editor.exec():
                self._show_message(f"Type {editor.trigger.text().strip()} to get that snippet.", False)

    def _import(self) -> None:
        file, _ = QFileDialog.getOpenFileName(self, "Import a dictionary, a list of words or an export")
        if file:
            self._import_files([Path(file)], read_dictionary, "entry", "entries")

    def _import_installed(self) -> None:
        """Offers each with its path, since a browser may have several people's profiles."""
        chosen = choose_several(
            self,
            "Import the words of these dictionaries?",
            [f"{each.program}: {each.path}" for each in self._installed],
        )
        self._import_files([self._installed[index].path for index in chosen], read_dictionary, "entry", "entries")

    def _export(self) -> None:
        file, _ = QFileDialog.getSaveFileName(self, "Export your words and snippets", "words.jsonl")
        if file:
            with self._using_the_store():
                off_the_ui_thread(self, lambda: write_atomically(Path(file), "".join(self._store.export())))
                self._show_message(f"Your words and snippets are in {file}.", False)

    def _forget_all(self) -> None:
        if ask(self, _FORGET_ALL_QUESTION, "&Forget all"):
            with self._using_the_store():
                off_the_ui_thread(self, self._store.forget_all)
