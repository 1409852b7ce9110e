"""What the dialog's panels for the user's words and snippets have in common."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QLineEdit, QTreeWidgetItem, QWidget

from assistant.errors import UserError, describe
from assistant.personal.importing.imported import MOST_EXPORT_BYTES, Imported, Skipped
from assistant.personal.store import PersonalStore
from assistant.storage.files import read_bytes
from assistant.ui.messages import show_report
from assistant.ui.services import Services
from assistant.ui.waiting import off_the_ui_thread
from assistant.ui.widgets import ShowMessage, lines_px, table_widget, with_properties

_MOST_ROWS = 300
_MOST_NAMES_IN_A_MESSAGE = 5
# The search waits for a pause in the typing.
_SEARCH_DELAY_MS = 150


class StorePanel(QWidget):
    """A search box over a table of two columns. A subclass finds the rows, and adds its buttons and the layout."""

    def __init__(self, services: Services, show_message: ShowMessage, name: str, titles: tuple[str, str]) -> None:
        super().__init__()
        self._store: PersonalStore = services.words
        self._show_message = show_message
        self._titles = titles

        self.search = with_properties(QLineEdit(), placeholderText="Search", accessibleName=f"Search your {name}")
        self._search_timer = QTimer(self, singleShot=True, interval=_SEARCH_DELAY_MS)
        self._search_timer.timeout.connect(self._refresh)
        self.search.textChanged.connect(lambda: self._search_timer.start())

        self.listing = table_widget(f"Your {name}", *titles)
        self.listing.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.listing.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.listing.setColumnWidth(0, lines_px(self, 12))

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _rows(self, part: str, most: int) -> list[tuple[str, str]]:
        """The rows that hold `part`. There may be more than `most`."""
        raise NotImplementedError

    def _refresh(self) -> None:
        try:
            # One more than is listed tells whether there are more.
            found = self._rows(self.search.text().strip(), _MOST_ROWS + 1)
        except UserError as error:
            self._show_message(describe(error), True)
            return
        self.listing.clear()
        self.listing.addTopLevelItems([QTreeWidgetItem(list(cells)) for cells in found[:_MOST_ROWS]])
        first_title, second_title = self._titles
        title = f"{first_title} (the first {_MOST_ROWS})" if len(found) > _MOST_ROWS else first_title
        self.listing.setHeaderLabels([title, second_title])

    def _selected(self) -> list[str]:
        """The first cell of each selected row."""
        return [item.text(0) for item in self.listing.selectedItems()]

    @contextmanager
    def _using_the_store(self) -> Iterator[None]:
        """Shows a UserError of the block, or else lists the rows anew after it."""
        try:
            yield
        except UserError as error:
            self._show_message(describe(error), True)
        else:
            self._refresh()

    def _import_files(
        self, paths: Sequence[Path], read: Callable[[bytes, str], Imported], noun: str, plural: str
    ) -> None:
        """Says how many entries it took. What it skipped is listed in a box. One bad file stops no other."""
        outcome = Imported()
        faults = []
        for path in paths:
            try:
                imported = off_the_ui_thread(self, partial(self._take, path, read))
            except UserError as error:
                faults.append(describe(error))
            else:
                outcome.entries += imported.entries
                outcome.skipped += [Skipped(f"{place} of {path.name}", reason) for place, reason in imported.skipped]
        self._refresh()
        summaries = [outcome.summary(noun, plural)] if len(faults) < len(paths) else []
        self._show_message(" ".join([*summaries, *faults]), bool(faults))
        if outcome.skipped:
            show_report(self, outcome.summary(noun, plural), [str(skipped) for skipped in outcome.skipped])

    def _take(self, path: Path, read: Callable[[bytes, str], Imported]) -> Imported:
        return self._store.take(read(read_bytes(path, MOST_EXPORT_BYTES), str(path)))


def first_few(names: Sequence[str]) -> str:
    listed = ", ".join(names[:_MOST_NAMES_IN_A_MESSAGE])
    return f"{listed}…" if len(names) > _MOST_NAMES_IN_A_MESSAGE else listed
