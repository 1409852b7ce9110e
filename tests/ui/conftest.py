"""The app's real parts around the windows, with the real model."""

import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QWidget

from assistant.app import start_services
from assistant.desktop.linux.launcher import XdgLauncher
from assistant.protocol.system import Finding
from assistant.service import loader
from assistant.ui.windows import Windows


class Desktop:
    """One whose accessibility setting is off."""

    is_on = False

    accessibility_question = "Other programs can then read your text too."

    def survey(self):
        return [Finding("Accessibility", self.is_on, "Accessibility is off.")]

    def accessibility_is_on(self):
        return self.is_on

    def turn_accessibility_on(self):
        self.is_on = True


@pytest.fixture
def services(qtbot, monkeypatch, lexicon, model):
    """The model is loaded once for all the tests."""
    monkeypatch.setattr(loader, "load_with_lexicon", lambda *_: (lexicon, model))
    started = replace(start_services(None), system=Desktop(), launcher=XdgLauncher())
    qtbot.waitUntil(lambda: started.bridge.model.text == "Model: fast", timeout=60_000)
    yield started
    started.statistics.clear()


@pytest.fixture
def windows(qtbot, services):
    opened = Windows(services)
    yield opened
    for window in QApplication.topLevelWidgets():
        window.hide()
    # Nothing may go on using the model once the next test has it.
    for timer in (timer for window in QApplication.topLevelWidgets() for timer in window.findChildren(QTimer)):
        timer.stop()
    idle = threading.Event()
    services.worker.begin(lambda parts: (idle.set() for _ in [0]))
    assert idle.wait(60)
    for window in vars(opened).values():
        if isinstance(window, QWidget):
            window.deleteLater()


@pytest.fixture
def show(qtbot):
    def activate(window):
        window.show()
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        return window

    return activate


class Person:
    """Answers the boxes that would block a test."""

    def __init__(self):
        self.answer, self.file, self.read = "Cancel", "", []

    def see(self, box):
        self.read.append(box.text())
        for button in box.buttons():
            if button.text().replace("&", "") == self.answer:
                button.click()


@pytest.fixture
def person(monkeypatch):
    someone = Person()
    monkeypatch.setattr(QMessageBox, "exec", lambda box: someone.see(box))
    for name in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_, **__: (str(someone.file), ""))
    return someone
