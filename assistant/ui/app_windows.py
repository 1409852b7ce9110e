"""The app's windows, and the requests of later starts to open them."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QFileSystemWatcher, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from assistant.debug import log
from assistant.storage import instance
from assistant.ui.services import Services
from assistant.ui.speech import Speech

if TYPE_CHECKING:
    from assistant.ui.dialog.window import SettingsWindow
    from assistant.ui.pad.window import PadWindow
    from assistant.ui.welcome import WelcomeWindow


class AppWindows(QObject):
    """The owner of the welcome, the settings dialog and the pad.

    Each is imported and built when it is first asked for, so that the tray starts quickly and stays small.
    """

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self._speech = Speech(services)
        services.signals.overlay_changed.connect(self._speech.follow)

    @cached_property
    def welcome(self) -> "WelcomeWindow":
        from assistant.ui.welcome import WelcomeWindow

        window = WelcomeWindow(self._services)
        window.overlay_changed.connect(self._speech.follow)
        return window

    @cached_property
    def settings(self) -> "SettingsWindow":
        from assistant.ui.dialog.window import SettingsWindow

        return SettingsWindow(self._services, self.open_pad)

    @cached_property
    def pad(self) -> "PadWindow":
        from assistant.ui.pad.window import PadWindow

        window = PadWindow(self._services, self.open_settings)
        window.editor.signals.overlay_changed.connect(self._speech.follow)
        return window

    def open_welcome(self) -> None:
        _bring_forward(self.welcome)

    def open_settings(self) -> None:
        _bring_forward(self.settings)

    def open_pad(self, files: Sequence[str] = ()) -> None:
        _bring_forward(self.pad)
        for file in files:
            self.pad.file_actions.open(Path(file))

    def serve_requests(self) -> None:
        """Serves the requests that later starts leave, from now on. See `storage.instance`."""
        folder = instance.requests_folder()
        folder.mkdir(parents=True, exist_ok=True)
        watcher = QFileSystemWatcher([str(folder)], self)
        watcher.directoryChanged.connect(self._serve_waiting_requests)
        QTimer.singleShot(0, self, self._serve_waiting_requests)  # Before Qt's loop runs, a quit would be ignored.

    def _serve_waiting_requests(self) -> None:
        for request in instance.take_requests():
            log.debug("Serving a later start's request")
            match request:
                case [instance.Action.OPEN_PAD, *files]:
                    self.open_pad(files)
                case [instance.Action.QUIT]:
                    QApplication.quit()
                case _:
                    self.open_settings()


def _bring_forward(window: QWidget) -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    window.raise_()
    window.activateWindow()
