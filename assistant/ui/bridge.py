"""The engine's view. Any thread may call its methods, and the widgets hear of it on Qt's."""

import sys
import time

from PySide6.QtCore import QObject, Signal

from assistant.engine.engine import Status
from assistant.engine.loader import ModelStatus
from assistant.engine.strip import Strip

# Seconds before the same warning is given again.
QUIET = 600.0


class Bridge(QObject):
    strip_changed = Signal(object)
    status_changed = Signal(object)
    model_changed = Signal(object)
    warned = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._warned_at: dict[str, float] = {}

    def show(self, strip: Strip | None) -> None:
        self.strip_changed.emit(strip)

    def set_status(self, status: Status) -> None:
        self.status_changed.emit(status)

    def set_model_status(self, status: ModelStatus) -> None:
        self.model_changed.emit(status)
        if status.fault:
            self.warn(status.fault)

    def warn(self, message: str) -> None:
        if time.monotonic() > self._warned_at.get(message, -QUIET) + QUIET:
            self._warned_at[message] = time.monotonic()
            print(message, file=sys.stderr, flush=True)  # Not every desktop has a tray to show it.
            self.warned.emit(message)
