"""The app's real parts around the windows, with the real model."""

import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QWidget

from assistant import debug
from assistant.app import start_services
from assistant.desktop.linux.launcher import XdgLauncher
from assistant.protocol.system import Finding
from assistant.service import loader
from assistant.ui.app_windows import AppWindows


class FakeSystem:
    """A desktop whose accessibility setting is off until it is turned on."""

    helper = "fake"

    is_on = False
    accessibility_question = "Other programs can then read your text too."
    keyboard_setup = None

    def survey(self):
        return [Finding("Accessibility", self.is_on, "Accessibility is off.")]

    def blends_windows(self):
        return True

    def accessibility_is_on(self):
        return self.is_on

    def turn_accessibility_on(self):
        self.is_on = True


@pytest.fixture
def services(qtbot, monkeypatch, lexicon, model):
    """The app's services, once they are ready. The model is loaded only once, for all the tests."""
    monkeypatch.setattr(loader, "load_with_lexicon", lambda *_: (lexicon, model))
    started = replace(start_services(None), system=FakeSystem(), launcher=XdgLauncher())
    qtbot.waitUntil(lambda: started.signals.model.text == "Model: fast", timeout=60_000)
    yield started
    started.statistics.clear()
    debug.set_enabled(False)


def wait_until_idle(worker):
    """Gives the worker a job, which it begins only when it has nothing else to do."""
    is_idle = threading.Event()

    def job(models):
        is_idle.set()
        yield

    worker.begin(job)
    assert is_idle.wait(60)


@pytest.fixture
def windows(qtbot, services):
    opened = AppWindows(services)
    yield opened
    for window in QApplication.topLevelWidgets():
        window.hide()
    # Nothing may go on using the model once the next test has it.
    for window in QApplication.topLevelWidgets():
        for timer in window.findChildren(QTimer):
            timer.stop()
    wait_until_idle(services.worker)
    for window in vars(opened).values():
        if isinstance(window, QWidget):
            window.deleteLater()


@pytest.fixture
def show(qtbot):
    """A function that shows a window, waits until it is active, and returns it."""

    def activate(window):
        window.show()
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        return window

    return activate


class FakeUser:
    """A user who answers the message boxes and file dialogs that would block a test."""

    def __init__(self):
        # The button to press, and the file to choose.
        self.answer = "Cancel"
        self.file = ""
        self.messages = []

    def answer_box(self, box):
        self.messages.append(box.text())
        for button in box.buttons():
            if button.text().replace("&", "") == self.answer:
                button.click()


@pytest.fixture
def user(monkeypatch):
    fake_user = FakeUser()
    monkeypatch.setattr(QMessageBox, "exec", lambda box: fake_user.answer_box(box))
    for name in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_, **__: (str(fake_user.file), ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(fake_user.file))
    return fake_user
