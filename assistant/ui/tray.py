"""The tray icon: what the assistant is doing and why, and the way to everything else."""

import contextlib
import sys
import textwrap
from collections.abc import Callable

from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import QApplication, QMenu, QSystemTrayIcon

from assistant.errors import UserError
from assistant.program import NAME
from assistant.protocol.desktop import Off
from assistant.storage.folders import ICON
from assistant.ui.messages import errors_shown, offer_accessibility
from assistant.ui.pause import HOUR
from assistant.ui.services import Services
from assistant.ui.windows import Windows

_NEVER_ON = (Off.REMOTE, Off.ELEVATED, Off.PAUSED, Off.STOPPED)


class Tray(QSystemTrayIcon):
    def __init__(self, services: Services, windows: Windows, notify: Callable[[str], None] | None = None) -> None:
        """`notify` shows a message on a desktop that has no tray."""
        self._notify = notify
        self._icon = QIcon(str(ICON))
        super().__init__(self._icon)
        self._services, self._windows, self._menu = services, windows, QMenu()
        menu, pause = self._menu, services.pause
        self._status, self._model, self._trouble = self._line(), self._line(), self._line()
        self._retry = menu.addAction("&Try the model again", services.retry_model)
        self._accessibility = menu.addAction("Turn on &accessibility…", self._offer_accessibility)
        menu.addSeparator()
        self._switch = menu.addAction("", self._switch_application)
        self._pauses = (
            menu.addAction("Pause for an &hour", lambda: pause.begin(HOUR)),
            menu.addAction("&Pause until resumed", lambda: pause.begin()),
        )
        self._resume = menu.addAction("&Resume", pause.end)
        menu.addSeparator()
        menu.addAction("&Writing pad", lambda: windows.open_pad())
        menu.addAction("&Settings", windows.open_settings)
        menu.addAction("&Quit", QApplication.quit)
        for action in (self._trouble, self._accessibility):
            action.setVisible(False)
        menu.aboutToShow.connect(self._look_at_accessibility)
        menu.aboutToHide.connect(lambda: self._trouble.setVisible(False))
        self.setContextMenu(menu)
        if sys.platform != "darwin":  # There, any click opens the menu.
            self.activated.connect(self._on_click)
        for changed in (services.bridge.status_changed, services.bridge.model_changed, pause.changed):
            changed.connect(self._refresh)
        pause.changed.connect(self._grey_out)
        services.bridge.pause_asked.connect(self._say_how_to_resume)
        services.bridge.warned.connect(self._warn)
        self._refresh()

    def _refresh(self) -> None:
        status, model, pause = self._services.bridge.status, self._services.bridge.model, self._services.pause
        self._status.setText(_menu_text(pause.text or status.text))
        self._model.setText(_menu_text(model.text))
        self._retry.setVisible(bool(model.fault))
        self._offered = status.application, bool(status.off and status.off.can_be_lifted)
        self._switch.setText(f"Turn &{'on' if self._offered[1] else 'off'} in {_menu_text(status.application)}")
        self._switch.setVisible(bool(status.application) and status.off not in _NEVER_ON)
        for action in self._pauses:
            action.setVisible(not pause.is_on)
        self._resume.setVisible(pause.is_on)
        self.setToolTip(f"{NAME}\n{_inert(pause.text or model.text)}")

    def _warn(self, message: str) -> None:
        """It stays in the menu until that has been opened, since a notification is easily missed."""
        self._trouble.setText(_menu_text(message))
        self._trouble.setVisible(True)
        if self.isSystemTrayAvailable() or not self._notify:
            self.showMessage(NAME, _inert(message), QSystemTrayIcon.MessageIcon.Warning)
        else:
            self._notify(_inert(message))

    def _say_how_to_resume(self) -> None:
        if self._notify and not self.isSystemTrayAvailable():
            self._notify(f"Paused. To resume, open {NAME} from your applications.")

    def _grey_out(self, paused: bool) -> None:
        self.setIcon(QIcon(self._icon.pixmap(64, QIcon.Mode.Disabled)) if paused else self._icon)

    def _on_click(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason == QSystemTrayIcon.ActivationReason.Trigger:
            self._windows.open_settings()

    def _switch_application(self) -> None:
        with errors_shown(None):
            self._services.preferences.switch(*self._offered)

    def _look_at_accessibility(self) -> None:
        with contextlib.suppress(UserError):
            self._accessibility.setVisible(bool((system := self._services.system) and not system.accessibility_is_on()))

    def _offer_accessibility(self) -> None:
        if self._services.system:
            offer_accessibility(None, self._services.system)

    def _line(self) -> QAction:
        action = self._menu.addAction("")
        action.setEnabled(False)
        return action


def _menu_text(text: str) -> str:
    """In a menu, "&" marks a shortcut letter and a tab starts the shortcut column."""
    return textwrap.shorten(text, 90, placeholder="…").replace("&", "&&")


def _inert(text: str) -> str:
    """Some desktops read tooltips and notifications as markup and some do not, so no escaping suits all."""
    return text.replace("<", "‹").replace(">", "›")
