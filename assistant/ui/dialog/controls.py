"""A control for each kind of setting. Each saves as it is changed, and shows whatever the setting is now."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QListWidget, QSpinBox, QWidget

from assistant.errors import UserError
from assistant.lm.catalogue import catalogue, value_to_save
from assistant.lm.ngram.names import corpus_names
from assistant.settings.applications import usual_job
from assistant.settings.chord import Chord
from assistant.settings.declarations import DECLARATIONS, Clash, Settings
from assistant.settings.file import as_text
from assistant.settings.values import Applications, Name, OneOf, SomeOf, Switch, Whole, application_key
from assistant.ui.dialog.recorder import Recorder
from assistant.ui.services import Services
from assistant.ui.speech import open_voice
from assistant.ui.widgets import button, column, dressed, row

# The names that a setting of that kind offers, with their labels.
_NAMES: dict[str, Callable[[], dict[str, str]]] = {
    "model": lambda: {
        e.name: e.name + f" ({e.to_download} MB to download)" * bool(e.to_download)
        for e in catalogue()
        if not e.corrector
    },
    "corrector": lambda: {"none": "none"} | {e.name: e.name for e in catalogue() if e.corrector},
    "mix": lambda: {name: name for name in ("none", *corpus_names())},
}


class Control(QObject):
    # A message, and whether it is of a fault.
    said = Signal(str, bool)

    def __init__(self, services: Services, name: str) -> None:
        super().__init__()
        self._services, self.name, self.declared = services, name, DECLARATIONS[name]
        self._show: Callable[[Any], None]
        self.widget = self._make()
        self.setParent(self.widget)
        if isinstance(self.widget, QComboBox | QSpinBox):
            self.widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            self.widget.installEventFilter(self)
        self.widget.setAccessibleName(self.declared.label)
        self.widget.setAccessibleDescription(self.declared.help)
        services.preferences.changed.connect(self.refresh)
        self.refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A wheel that passes over a control scrolls the page, and changes no setting."""
        if passing := event.type() == QEvent.Type.Wheel and not self.widget.hasFocus():
            event.ignore()
        return passing

    def refresh(self, _: Settings | None = None) -> None:
        with QSignalBlocker(self.widget):
            self._show(getattr(self._services.preferences.now, self.name))

    def save(self, given: object) -> None:
        preferences, label = self._services.preferences, self.declared.label
        try:
            value: Any = self.declared.values.parse(value_to_save(self.name, as_text(given).strip()))
            replace(preferences.now, **{self.name: value})
            if self.name == "speak" and value:
                open_voice()
            preferences.set(**{self.name: value})
            job = isinstance(value, Chord) and usual_job(value)
            self.said.emit(
                f"Many applications use {value} for {job}, and will not always get it now." if job else "", False
            )
        except Clash as clash:
            other = next(DECLARATIONS[name].label for name in clash.names if name != self.name)
            self.said.emit(f"“{label}” stays as it was: “{other}” already uses {clash.chord}.", True)
        except (ValueError, UserError) as error:
            self.said.emit(f"“{label}” stays as it was: {str(error).removesuffix('.')}.", True)
        self.refresh()

    def _make(self) -> QWidget:
        match values := self.declared.values:
            case Switch():
                box = QCheckBox(self.declared.label)
                box.toggled.connect(self.save)
                self._show = box.setChecked
                return box
            case Whole():
                spin = QSpinBox(minimum=values.least, maximum=values.most, suffix=values.unit, singleStep=values.step)
                spin.setSpecialValueText(values.least_means)
                spin.setKeyboardTracking(False)
                spin.valueChanged.connect(self.save)
                self._show = spin.setValue
                return spin
            case OneOf():
                return self._choice(lambda: dict(values.labels))
            case Name():
                return self._choice(_NAMES[self.name])
            case SomeOf():
                return self._several(values)
            case Applications():
                return self._applications()
            case _:
                recorder = Recorder(self.declared, self.save)
                self._show = recorder.show_value
                return recorder

    def _choice(self, labels: Callable[[], dict[str, str]]) -> QWidget:
        combo = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        combo.setMaximumWidth(20 * combo.fontMetrics().height())
        combo.activated.connect(lambda: self.save(combo.currentData()))

        def show(value: str) -> None:
            combo.clear()
            offered = labels()
            offered.setdefault(value, value)
            for choice, label in offered.items():
                combo.addItem(label, choice)
            combo.setCurrentIndex(combo.findData(value))

        self._show = show
        return combo

    def _several(self, values: SomeOf) -> QWidget:
        boxes = {choice: QCheckBox(label) for choice, label in values.labels.items()}
        for box in boxes.values():
            box.clicked.connect(lambda: self.save(tuple(choice for choice in boxes if boxes[choice].isChecked())))

        def show(value: Sequence[str]) -> None:
            for choice, box in boxes.items():
                box.setChecked(choice in value)

        self._show = show
        holder = column(*boxes.values(), spacing=2)
        holder.setFocusProxy(next(iter(boxes.values())))
        return holder

    def _applications(self) -> QWidget:
        label, bridge = self.declared.label, self._services.bridge
        listing = dressed(QListWidget(), accessibleName=label)
        listing.setFixedHeight(5 * listing.fontMetrics().height())
        entry = dressed(QComboBox(), editable=True, accessibleName=f"An application to add to “{label}”")
        entry.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        line = entry.lineEdit()
        assert line
        line.setPlaceholderText("An application's name")

        def names() -> tuple[str, ...]:
            return tuple(item.text() for item in listing.findItems("", Qt.MatchFlag.MatchContains))

        def add() -> None:
            self.save((*names(), entry.currentText()))

        def remove() -> None:
            self.save(tuple(set(names()) - {item.text() for item in listing.selectedItems()}))

        def show(value: Sequence[str]) -> None:
            listing.clear()
            listing.addItems(list(value))
            entry.clear()
            entry.addItems(sorted(set(map(application_key, bridge.applications)).difference(value)))
            entry.setCurrentIndex(-1)

        self._show = show
        line.returnPressed.connect(add)
        buttons = button("Add", add, f"Add to “{label}”"), button("Remove", remove, f"Remove from “{label}”")
        holder = column(listing, row(entry, *buttons, grows=entry))
        holder.setFocusProxy(listing)
        return holder
