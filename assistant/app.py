"""Wires the app together: the tray with its desktop, or the pad by itself."""

import contextlib
import os
import queue
import signal
import sys
import threading
import time
from collections.abc import Sequence
from typing import NoReturn

from assistant.desktop.choose import this_launcher, this_notifier
from assistant.desktop.core.helper_process import HelperDesktop
from assistant.engine.engine import Engine
from assistant.engine.loop import Event, run_engine
from assistant.errors import UserError
from assistant.personal.statistics import Statistics
from assistant.personal.store import PersonalStore
from assistant.protocol.system import Launcher, System
from assistant.service.loader import Loader
from assistant.service.worker import Worker, WorkerClient
from assistant.settings.declarations import Settings
from assistant.storage.files import write_whole
from assistant.storage.folders import data_folder
from assistant.ui.application import start_qt
from assistant.ui.bridge import Bridge
from assistant.ui.overlay import Overlay
from assistant.ui.pause import Pause
from assistant.ui.preferences import Preferences
from assistant.ui.services import Services
from assistant.ui.theme import Theme
from assistant.ui.tray import Tray
from assistant.ui.windows import Windows

# This file exists once the welcome has been closed.
WELCOMED = "welcomed"
# Seconds that a busy worker may keep the interpreter from the engine and the overlay. Python's own is 0.005.
SWITCH_INTERVAL = 0.001


def start_services(model: str | None, system: System | None = None, launcher: Launcher | None = None) -> Services:
    preferences, bridge = Preferences(model), Bridge()
    worker, statistics = Worker(bridge.warn), Statistics(bridge.warn)
    words = PersonalStore(bridge.warn)
    loader = Loader(words, worker.use, bridge.set_model_status)
    loader.want(preferences.now)
    preferences.changed.connect(loader.want)
    preferences.broken.connect(bridge.warn)
    bridge.counted.connect(statistics.count)
    words.listeners.append(loader.refresh)
    return Services(preferences, bridge, worker, words, statistics, Pause(), loader.retry, system, launcher)


class App:
    def __init__(self, model: str | None, system: System | None = None, launcher: Launcher | None = None) -> None:
        sys.setswitchinterval(SWITCH_INTERVAL)
        self.qt = start_qt(system.qt_platform if system else "")
        self.services = start_services(model, system, launcher)
        self.windows, self._theme = Windows(self.services), Theme(self.qt)
        self.services.preferences.changed.connect(self._theme.follow)
        self._theme.follow(self.services.preferences.now)

    def run(self) -> NoReturn:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's handler cannot run while Qt waits.
        self.services.words.open()  # Now there is a tray or a window to say that the file was damaged.
        status = self.qt.exec()
        self.services.statistics.save()
        # Threads may be inside the model, which an orderly shutdown would free under them.
        os._exit(status)


def run_pad(model: str | None, files: Sequence[str]) -> NoReturn:
    app = App(model)
    app.windows.open_pad(files)
    app.run()


def run_tray(system: System, model: str | None) -> NoReturn:
    app = App(model, system, launcher := this_launcher())
    app.qt.setQuitOnLastWindowClosed(False)
    overlay, tray = _start_engine(app.services, system), Tray(app.services, app.windows, this_notifier())
    app.qt.aboutToQuit.connect(overlay.close)
    tray.show()
    app.windows.serve_requests()
    if not (data_folder() / WELCOMED).exists():

        def finish() -> None:
            with contextlib.suppress(UserError):  # With a full disk, the welcome just comes again.
                launcher.add()
                write_whole(data_folder() / WELCOMED, "")

        app.windows.welcome.finished.connect(finish)
        app.windows.welcome.show()
    app.run()


def _start_engine(services: Services, system: System) -> Overlay:
    events: queue.SimpleQueue[Event] = queue.SimpleQueue()
    settings, bridge = services.preferences.now, services.bridge
    desktop = HelperDesktop(system.helper, events.put, settings.on_in, settings.off_in)
    models, overlay = WorkerClient(services.worker, events.put), Overlay(events.put)
    engine = Engine(settings, desktop, bridge, models, services.words.add, time.monotonic)

    def follow(settings: Settings) -> None:
        events.put(settings)
        desktop.switch(settings.on_in, settings.off_in)
        overlay.follow(settings)

    system.keep_inactive(overlay.winId())
    overlay.follow(settings)
    services.preferences.changed.connect(follow)
    services.pause.changed.connect(desktop.pause)
    bridge.pause_asked.connect(services.pause.begin)
    bridge.overlay_changed.connect(overlay.present)
    threading.Thread(target=run_engine, args=(engine, events), name="engine", daemon=True).start()
    return overlay
