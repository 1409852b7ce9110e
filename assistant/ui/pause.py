"""Whether the assistant is paused, and until when."""

from PySide6.QtCore import QLocale, QObject, Qt, QTime, QTimer, Signal

HOUR = 3600


class Pause(QObject):
    changed = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self.is_on, self.text = False, ""
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.VeryCoarseTimer)
        self._timer.timeout.connect(self.end)

    def begin(self, seconds: int = 0) -> None:
        """With no time, until it is ended."""
        self._timer.stop()
        until = QLocale().toString(QTime.currentTime().addSecs(seconds), QLocale.FormatType.ShortFormat)
        self.is_on, self.text = True, f"Paused until {until if seconds else 'you resume'}"
        if seconds:
            self._timer.start(1000 * seconds)
        self.changed.emit(True)

    def end(self) -> None:
        self._timer.stop()
        self.is_on, self.text = False, ""
        self.changed.emit(False)
