"""The engine's view. Any thread may call its methods, and the widgets hear of it on Qt's."""

import sys
import time

from PySide6.QtCore import QObject, Signal

from assistant.engine.engine import Status
from assistant.engine.overlay_content import OverlayContent
from assistant.personal.statistics import Tally
from assistant.protocol.desktop import Off
from assistant.service.loader import ModelStatus

# Seconds before the same warning is given again.
QUIET = 600.0


class Bridge(QObject):
    overlay_changed = Signal(object)
    status_changed = Signal(object)
    model_changed = Signal(object)
    warned = Signal(str)
    counted = Signal(object)
    pause_asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.status, self.model = Status("", Off.NO_FIELD), ModelStatus("Loading the model", busy=True)
        # The applications that have had the focus since the start.
        self.applications: frozenset[str] = frozenset()
        self._warned_at: dict[str, float] = {}

    def show(self, strip: OverlayContent | None) -> None:
        self.overlay_changed.emit(strip)

    def set_status(self, status: Status) -> None:
        self.status = status
        self.applications |= {status.application} - {""}
        self.status_changed.emit(status)

    def set_model_status(self, status: ModelStatus) -> None:
        self.model = status
        self.model_changed.emit(status)
        if status.fault:
            self.warn(status.fault)

    def warn(self, message: str) -> None:
        if time.monotonic() > self._warned_at.get(message, -QUIET) + QUIET:
            self._warned_at[message] = time.monotonic()
            print(message, file=sys.stderr, flush=True)  # Not every desktop has a tray to show it.
            self.warned.emit(message)

    def count(self, tally: Tally) -> None:
        self.counted.emit(tally)

    def ask_to_pause(self) -> None:
        self.pause_asked.emit()
