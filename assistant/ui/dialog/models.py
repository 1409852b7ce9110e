"""The models on this computer, and the way to others."""

from collections.abc import Callable

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog, QHeaderView, QLineEdit, QTreeWidgetItem, QWidget

from assistant.errors import UserError
from assistant.lm.catalogue import Entry, catalogue, remove_model
from assistant.service.loader import ModelStatus
from assistant.ui.messages import ask
from assistant.ui.services import Services
from assistant.ui.widgets import ModelProgress, button, column, dressed, row, table


class ModelsPanel(QWidget):
    def __init__(
        self, services: Services, choose: Callable[[str, str], None], say: Callable[[str, bool], None]
    ) -> None:
        super().__init__()
        self._preferences, self._choose, self._say = services.preferences, choose, say
        self.listing = table("Models", "Model", "State", "From")
        self.listing.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.listing.currentItemChanged.connect(self._label_buttons)
        self.use, self.remove = button("&Use", self._use), button("&Remove…", self._remove)
        self.other = dressed(
            QLineEdit(), placeholderText="A Hugging Face name, or a folder", accessibleName="Another model"
        )
        self.other.returnPressed.connect(self._use_other)
        other = row(self.other, button("&Folder…", self._browse), grows=self.other)
        as_corrector = button("Use as the &corrector", lambda: choose("corrector", self.other.text()))
        uses = row(button("Use as the &model", self._use_other), as_corrector)
        column(ModelProgress(services), self.listing, row(self.use, self.remove), other, uses, parent=self)
        services.bridge.model_changed.connect(self._on_model)

    def showEvent(self, event: QShowEvent) -> None:
        self._list()

    def _on_model(self, status: ModelStatus) -> None:
        if self.isVisible() and not status.busy:
            self._list()

    def _list(self) -> None:
        self.listing.clear()
        for entry in catalogue():
            size = f" ({entry.to_download} MB)" if entry.to_download else ""
            self.listing.addTopLevelItem(item := QTreeWidgetItem([entry.name, entry.state + size, entry.source]))
            if entry.name == self._preferences.now.model:
                self.listing.setCurrentItem(item)

    def _selected(self) -> str:
        return item.text(0) if (item := self.listing.currentItem()) else ""

    def _entry(self) -> Entry | None:
        return next((entry for entry in catalogue() if entry.name == self._selected()), None)

    def _use(self) -> None:
        if entry := self._entry():
            self._choose("corrector" if entry.corrector else "model", entry.name)

    def _label_buttons(self) -> None:
        entry = self._entry()
        self.use.setText("Download and &use" if entry and not entry.ready else "&Use")
        self.use.setEnabled(entry is not None)
        self.remove.setEnabled(bool(entry and entry.bytes))

    def _use_other(self) -> None:
        self._choose("model", self.other.text())

    def _browse(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "A model's folder"):
            self.other.setText(folder)

    def _remove(self) -> None:
        name, now = self._selected(), self._preferences.now
        if name.lower() in (now.model.lower(), now.mix.lower(), now.corrector.lower()):
            self._say(f"{name} is in use. Choose another first.", True)
        elif ask(self, f"Remove the model {name} from this computer?", "&Remove"):
            try:
                remove_model(name)
            except (UserError, OSError) as error:
                self._say(str(error), True)
            self._list()
