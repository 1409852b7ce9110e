"""The tray icon: what the assistant is doing, pause and quit."""

import textwrap
from collections.abc import Callable

from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import QApplication, QMenu, QSystemTrayIcon

from assistant.storage.folders import RESOURCES

NAME = "Typing Assistant"


class Tray(QSystemTrayIcon):
    def __init__(self, pause: Callable[[bool], None], retry: Callable[[], None]) -> None:
        self._icon = QIcon(str(RESOURCES / "icons/typing-assistant.svg"))
        super().__init__(self._icon)
        self._menu = QMenu()
        self._status, self._model = self._line("Starting"), self._line("")
        self._retry = self._menu.addAction("&Try the model again", retry)
        self._retry.setVisible(False)
        self._menu.addSeparator()
        pausing = self._menu.addAction("&Pause")
        pausing.setCheckable(True)
        pausing.toggled.connect(pause)
        pausing.toggled.connect(self._grey_out)
        self._menu.addAction("&Quit", QApplication.quit)
        self.setContextMenu(self._menu)
        self.setToolTip(NAME)

    def set_status(self, text: str) -> None:
        self._status.setText(_menu_text(text))

    def set_model_status(self, text: str, failed: bool) -> None:
        self._model.setText(_menu_text(text))
        self._retry.setVisible(failed)
        self.setToolTip(f"{NAME}\n{_inert(text)}")

    def warn(self, message: str) -> None:
        self.showMessage(NAME, _inert(message), QSystemTrayIcon.MessageIcon.Warning)

    def _line(self, text: str) -> QAction:
        action = self._menu.addAction(text)
        action.setEnabled(False)
        return action

    def _grey_out(self, paused: bool) -> None:
        self.setIcon(QIcon(self._icon.pixmap(64, QIcon.Mode.Disabled)) if paused else self._icon)


def _menu_text(text: str) -> str:
    """In a menu, "&" marks a shortcut letter and a tab starts the shortcut column."""
    return textwrap.shorten(text, 90, placeholder="…").replace("&", "&&")


def _inert(text: str) -> str:
    """Some desktops read tooltips and notifications as markup and some do not, so no escaping suits all."""
    return text.replace("<", "‹").replace(">", "›")
