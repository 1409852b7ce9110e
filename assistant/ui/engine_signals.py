"""The way from the engine's and the loader's threads to the widgets."""

import math
import sys
import time
from collections.abc import Mapping

from PySide6.QtCore import QObject, Signal

from assistant.engine.overlay_content import OverlayContent
from assistant.engine.status import Status
from assistant.personal.statistics import Tally
from assistant.protocol.application import ApplicationIdentity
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
    # The other way: a widget is about to show the status, so the desktop should check that it still holds.
    status_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.status = Status()
        self.model = ModelStatus("Loading the model", busy=True)
        # The applications that have had the focus since the start, by their key. Sites are never collected.
        # It is replaced whole, as another thread reads it.
        self.applications: Mapping[str, ApplicationIdentity] = {}
        self._warned_at: dict[str, float] = {}

    def show(self, content: OverlayContent | None) -> None:
        self.overlay_changed.emit(content)

    def set_status(self, status: Status) -> None:
        self.status = status
        if status.application:
            self.applications = {**self.applications, status.application.key: status.application}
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
