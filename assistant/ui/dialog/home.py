"""What the tray's menu has, for a desktop with no tray and for the keyboard."""

from collections.abc import Callable

from PySide6.QtWidgets import QApplication, QWidget

from assistant.ui.desktop_check import DesktopCheck, LoginBox
from assistant.ui.pause import HOUR
from assistant.ui.services import Services
from assistant.ui.widgets import ModelProgress, Text, button, column, row


class HomePanel(QWidget):
    def __init__(self, services: Services, open_pad: Callable[[], None]) -> None:
        super().__init__()
        self._services, self.status, pause = services, Text(), services.pause
        self._pauses = button("Pause for an &hour", lambda: pause.begin(HOUR)), button("&Pause", pause.begin)
        self._resume = button("&Resume", pause.end)
        parts: list[QWidget] = [ModelProgress(services)]
        if services.system and services.launcher:
            doing = column(self.status, row(*self._pauses, self._resume))
            parts = [doing, *parts, DesktopCheck(services.system), LoginBox(services.launcher)]
        column(
            *parts,
            row(button("Open the &writing pad", open_pad), button("&Quit", QApplication.quit)),
            parent=self,
            spacing=16,
        )
        services.bridge.status_changed.connect(self._refresh)
        pause.changed.connect(self._refresh)
        if services.system:
            self._refresh()

    def _refresh(self) -> None:
        pause = self._services.pause
        self.status.setText(pause.text or self._services.bridge.status.text)
        self._resume.setEnabled(pause.is_on)
