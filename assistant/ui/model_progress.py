"""The widget that shows the model's status."""

from PySide6.QtWidgets import QProgressBar, QWidget

from assistant.service.loader import ModelStatus
from assistant.ui.services import Services
from assistant.ui.widgets import PlainLabel, button, column, row, with_properties


class ModelProgress(QWidget):
    """A line that names the model, with a bar while it loads and a button to try again after a fault."""

    def __init__(self, services: Services) -> None:
        super().__init__()
        self.label = PlainLabel()
        self.bar = with_properties(QProgressBar(), textVisible=False, accessibleName="The model's progress")
        self._retry_button = button("Tr&y again", services.retry_model)
        column(row(self.label, self._retry_button, grows=self.label), self.bar, parent=self)
        services.signals.model_changed.connect(self._show_status)
        self._show_status(services.signals.model)

    def _show_status(self, status: ModelStatus) -> None:
        self.label.setText(f"{status.text}. {status.fault}" if status.fault else status.text)
        self._retry_button.setVisible(bool(status.fault))
        self.bar.setVisible(status.busy)
        is_indeterminate = status.busy and status.share is None
        self.bar.setRange(0, 0 if is_indeterminate else 100)  # With an empty range, Qt animates the bar.
        self.bar.setValue(round(100 * (status.share or 0)))
