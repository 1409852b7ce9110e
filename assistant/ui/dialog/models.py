"""The settings dialog's panel of the models on this computer, with the way to others."""

from collections.abc import Callable

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog, QHeaderView, QLineEdit, QTreeWidgetItem, QWidget

from assistant.errors import UserError
from assistant.lm.catalogue import CatalogueEntry, catalogue, remove_model
from assistant.service.loader import ModelStatus
from assistant.ui.messages import ask
from assistant.ui.model_progress import ModelProgress
from assistant.ui.services import Services
from assistant.ui.widgets import button, column, row, table_widget, with_properties

_NAME_COLUMN = 0


class ModelsPanel(QWidget):
    """A table of the catalogue with buttons to use or remove a model, and a field for the name of any other."""

    def __init__(
        self, services: Services, choose: Callable[[str, str], None], say: Callable[[str, bool], None]
    ) -> None:
        """`choose` saves a setting's value. `say` shows a message, and is told whether that is an error."""
        super().__init__()
        self._live_settings = services.live_settings
        self._choose = choose
        self._say = say

        self.listing = table_widget("Models", "Model", "State", "From")
        self.listing.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.listing.currentItemChanged.connect(self._update_buttons)
        self.use = button("&Use", self._use_selected)
        self.remove = button("&Remove…", self._remove_selected)

        self.other = with_properties(
            QLineEdit(), placeholderText="A Hugging Face name, or a folder", accessibleName="Another model"
        )
        self.other.returnPressed.connect(self._use_other_as_model)
        other_row = row(self.other, button("&Folder…", self._browse), grows=self.other)
        as_corrector = button("Use as the &corrector", self._use_other_as_corrector)
        other_buttons = row(button("Use as the &model", self._use_other_as_model), as_corrector)

        column(ModelProgress(services), self.listing, row(self.use, self.remove), other_row, other_buttons, parent=self)
        services.signals.model_changed.connect(self._on_model_status)

    def showEvent(self, event: QShowEvent) -> None:
        self._fill_listing()

    def _on_model_status(self, status: ModelStatus) -> None:
        if self.isVisible() and not status.busy:
            self._fill_listing()

    def _fill_listing(self) -> None:
        self.listing.clear()
        for entry in catalogue():
            size = f" ({entry.download_mb} MB)" if entry.download_mb else ""
            item = QTreeWidgetItem([entry.name, entry.state + size, entry.source])
            self.listing.addTopLevelItem(item)
            if entry.is_named(self._live_settings.current.model):
                self.listing.setCurrentItem(item)

    def _selected_entry(self) -> CatalogueEntry | None:
        """The selected model as it is now, which a download may have changed since it was listed."""
        item = self.listing.currentItem()
        if item is None:
            return None
        return next((entry for entry in catalogue() if entry.name == item.text(_NAME_COLUMN)), None)

    def _update_buttons(self) -> None:
        entry = self._selected_entry()
        self.use.setText("Download and &use" if entry and not entry.ready else "&Use")
        self.use.setEnabled(entry is not None)
        self.remove.setEnabled(entry is not None and entry.bytes > 0)

    def _use_selected(self) -> None:
        if entry := self._selected_entry():
            self._choose("corrector" if entry.corrector else "model", entry.name)

    def _use_other_as_model(self) -> None:
        self._choose("model", self.other.text())

    def _use_other_as_corrector(self) -> None:
        self._choose("corrector", self.other.text())

    def _browse(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "A model's folder"):
            self.other.setText(folder)

    def _remove_selected(self) -> None:
        entry = self._selected_entry()
        if entry is None:  # Another process has removed it.
            self._fill_listing()
            return
        settings = self._live_settings.current
        if any(map(entry.is_named, (settings.model, settings.mix, settings.corrector))):
            self._say(f"{entry.name} is in use. Choose another first.", True)
        elif ask(self, f"Remove the model {entry.name} from this computer?", "&Remove"):
            try:
                remove_model(entry.name)
            except (UserError, OSError) as error:
                self._say(str(error), True)
            self._fill_listing()
