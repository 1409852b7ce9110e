"""The dialog's first page."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QPushButton, QWidget

from assistant.protocol.off import Off
from assistant.ui.desktop_check import DesktopCheck, StartAtLoginBox
from assistant.ui.model_progress import ModelProgress
from assistant.ui.pause import HOUR_S
from assistant.ui.services import Services
from assistant.ui.switch_controls import SwitchControl, application_offer, site_offer
from assistant.ui.widgets import Hint, PlainLabel, button, column, row

# No event tells that a window behind ours has closed, so the desktop is asked this often while ours is in front.
_STATUS_CHECK_INTERVAL_MS = 1000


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
    """What the assistant is doing and what to do about it, over the buttons that switch, pause and resume it."""

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._signals = services.signals
        self._pause = services.pause
        self._status_label = PlainLabel()
        self._advice_label = Hint()
        site_button = QPushButton(autoDefault=False)
        application_button = QPushButton(autoDefault=False)
        hour_button = button("Pause for an &hour", lambda: self._pause.begin(HOUR_S))
        pause_button = button("&Pause", self._pause.begin)
        self._resume_button = button("&Resume", self._pause.end)
        switches = row(site_button, application_button)
        pausing = row(hour_button, pause_button, self._resume_button)
        column(self._status_label, self._advice_label, switches, pausing, parent=self)
        SwitchControl(services, site_button, site_offer)
        SwitchControl(services, application_button, application_offer)
        self._check_timer = QTimer(self, interval=_STATUS_CHECK_INTERVAL_MS)
        self._check_timer.timeout.connect(self._check_if_in_front)
        self._signals.status_changed.connect(self._refresh)
        self._pause.changed.connect(self._refresh)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._signals.status_wanted.emit()
        self._check_timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._check_timer.stop()

    def _check_if_in_front(self) -> None:
        if self.isActiveWindow():
            self._signals.status_wanted.emit()

    def _refresh(self) -> None:
        status = self._signals.status
        self._status_label.setText(self._pause.text or status.text)
        advice = Off.PAUSED.advice if self._pause.is_on else status.advice
        self._advice_label.setText(f"{advice}." if advice else "")
        self._advice_label.setVisible(bool(advice))
        self._resume_button.setEnabled(self._pause.is_on)
