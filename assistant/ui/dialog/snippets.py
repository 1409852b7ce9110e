"""The dialog's panel for the snippets."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from assistant.personal.importing.snippet_files import read_snippets
from assistant.text.words import fold, on_one_line
from assistant.ui.dialog.snippet_editor import SnippetEditor
from assistant.ui.dialog.store_panel import StorePanel, first_few
from assistant.ui.messages import ask
from assistant.ui.services import Services
from assistant.ui.waiting import off_the_ui_thread
from assistant.ui.widgets import Hint, ShowMessage, button, column, lines_px, row

_HELP = (
    "Type a snippet's trigger, or the first letters of its text, in any application. Then take it like a suggestion. "
    "One with several lines is not offered where a line break could send a message."
)
_MOST_CELL_CHARACTERS = 200


class SnippetsPanel(StorePanel):
    """A list of the snippets, with the means to search, add, edit, remove and import them."""

    def __init__(self, services: Services, show_message: ShowMessage) -> None:
        super().__init__(services, show_message, "snippets", ("Trigger", "Text"))
        self.listing.setColumnWidth(0, lines_px(self, 9))
        self.listing.itemActivated.connect(self._edit)
        button_row = row(
            button("&New…", self._new),
            button("&Edit…", self._edit),
            button("&Remove…", self._remove),
            button("&Import…", self._import),
        )
        column(Hint(_HELP), self.search, self.listing, button_row, parent=self)

    def _rows(self, part: str, most: int) -> list[tuple[str, str]]:
        snippets = self._store.snippets.listed(fold(part), most)
        return [(snippet.trigger, on_one_line(snippet.text[:_MOST_CELL_CHARACTERS])) for snippet in snippets]

    def _new(self) -> None:
        with self._using_the_store():
            SnippetEditor(self, self._store).exec()

    def _edit(self) -> None:
        match self._selected():
            case [trigger]:
                with self._using_the_store():
                    SnippetEditor(self, self._store, trigger, self._store.snippets.text_of(trigger) or "").exec()
            case _:
                self._show_message("Select one snippet first.", False)

    def _remove(self) -> None:
        triggers = self._selected()
        if not triggers:
            self._show_message("Select the snippets first.", False)
        elif ask(self, f"Remove {first_few(triggers)}? This cannot be undone.", "&Remove"):
            with self._using_the_store():
                off_the_ui_thread(self, lambda: self._store.remove_snippets(triggers))

    def _import(self) -> None:
        file, _ = QFileDialog.getOpenFileName(self, "Import snippets from espanso, Gboard or Apple's text replacements")
        if file:
            self._import_files([Path(file)], read_snippets, "snippet", "snippets")
