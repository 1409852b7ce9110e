"""Opens each window when it is first asked for, so that the tray starts quickly and stays small."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QFileSystemWatcher, QObject, Qt
from PySide6.QtWidgets import QApplication, QWidget

from assistant.storage import instance
from assistant.ui.services import Services
from assistant.ui.speech import Speech

if TYPE_CHECKING:
    from assistant.ui.dialog.window import SettingsWindow
    from assistant.ui.pad.window import Pad
    from assistant.ui.welcome import Welcome


class Windows(QObject):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services, self._speech = services, Speech(services)
        services.bridge.overlay_changed.connect(self._speech.follow)

    @cached_property
    def welcome(self) -> "Welcome":
        from assistant.ui.welcome import Welcome

        window = Welcome(self._services)
        window.overlay_changed.connect(self._speech.follow)
        return window

    @cached_property
    def settings(self) -> "SettingsWindow":
        from assistant.ui.dialog.window import SettingsWindow

        return SettingsWindow(self._services, self.open_pad)

    @cached_property
    def pad(self) -> "Pad":
        from assistant.ui.pad.window import Pad

        window = Pad(self._services, self.open_settings)
        window.editor.view.overlay_changed.connect(self._speech.follow)
        return window

    def open_settings(self) -> None:
        _bring_forward(self.settings)

    def open_pad(self, files: Sequence[str] = ()) -> None:
        _bring_forward(self.pad)
        for file in files:
            self.pad.files.open(Path(file))

    def serve_requests(self) -> None:
        """Those of later starts."""
        instance.requests_folder().mkdir(parents=True, exist_ok=True)
        QFileSystemWatcher([str(instance.requests_folder())], self).directoryChanged.connect(self._serve)
        self._serve()

    def _serve(self) -> None:
        for request in instance.take_requests():
            match request:
                case ["pad", *files]:
                    self.open_pad(files)
                case ["quit"]:
                    QApplication.quit()
                case _:
                    self.open_settings()


def _bring_forward(window: QWidget) -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    window.raise_()
    window.activateWindow()
