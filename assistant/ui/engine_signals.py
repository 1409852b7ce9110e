"""The way from the engine's and the loader's threads to the widgets."""

import math
import sys
import time

from PySide6.QtCore import QObject, Signal

from assistant.engine.overlay_content import OverlayContent
from assistant.engine.ports import Status
from assistant.personal.statistics import Tally
from assistant.protocol.off import Off
from assistant.service.loader import ModelStatus

# The same warning is not given again within this time.
_WARNING_INTERVAL_S = 600.0


class EngineSignals(QObject):
    """An engine's view, which turns each call into a Qt signal.

    Any thread may call the methods, and the widgets get the signals on Qt's thread. The latest statuses are kept for
    the windows that open later.
    """

    overlay_changed = Signal(object)
    status_changed = Signal(object)
    model_changed = Signal(object)
    warned = Signal(str)
    counted = Signal(object)
    pause_asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.status = Status("", Off.NO_FIELD)
        self.model = ModelStatus("Loading the model", busy=True)
        # The applications that have had the focus since the start. It is replaced whole, as another thread reads it.
        self.applications: frozenset[str] = frozenset()
        self._warned_at: dict[str, float] = {}

    def show(self, content: OverlayContent | None) -> None:
        self.overlay_changed.emit(content)

    def set_status(self, status: Status) -> None:
        self.status = status
        if status.application:
            self.applications |= {status.application}
        self.status_changed.emit(status)

    def set_model_status(self, status: ModelStatus) -> None:
        self.model = status
        self.model_changed.emit(status)
        if status.fault:
            self.warn(status.fault)

    def warn(self, message: str) -> None:
        """Tells the user of a fault, unless they have just been told the same."""
        now = time.monotonic()
        if now - self._warned_at.get(message, -math.inf) <= _WARNING_INTERVAL_S:
            return
        self._warned_at[message] = now
        print(message, file=sys.stderr, flush=True)  # Not every desktop has a tray to show it.
        self.warned.emit(message)

    def count(self, tally: Tally) -> None:
        self.counted.emit(tally)

    def ask_to_pause(self) -> None:
        self.pause_asked.emit()
