"""Wires the tray app together."""

import contextlib
import os
import queue
import signal
import threading
import time
from typing import NoReturn

from filelock import FileLock, Timeout

from assistant.desktop.helper import HelperDesktop
from assistant.engine.engine import Engine
from assistant.engine.loader import Loader
from assistant.engine.system import System
from assistant.engine.threads import Event, Worker, run_engine
from assistant.errors import UserError
from assistant.storage.dictionary import Dictionary
from assistant.storage.folders import data_folder
from assistant.storage.settings import Settings
from assistant.ui.application import start_qt
from assistant.ui.bridge import Bridge
from assistant.ui.messages import errors_shown, offer_accessibility
from assistant.ui.overlay import Overlay
from assistant.ui.preferences import Preferences
from assistant.ui.tray import Tray


class App:
    def __init__(self, system: System, model: str | None) -> None:
        self._system, self._qt = system, start_qt(system.qt_platform)
        self._qt.setQuitOnLastWindowClosed(False)
        self._events: queue.SimpleQueue[Event] = queue.SimpleQueue()
        self._preferences, self._bridge = Preferences(model), Bridge()
        settings, worker = self._preferences.now, Worker(self._events.put)
        self._loader = Loader(worker.use, self._bridge.set_model_status)
        dictionary = Dictionary(self._loader.stored)
        self._loader.stored.read("SELECT 1")  # A damaged file is named now, and not at the first key.
        self._desktop = HelperDesktop(system.helper, self._events.put, settings.on_in, settings.off_in)
        engine = Engine(settings, self._desktop, self._bridge, worker, lambda w: dictionary.add([w]), time.monotonic)
        self._overlay, self._tray = Overlay(self._events.put), Tray()
        self._connect()
        threading.Thread(target=run_engine, args=(engine, self._events), name="engine", daemon=True).start()
        self._loader.want(settings)

    def run(self) -> int:
        self._tray.show()
        return self._qt.exec()

    def _connect(self) -> None:
        bridge, tray = self._bridge, self._tray
        bridge.strip_changed.connect(self._overlay.present)
        bridge.status_changed.connect(tray.set_status)
        bridge.model_changed.connect(tray.set_model_status)
        bridge.warned.connect(tray.warn)
        tray.pause.connect(self._desktop.pause)
        tray.switch.connect(self._switch)
        tray.retry.triggered.connect(self._loader.retry)
        tray.accessibility.triggered.connect(lambda: offer_accessibility(None, self._system))
        tray.contextMenu().aboutToShow.connect(self._look_at_accessibility)
        self._preferences.changed.connect(self._follow)
        self._preferences.broken.connect(bridge.warn)

    def _follow(self, settings: Settings) -> None:
        self._events.put(settings)
        self._desktop.switch(settings.on_in, settings.off_in)
        self._loader.want(settings)

    def _switch(self, application: str, on: bool) -> None:
        with errors_shown(None):
            self._preferences.switch(application, on)

    def _look_at_accessibility(self) -> None:
        with contextlib.suppress(UserError):
            self._tray.accessibility.setVisible(not self._system.accessibility_is_on())


def run_tray(system: System, model: str | None) -> NoReturn:
    data_folder().mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(data_folder() / "tray.lock", blocking=False):
            signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's handler cannot run while Qt waits.
            status = App(system, model).run()
    except Timeout:
        raise UserError("Typing Assistant is already running. Its icon is in the tray.") from None
    # Threads may be inside the model, which an orderly shutdown would free under them. Nothing is unsaved.
    os._exit(status)
