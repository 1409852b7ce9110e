"""The bridge: any thread may call these methods, and the widgets hear of it on Qt's."""

import sys
from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication

from assistant.engine.strip import Item, Strip
from assistant.ui.overlay import Overlay
from assistant.ui.tray import NAME, Tray


class _Signals(QObject):
    strip = Signal(object)
    status = Signal(str)
    model_status = Signal(str, bool)
    warning = Signal(str)


class Interface:
    def __init__(
        self, clicked: Callable[[Item], None], pause: Callable[[bool], None], retry: Callable[[], None]
    ) -> None:
        self._last_warning = ""
        self._application = QApplication([NAME, "-platform", "xcb"])
        self._application.setQuitOnLastWindowClosed(False)
        self._overlay, self._tray, self._signals = Overlay(clicked), Tray(pause, retry), _Signals()
        self._signals.strip.connect(self._overlay.present)
        self._signals.status.connect(self._tray.set_status)
        self._signals.model_status.connect(self._tray.set_model_status)
        self._signals.warning.connect(self._tray.warn)

    def run(self) -> int:
        self._tray.show()
        return self._application.exec()

    def show(self, strip: Strip | None) -> None:
        self._signals.strip.emit(strip)

    def set_status(self, text: str) -> None:
        self._signals.status.emit(text)

    def set_model_status(self, text: str, failed: bool = False) -> None:
        self._signals.model_status.emit(text, failed)

    def warn(self, message: str) -> None:
        if message != self._last_warning:
            self._last_warning = message
            print(message, file=sys.stderr, flush=True)  # Not every desktop has a tray to show it.
            self._signals.warning.emit(message)
