"""The tray icon: what the assistant is doing and why, and the way to everything else."""

import textwrap

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import QApplication, QMenu, QSystemTrayIcon

from assistant.engine.desktop import Off
from assistant.engine.engine import Status
from assistant.engine.loader import ModelStatus
from assistant.program import NAME
from assistant.storage.folders import ICON

_NEVER_ON = (Off.REMOTE, Off.PAUSED, Off.STOPPED)


class Tray(QSystemTrayIcon):
    pause = Signal(bool)
    # An application, and whether the assistant is to be on there.
    switch = Signal(str, bool)

    def __init__(self) -> None:
        self._icon = QIcon(str(ICON))
        super().__init__(self._icon)
        self._menu, self._now = QMenu(), Status("", Off.NO_FIELD)
        self._status, self._model, self._trouble = self._line(), self._line(), self._line()
        self.retry = self._menu.addAction("&Try the model again")
        self.accessibility = self._menu.addAction("Turn on &accessibility…")
        self._menu.addSeparator()
        self._switch = self._menu.addAction("", lambda: self.switch.emit(self._now.application, self._turns_on()))
        self._pause = self._menu.addAction("", lambda: self.pause.emit(self._now.off is not Off.PAUSED))
        self._menu.addSeparator()
        self._menu.addAction("&Quit", QApplication.quit)
        for action in (self._trouble, self.retry, self.accessibility):
            action.setVisible(False)
        self._menu.aboutToHide.connect(lambda: self._trouble.setVisible(False))
        self.setContextMenu(self._menu)
        self.setToolTip(NAME)
        self.set_status(self._now)

    def set_status(self, status: Status) -> None:
        paused, was_paused = status.off is Off.PAUSED, self._now.off is Off.PAUSED
        self._now = status
        self._status.setText(_menu_text(status.text))
        self._switch.setText(f"Turn &{'on' if self._turns_on() else 'off'} in {_menu_text(status.application)}")
        self._switch.setVisible(bool(status.application) and status.off not in _NEVER_ON)
        self._pause.setText("&Resume" if paused else "&Pause")
        if paused != was_paused:
            self.setIcon(QIcon(self._icon.pixmap(64, QIcon.Mode.Disabled)) if paused else self._icon)

    def set_model_status(self, status: ModelStatus) -> None:
        self._model.setText(_menu_text(status.text))
        self.retry.setVisible(bool(status.fault))
        self.setToolTip(f"{NAME}\n{_inert(status.text)}")

    def warn(self, message: str) -> None:
        """It stays in the menu until that has been opened, since a notification is easily missed."""
        self._trouble.setText(_menu_text(message))
        self._trouble.setVisible(True)
        self.showMessage(NAME, _inert(message), QSystemTrayIcon.MessageIcon.Warning)

    def _turns_on(self) -> bool:
        return bool(self._now.off and self._now.off.can_be_lifted)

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
