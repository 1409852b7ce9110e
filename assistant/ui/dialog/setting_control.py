"""The link between one setting and its input widget."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QComboBox, QSpinBox, QWidget

from assistant.debug import NotTyped, log
from assistant.errors import UserError
from assistant.lm.catalogue import catalogue, value_to_save
from assistant.lm.reference import NO_MODEL, corpus_names
from assistant.settings.applications import usual_job
from assistant.settings.chord import Chord
from assistant.settings.declarations import DECLARATIONS, DESKTOP_FONT, ShortcutConflictError
from assistant.settings.values import (
    ApplicationListType,
    BooleanType,
    ChoiceType,
    IntegerType,
    MultipleChoiceType,
    NameType,
    PickKeysType,
    ShortcutType,
    SiteListType,
    as_text,
)
from assistant.ui.dialog.inputs import (
    BooleanInput,
    ChoiceInput,
    IntegerInput,
    ListInput,
    MultipleChoiceInput,
    TextInput,
)
from assistant.ui.dialog.shortcut_recorder import ShortcutRecorder
from assistant.ui.services import Services
from assistant.ui.speech import open_voice
from assistant.ui.widgets import PlainLabel, row

_Input = BooleanInput | IntegerInput | ChoiceInput | MultipleChoiceInput | ListInput | TextInput | ShortcutRecorder


def _model_choices() -> dict[str, str]:
    labels = {}
    for entry in catalogue():
        if not entry.corrector:
            note = f" ({entry.download_mb} MB to download)" if entry.download_mb else ""
            labels[entry.name] = entry.name + note
    return labels


def _corrector_choices() -> dict[str, str]:
    names = [entry.name for entry in catalogue() if entry.corrector]
    return {name: name for name in (NO_MODEL, *names)}


def _mix_choices() -> dict[str, str]:
    return {name: name for name in (NO_MODEL, *corpus_names())}


def _font_choices() -> dict[str, str]:
    families = QFontDatabase.families(QFontDatabase.WritingSystem.Latin)
    return {DESKTOP_FONT: "As the desktop"} | {family: family for family in families}


# The settings that take a name and offer those that are on this computer, with their labels.
_NAME_CHOICES: dict[str, Callable[[], dict[str, str]]] = {
    "model": _model_choices,
    "corrector": _corrector_choices,
    "mix": _mix_choices,
    "pad_font": _font_choices,
}


class SettingControl(QObject):
    """The controller of one setting's widget. It saves each change at once, and shows whatever the setting is.

    The setting's type chooses the widget, so a new setting needs no code here.
    """

    # A message about the last change, which may be empty, and whether it is of a fault.
    message_changed = Signal(str, bool)

    def __init__(self, services: Services, name: str) -> None:
        super().__init__()
        self._services = services
        self._name = name
        self.declaration = DECLARATIONS[name]
        self.widget = self._make_input()
        self.setParent(self.widget)
        if isinstance(self.widget, QComboBox | QSpinBox):
            self.widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # The wheel gives it no focus.
            self.widget.installEventFilter(self)
        self.widget.setAccessibleName(self.declaration.label)
        self.widget.setAccessibleDescription(self.declaration.help)
        services.live_settings.changed.connect(self.refresh)
        self.refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Lets a wheel that passes over the widget scroll the page, and change no setting."""
        is_passing_wheel = event.type() == QEvent.Type.Wheel and not self.widget.hasFocus()
        if is_passing_wheel:
            event.ignore()
        return is_passing_wheel

    def refresh(self) -> None:
        """Shows the setting's current value."""
        with QSignalBlocker(self.widget):
            self.widget.show_value(getattr(self._services.live_settings.current, self._name))

    def save(self, given: object) -> None:
        """Saves the value, or else says why not and puts the widget back."""
        try:
            value = self._checked(given)
            self._services.live_settings.save(**{self._name: value})
        except (ValueError, UserError) as error:
            log.debug("A value for %s was refused: %s", NotTyped(self._name), error)
            self.message_changed.emit(f"“{self.declaration.label}” stays as it was: {self._reason(error)}.", True)
        else:
            self.message_changed.emit(_shortcut_warning(value), False)
        self.refresh()

    def _checked(self, given: object) -> object:
        """Returns the value to save, or raises the reason to refuse it."""
        text = value_to_save(self._name, as_text(given).strip())
        value: Any = self.declaration.value_type.parse(text)
        # A conflict of shortcuts is found here, and not as the file is saved, so that it can be told by their labels.
        replace(self._services.live_settings.current, **{self._name: value})
        if self._name == "speak" and value:
            open_voice()
        return value

    def _reason(self, error: Exception) -> str:
        if isinstance(error, ShortcutConflictError):
            other_name = next(name for name in error.names if name != self._name)
            return f"“{DECLARATIONS[other_name].label}” already uses {error.chord}"
        return str(error).removesuffix(".")

    def _make_input(self) -> _Input:
        label = self.declaration.label
        value_type = self.declaration.value_type
        match value_type:
            case BooleanType():
                return BooleanInput(label, self.save)
            case IntegerType():
                return IntegerInput(value_type, self.save)
            case ChoiceType():
                return ChoiceInput(lambda: value_type.labels, self.save)
            case NameType() if self._name in _NAME_CHOICES:
                return ChoiceInput(_NAME_CHOICES[self._name], self.save)
            case MultipleChoiceType():
                return MultipleChoiceInput(value_type, self.save)
            case ApplicationListType():
                return ListInput(label, "An application's name", self._seen_applications, self._name_of, self.save)
            case SiteListType():
                return ListInput(label, "A site's address", self._present_site, str, self.save)
            case ShortcutType() | PickKeysType():
                return ShortcutRecorder(self.declaration, self.save)
            case _:
                return TextInput(self.save)

    def _seen_applications(self) -> list[str]:
        return list(self._services.signals.applications)

    def _name_of(self, application_key: str) -> str:
        """Returns the name that people know for an application in the settings, as far as that can be found."""
        for application in self._services.signals.applications.values():
            if application_key in application.keys:
                return application.display_name
        return self._services.installed_application_name(application_key)

    def _present_site(self) -> list[str]:
        site = self._services.signals.status.site
        return [site] if site else []


def label_for(control: SettingControl) -> PlainLabel:
    label = PlainLabel(control.declaration.label, wraps=False)
    label.setBuddy(control.widget)
    return label


def labelled(control: SettingControl) -> QWidget:
    """Returns the control's widget after its label, for a row of controls."""
    return row(label_for(control), control.widget, grows=control.widget)


def _shortcut_warning(value: object) -> str:
    """Returns a warning if the value is a shortcut that many applications use, and else nothing."""
    job = usual_job(value) if isinstance(value, Chord) else None
    return f"Many applications use {value} for {job}, and will not always get it now." if job else ""
