"""The settings dialog's panels of the models on this computer, and of the way to others."""

from collections.abc import Callable

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog, QHeaderView, QLineEdit, QTreeWidgetItem, QWidget

from assistant.errors import UserError
from assistant.lm.catalogue import CatalogueEntry, catalogue, remove_model
from assistant.service.loader import ModelStatus
from assistant.ui.messages import ask
from assistant.ui.model_progress import ModelProgress
from assistant.ui.services import Services
from assistant.ui.widgets import PlainLabel, button, column, row, table_widget, with_properties

_NAME_COLUMN = 0


class ModelsPanel(QWidget):
    """A table of the catalogue with buttons to use or remove a model."""

    def __init__(
        self, services: Services, choose: Callable[[str, str], None], say: Callable[[str, bool], None]
    ) -> None:
        """`choose` saves a setting's value. `say` shows a message, and is told whether that is an error."""
        super().__init__()
        self._live_settings = services.live_settings
        self._choose = choose
        self._say = say

        self.listing = table_widget("Models", "Model", "State")
        self.listing.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.listing.currentItemChanged.connect(self._update_buttons)
        self.use = button("&Use", self._use_selected)
        self.remove = button("&Remove…", self._remove_selected)

        column(ModelProgress(services), self.listing, row(self.use, self.remove), parent=self)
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
            item = QTreeWidgetItem([entry.name, entry.state + size])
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


class OtherModelPanel(QWidget):
    """A field for the name or the folder of any other model, with buttons to use it."""

    def __init__(self, choose: Callable[[str, str], None]) -> None:
        """`choose` saves a setting's value."""
        super().__init__()
        self.name = with_properties(
            QLineEdit(), placeholderText="A Hugging Face name, or a folder", accessibleName="Another model"
        )
        as_model = button("Use as the &model", lambda: choose("model", self.name.text()))
        as_corrector = button("Use for a &second opinion", lambda: choose("corrector", self.name.text()))
        self.name.returnPressed.connect(as_model.click)
        name_row = row(self.name, button("&Folder…", self._browse), grows=self.name)
        spacer = QWidget()
        column(PlainLabel("Another model"), name_row, row(as_model, as_corrector), spacer, parent=self, grows=spacer)

    def _browse(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "A model's folder"):
            self.name.setText(folder)
