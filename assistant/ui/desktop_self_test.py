"""The part of `doctor` that tries the desktop for real, in a window of our own."""

import os
import time
from collections.abc import Callable, Iterator
from typing import TypeVar

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QPlainTextEdit, QSystemTrayIcon

from assistant.engine.overlay_content import OverlayContent, word_item
from assistant.program import NAME
from assistant.protocol.desktop import Desktop
from assistant.protocol.reports import DesktopWarning, EditEnded, KeyTaken, Report
from assistant.protocol.snapshot import Snapshot
from assistant.protocol.system import Finding, System
from assistant.settings.chord import Chord
from assistant.text.edit import Edit
from assistant.ui.application import start_qt
from assistant.ui.overlay import Overlay
from assistant.ui.text_edit import caret_on_screen

T = TypeVar("T")

_STEP_TIMEOUT_S = 8.0
_KEY_TIMEOUT_S = 2.0
# The helper needs a moment to take a key, before it is pressed.
_TAKE_KEY_DELAY_S = 0.3
_POLL_INTERVAL_MS = 150
_FARTHEST_OVERLAY_PX = 24
_TEXT = "Please leave this window in front for a moment, for teh "


class DesktopSelfTest:
    """A test that reads a field, places the overlay, takes a key and makes an edit, all through the real helper.

    The helper's reports must be appended to `reports`.
    """

    def __init__(self, system: System, key: Chord) -> None:
        os.environ["QT_LINUX_ACCESSIBILITY_ALWAYS_ON"] = "1"  # The desktop's flag has a check of its own.
        self._application = start_qt(system.qt_platform)
        self._system = system
        self._key = key
        self.reports: list[Report] = []
        self._field = QPlainTextEdit()
        self._field.setWindowTitle(f"{NAME} is checking this desktop")

    def run(self, desktop: Desktop) -> Iterator[Finding]:
        """Yields a finding for each step. If the field cannot be read, no other step is tried."""
        self._field.resize(560, 120)
        self._field.show()
        self._field.activateWindow()
        snapshot = _wait_for(self._type_until_read)
        if not snapshot:
            yield Finding("Reading a field", False, self._why_nothing_was_read())
            return
        yield Finding("Reading a field", True, "The text and the caret were read.")
        yield self._check_overlay(snapshot)
        yield self._check_key(desktop)
        yield self._check_edit(desktop, snapshot)
        self._field.close()
        no_tray = "This desktop has none, which is no fault. Start Typing Assistant a second time to open its window."
        yield Finding("Tray", True, "There is one." if QSystemTrayIcon.isSystemTrayAvailable() else no_tray)

    def _type_until_read(self) -> Snapshot | None:
        """Returns the text's snapshot, or else writes the text again: the helper finds a field by its moving caret."""
        last_report = self.reports[-1] if self.reports else None
        if isinstance(last_report, Snapshot) and last_report.before == _TEXT:
            return last_report
        self._field.clear()
        self._field.insertPlainText(_TEXT)
        return None

    def _why_nothing_was_read(self) -> str:
        for report in self.reports:
            if isinstance(report, DesktopWarning):
                return report.message
        return "Our own window's text could not be read. Leave it in front, turn other input methods off, and retry."

    def _check_overlay(self, snapshot: Snapshot) -> Finding:
        overlay = Overlay(lambda item: None, self._system.blends_windows)
        item = word_item(Edit(0, "", "gift"))
        overlay.present(OverlayContent((item,), snapshot.rectangle))
        is_shown = _wait_for(lambda: overlay.windowHandle().isExposed())
        margin = _FARTHEST_OVERLAY_PX
        surroundings = overlay.geometry().adjusted(-margin, -margin, margin, margin)
        works = is_shown and surroundings.intersects(caret_on_screen(self._field)) and self._field.isActiveWindow()
        overlay.close()
        advice = "It is not at the caret, or it took the focus. Remove any window rule for tooltips."
        return Finding("Placing the overlay", works, "It stood at the caret." if works else advice)

    def _check_key(self, desktop: Desktop) -> Finding:
        desktop.take_keys({self._key: _STEP_TIMEOUT_S})
        _wait_for(lambda: False, _TAKE_KEY_DELAY_S)
        if self._field.isActiveWindow():  # The key must never go to another application.
            self._system.press(self._key)
        was_taken = _wait_for(lambda: KeyTaken(self._key) in self.reports, _KEY_TIMEOUT_S)
        if was_taken:
            desktop.keep(self._key)
        desktop.take_keys({})
        advice = f"{self._key} never reached the assistant. If another program has taken it, change key_accept."
        return Finding("Hearing a key", was_taken, f"{self._key} was heard." if was_taken else advice)

    def _check_edit(self, desktop: Desktop, snapshot: Snapshot) -> Finding:
        desktop.edit(snapshot.number, [Edit(_TEXT.rindex("teh"), "teh", "the")])
        _wait_for(lambda: any(isinstance(report, EditEnded) for report in self.reports))
        landed = "for the " in self._field.toPlainText()
        advice = "The edit was dropped. Keep your hands off the keys and the mouse, and try again."
        return Finding("Making an edit", landed, "It landed." if landed else advice)


def _wait_for(probe: Callable[[], T], timeout_s: float = _STEP_TIMEOUT_S) -> T:
    """Runs Qt's events until the probe gives a true value or the time is up, and returns the probe's last value."""
    deadline = time.monotonic() + timeout_s
    found = probe()
    while not found and time.monotonic() < deadline:
        loop = QEventLoop()
        QTimer.singleShot(_POLL_INTERVAL_MS, loop.quit)
        loop.exec()
        found = probe()
    return found
