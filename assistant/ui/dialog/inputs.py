"""An input widget for each type of setting. Each calls `save` when the user changes it, and has a `show_value`."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QGridLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QSpinBox,
    QWidget,
)

from assistant.settings.values import IntegerType, MultipleChoiceType, as_text
from assistant.ui.widgets import button, column, lines_px, row, with_properties

Save = Callable[[object], None]


class BooleanInput(QCheckBox):
    """A check box, which carries the setting's label itself."""

    def __init__(self, label: str, save: Save) -> None:
        super().__init__(label)
        self.toggled.connect(save)

    def show_value(self, value: bool) -> None:
        self.setChecked(value)


class IntegerInput(QSpinBox):
    """A spin box. A typed number is saved when it is complete, and not digit by digit."""

    def __init__(self, value_type: IntegerType, save: Save) -> None:
        super().__init__(
            minimum=value_type.minimum, maximum=value_type.maximum, suffix=value_type.unit, singleStep=value_type.step
        )
        self.setSpecialValueText(value_type.minimum_label)
        self.setKeyboardTracking(False)
        self.valueChanged.connect(save)

    def show_value(self, value: int) -> None:
        self.setValue(value)


class ChoiceInput(QComboBox):
    """A drop-down list. It asks for its choices and their labels each time, since models come and go."""

    def __init__(self, labels: Callable[[], Mapping[str, str]], save: Save) -> None:
        super().__init__(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._labels = labels
        self.setMaximumWidth(lines_px(self, 20))
        self.activated.connect(lambda: save(self.currentData()))

    def show_value(self, value: str) -> None:
        self.clear()
        labels = dict(self._labels())
        labels.setdefault(value, value)
        for choice, label in labels.items():
            self.addItem(label, choice)
        self.setCurrentIndex(self.findData(value))


class MultipleChoiceInput(QWidget):
    """A check box for each choice, in two columns."""

    def __init__(self, value_type: MultipleChoiceType, save: Save) -> None:
        super().__init__()
        self._boxes = {choice: QCheckBox(label) for choice, label in value_type.labels.items()}
        boxes = list(self._boxes.values())
        for box in boxes:
            box.clicked.connect(lambda: save(self._checked_choices()))
        grid = QGridLayout(self)
        grid.setVerticalSpacing(2)
        grid.setContentsMargins(0, 0, 0, 0)
        rows = math.ceil(len(boxes) / 2)
        for index, box in enumerate(boxes):
            grid.addWidget(box, index % rows, index // rows)
        self.setFocusProxy(boxes[0])

    def show_value(self, value: Sequence[str]) -> None:
        for choice, box in self._boxes.items():
            box.setChecked(choice in value)

    def _checked_choices(self) -> tuple[str, ...]:
        return tuple(choice for choice, box in self._boxes.items() if box.isChecked())


class ListInput(QWidget):
    """A list of applications or of sites, and a field to add one.

    The settings keep keys, and `name_of` gives the name to show for one. The field offers the keys of `offered`.
    """

    def __init__(
        self, label: str, example: str, offered: Callable[[], Iterable[str]], name_of: Callable[[str], str], save: Save
    ) -> None:
        super().__init__()
        self._offered = offered
        self._name_of = name_of
        self._save = save
        self._keys: Sequence[str] = ()

        self._list = with_properties(QListWidget(), accessibleName=label, sortingEnabled=True)
        self._list.setFixedHeight(lines_px(self._list, 4))
        self._entry = with_properties(QComboBox(), editable=True, accessibleName=f"{example} to add to “{label}”")
        self._entry.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self._entry.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        line_edit = self._entry.lineEdit()
        assert line_edit
        line_edit.setPlaceholderText(example)
        line_edit.returnPressed.connect(self._add)

        add_button = button("Add", self._add, f"Add to “{label}”")
        remove_button = button("Remove", self._remove, f"Remove from “{label}”")
        column(self._list, row(self._entry, add_button, remove_button, grows=self._entry), parent=self)
        self.setFocusProxy(self._list)

    def show_value(self, value: Sequence[str]) -> None:
        self._keys = value
        self._list.clear()
        for key in value:
            item = QListWidgetItem(self._name_of(key))
            item.setData(Qt.ItemDataRole.UserRole, key)
            self._list.addItem(item)
        self._entry.clear()
        for key in sorted(set(self._offered()).difference(value), key=self._name_of):
            self._entry.addItem(self._name_of(key), key)
        self._entry.setCurrentIndex(-1)

    def _add(self) -> None:
        text = self._entry.currentText()
        offered_key = self._entry.itemData(self._entry.findText(text))
        self._save((*self._keys, offered_key or text))

    def _remove(self) -> None:
        selected = {item.data(Qt.ItemDataRole.UserRole) for item in self._list.selectedItems()}
        self._save(tuple(key for key in self._keys if key not in selected))


class TextInput(QLineEdit):
    """A line of text, for any setting that has no widget of its own. It is saved on Enter, or when it is left."""

    def __init__(self, save: Save) -> None:
        super().__init__()
        self.editingFinished.connect(lambda: save(self.text()))

    def show_value(self, value: object) -> None:
        self.setText(as_text(value))
