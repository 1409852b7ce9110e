"""The user's pause of the assistant."""

from PySide6.QtCore import QLocale, QObject, Qt, QTime, QTimer, Signal

from assistant.debug import log

HOUR_S = 3600


class Pause(QObject):
    """The state of the pause: whether it is on, and until when. The tray, the dialog and the pause key share it."""

    changed = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self.is_on = False
        # What the tray says during a pause, and else empty.
        self.text = ""
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.VeryCoarseTimer)
        self._timer.timeout.connect(self.end)

    def begin(self, duration_s: int = 0) -> None:
        """Pauses for that long or, with no duration, until `end`."""
        log.debug("Paused, with a duration of %s s", duration_s)
        self.is_on = True
        if duration_s:
            end_time = QTime.currentTime().addSecs(duration_s)
            self.text = f"Paused until {QLocale().toString(end_time, QLocale.FormatType.ShortFormat)}"
            self._timer.start(1000 * duration_s)
        else:
            self.text = "Paused until you resume"
            self._timer.stop()
        self.changed.emit(True)

    def end(self) -> None:
        log.debug("Resumed")
        self._timer.stop()
        self.is_on = False
        self.text = ""
        self.changed.emit(False)
