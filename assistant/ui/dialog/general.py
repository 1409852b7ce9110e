"""The dialog's first page."""

from collections.abc import Callable

from PySide6.QtWidgets import QApplication, QWidget

from assistant.ui.desktop_check import DesktopCheck, StartAtLoginBox
from assistant.ui.model_progress import ModelProgress
from assistant.ui.pause import HOUR_S
from assistant.ui.services import Services
from assistant.ui.widgets import PlainLabel, button, column, row


class GeneralPanel(QWidget):
    """A panel with what the tray's menu has, for a desktop with no tray and for the keyboard."""

    def __init__(self, services: Services, open_pad: Callable[[], None]) -> None:
        super().__init__()
        sections: list[QWidget] = [ModelProgress(services)]
        if services.system and services.launcher:  # The pad by itself has no desktop to report on.
            sections.insert(0, _StatusSection(services))
            sections += [DesktopCheck(services.system), StartAtLoginBox(services.launcher)]
        buttons = row(button("Open the &writing pad", open_pad), button("&Quit", QApplication.quit))
        column(*sections, buttons, parent=self, spacing=16)


class _StatusSection(QWidget):
    """A line that says what the assistant is doing, over the buttons that pause and resume it."""

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._signals = services.signals
        self._pause = services.pause
        self._status_label = PlainLabel()
        hour_button = button("Pause for an &hour", lambda: self._pause.begin(HOUR_S))
        pause_button = button("&Pause", self._pause.begin)
        self._resume_button = button("&Resume", self._pause.end)
        column(self._status_label, row(hour_button, pause_button, self._resume_button), parent=self)
        self._signals.status_changed.connect(self._refresh)
        self._pause.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self._status_label.setText(self._pause.text or self._signals.status.text)
        self._resume_button.setEnabled(self._pause.is_on)
