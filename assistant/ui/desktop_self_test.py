"""Tries the desktop for real, in a window of our own: reads its field, takes a key, edits, and places the overlay."""

import os
import time
from collections.abc import Callable, Iterator
from typing import TypeVar

from PySide6.QtCore import QEventLoop, QRect, QTimer
from PySide6.QtWidgets import QPlainTextEdit, QSystemTrayIcon

from assistant.engine.overlay_content import OverlayContent, word_item
from assistant.program import NAME
from assistant.protocol.desktop import Desktop, DesktopWarning, EditEnded, KeyTaken, Report, Snapshot
from assistant.protocol.system import Finding, System
from assistant.settings.chord import Chord
from assistant.text.edit import Edit
from assistant.ui.application import start_qt
from assistant.ui.overlay import Overlay

T = TypeVar("T")
PATIENCE = 8.0
_TEXT = "Please leave this window in front for a moment, for teh "
# Pixels between the caret and the overlay.
_NEAR = 24


class DesktopSelfTest:
    def __init__(self, system: System, key: Chord) -> None:
        os.environ["QT_LINUX_ACCESSIBILITY_ALWAYS_ON"] = "1"  # The desktop's flag has a check of its own.
        self._application = start_qt(system.qt_platform)
        self._system, self._key = system, key
        self.reports: list[Report] = []
        self._field = QPlainTextEdit()
        self._field.setWindowTitle(f"{NAME} is checking this desktop")

    def run(self, desktop: Desktop) -> Iterator[Finding]:
        self._field.resize(560, 120)
        self._field.show()
        self._field.activateWindow()
        if not (snapshot := self._wait(self._read)):
            troubles = [report.message for report in self.reports if isinstance(report, DesktopWarning)]
            cure = (
                "Our own window's text could not be read. Leave it in front, turn other input methods off, and retry."
            )
            yield Finding("Reading a field", False, troubles[0] if troubles else cure)
            return
        yield Finding("Reading a field", True, "The text and the caret were read.")
        yield self._overlay(snapshot)
        yield self._hearing(desktop)
        desktop.edit(snapshot.number, [Edit(_TEXT.rindex("teh"), "teh", "the")])
        self._wait(lambda: any(isinstance(report, EditEnded) for report in self.reports))
        landed = "for the " in self._field.toPlainText()
        cure = "The edit was dropped. Keep your hands off the keys and the mouse, and try again."
        yield Finding("Making an edit", landed, "It landed." if landed else cure)
        self._field.close()
        no_tray = "This desktop has none, which is no fault. Start Typing Assistant a second time to open its window."
        yield Finding("Tray", True, "There is one." if QSystemTrayIcon.isSystemTrayAvailable() else no_tray)

    def _read(self) -> Snapshot | None:
        """The helper finds a field by its moving caret, so the text is written until it has been seen."""
        last = self.reports[-1] if self.reports else None
        if isinstance(last, Snapshot) and last.before == _TEXT:
            return last
        self._field.clear()
        self._field.insertPlainText(_TEXT)
        return None

    def _overlay(self, snapshot: Snapshot) -> Finding:
        overlay, cursor = Overlay(lambda item: None), self._field.cursorRect()
        overlay.present(OverlayContent((word_item(Edit(0, "", "gift")),), snapshot.rectangle))
        shown = self._wait(lambda: overlay.windowHandle().isExposed())
        caret = QRect(self._field.viewport().mapToGlobal(cursor.topLeft()), cursor.size())
        beside = overlay.geometry().adjusted(-_NEAR, -_NEAR, _NEAR, _NEAR).intersects(caret)
        works = bool(shown and beside and self._field.isActiveWindow())
        overlay.close()
        cure = "It is not at the caret, or it took the focus. Remove any window rule for tooltips."
        return Finding("Placing the overlay", works, "It stood at the caret." if works else cure)

    def _hearing(self, desktop: Desktop) -> Finding:
        desktop.take_keys({self._key: PATIENCE})
        self._wait(lambda: False, 0.3)
        if self._field.isActiveWindow():  # The key must never go to another application.
            self._system.press(self._key)
        heard = bool(self._wait(lambda: KeyTaken(self._key) in self.reports, 2))
        if heard:
            desktop.keep(self._key)
        desktop.take_keys({})
        cure = f"{self._key} never reached the assistant. If another program has taken it, change key_accept."
        return Finding("Hearing a key", heard, f"{self._key} was heard." if heard else cure)

    @staticmethod
    def _wait(probe: Callable[[], T], seconds: float = PATIENCE) -> T:
        end = time.monotonic() + seconds
        while not (found := probe()) and time.monotonic() < end:
            loop = QEventLoop()
            QTimer.singleShot(150, loop.quit)
            loop.exec()
        return found
