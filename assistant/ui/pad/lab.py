"""The pad's panel for trying the models out."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QGroupBox, QMenu, QPushButton, QWidget

from assistant.storage.resources import table
from assistant.ui.dialog.setting_control import SettingControl, labelled
from assistant.ui.services import Services
from assistant.ui.widgets import Hint, column, row

_SETTINGS = ("model", "smoothing")


class LabPanel(QGroupBox):
    """A panel with the example texts, the model and the smoothing. While it is open, suggestions show their odds."""

    def __init__(self, services: Services, add_example: Callable[[str], None]) -> None:
        super().__init__("Lab")
        self.controls = {name: SettingControl(services, name) for name in _SETTINGS}
        self.examples = QMenu(self)
        for title, example in table("examples.toml").items():
            self.examples.addAction(title, partial(add_example, example))
        examples_button = QPushButton("E&xamples", autoDefault=False)
        examples_button.setMenu(self.examples)
        choices: list[QWidget] = [labelled(control) for control in self.controls.values()]
        hint = Hint(
            "Each suggestion shows how likely it is. The model that you choose here is used in every application."
        )
        column(row(examples_button, *choices), hint, parent=self, margin=8)
