"""The one place where the app is wired together: the tray with its desktop, or the pad by itself."""

import os
import queue
import signal
import sys
import threading
import time
from collections.abc import Sequence
from typing import NoReturn

from assistant import debug
from assistant.debug import log
from assistant.desktop.choose import this_launcher, this_notifier
from assistant.desktop.core.helper_process import THREAD_SWITCH_INTERVAL_S, HelperDesktop
from assistant.desktop.linux.desktop_entries import display_name_of
from assistant.engine.engine import Engine, Event
from assistant.engine.loop import run_engine
from assistant.errors import UserError
from assistant.host import IS_LINUX
from assistant.personal.statistics import Statistics
from assistant.personal.store import PersonalStore
from assistant.protocol.switches import Switches
from assistant.protocol.system import Launcher, System
from assistant.service.loader import Loader
from assistant.service.suggestions import SuggestionService
from assistant.service.worker import Worker, WorkerClient
from assistant.settings.declarations import Settings
from assistant.storage.files import write_atomically
from assistant.storage.folders import data_folder
from assistant.ui.app_windows import AppWindows
from assistant.ui.application import start_qt
from assistant.ui.engine_signals import EngineSignals
from assistant.ui.live_settings import LiveSettings
from assistant.ui.overlay import Overlay
from assistant.ui.pause import Pause
from assistant.ui.services import Services, WordsWatcher
from assistant.ui.theme import Theme
from assistant.ui.tray import Tray

# This file exists once the welcome has been closed.
WELCOMED_FILE = "welcomed"


def start_services(
    model: str | None,
    system: System | None = None,
    launcher: Launcher | None = None,
    desktop: HelperDesktop | None = None,
) -> Services:
    """Starts the worker and the loader. `model` stands in for the setting of that name until that is changed."""
    live_settings = LiveSettings(model)
    signals = EngineSignals()
    worker = Worker(signals.warn)
    statistics = Statistics(signals.warn)
    words = PersonalStore(signals.warn)

    def use(service: SuggestionService) -> None:
        worker.use(service)
        if desktop:  # The loader says "Ready" next, which promises that the next key gets suggestions.
            desktop.wait_until_listening()

    loader = Loader(words, use, signals.set_model_status)
    loader.want(live_settings.current)
    live_settings.changed.connect(loader.want)
    live_settings.broken.connect(signals.warn)
    signals.counted.connect(statistics.count)
    # The worker comes first, so that no window that asks again gets a cached answer.
    words.listeners.append(worker.on_words_changed)
    words_watcher = WordsWatcher(words)
    return Services(
        live_settings,
        signals,
        worker,
        words,
        words_watcher,
        statistics,
        Pause(),
        loader.retry,
        system,
        launcher,
        installed_application_name=display_name_of if IS_LINUX else str,
    )


class App:
    """What the tray and the pad have in common: Qt, the services, the windows and the theme."""

    def __init__(
        self,
        model: str | None,
        system: System | None = None,
        launcher: Launcher | None = None,
        desktop: HelperDesktop | None = None,
    ) -> None:
        sys.setswitchinterval(THREAD_SWITCH_INTERVAL_S)
        self.qt = start_qt(system.qt_platform if system else "")
        self.services = start_services(model, system, launcher, desktop)
        self.windows = AppWindows(self.services)
        self._theme = Theme(self.qt)
        self.services.live_settings.changed.connect(self._theme.follow)
        self._theme.follow(self.services.live_settings.current)

    def run(self) -> NoReturn:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's handler cannot run while Qt waits.
        self.services.words.open()  # Now there is a tray or a window to say that the file was damaged.
        status = self.qt.exec()
        self.services.statistics.save()
        # Threads may be inside the model, which an orderly shutdown would free under them.
        os._exit(status)


def run_pad(model: str | None, files: Sequence[str], notice: str = "") -> NoReturn:
    """Runs the pad by itself. `notice` stands above its text, and says why there is no tray."""
    app = App(model)
    app.windows.pad.show_notice(notice)
    app.windows.open_pad(files)
    app.run()


def run_tray(system: System, model: str | None, desktop: HelperDesktop, events: "queue.SimpleQueue[Event]") -> NoReturn:
    """Runs the tray with a helper that has been started, and that puts its reports into `events`."""
    launcher = this_launcher()
    app = App(model, system, launcher, desktop)
    app.qt.setQuitOnLastWindowClosed(False)
    tray = Tray(app.services, app.windows, this_notifier())  # First, since a warning may be waiting among the events.
    overlay = _start_engine(app.services, system, desktop, events)
    app.qt.aboutToQuit.connect(lambda: overlay.present(None))
    tray.show()
    app.windows.serve_requests()
    if not (data_folder() / WELCOMED_FILE).exists():
        app.windows.welcome.finished.connect(lambda: _finish_welcome(launcher))
        app.windows.open_welcome()
    app.run()


def _finish_welcome(launcher: Launcher) -> None:
    try:
        launcher.add()
        write_atomically(data_folder() / WELCOMED_FILE, "")
    except UserError as error:  # With a full disk, the welcome just comes again.
        log.debug("The end of the welcome was not saved: %s", error)


def _start_engine(
    services: Services, system: System, desktop: HelperDesktop, events: "queue.SimpleQueue[Event]"
) -> Overlay:
    """Starts the engine on a thread of its own. Returns the overlay that it drives."""
    settings = services.live_settings.current
    signals = services.signals
    models = WorkerClient(services.worker, events.put)
    overlay = Overlay(events.put, system.blends_windows)
    engine = Engine(settings, desktop, signals, models, services.words, time.monotonic)

    def follow(settings: Settings) -> None:
        events.put(settings)
        desktop.switch(Switches.of(settings))
        desktop.set_debug(debug.is_enabled())
        overlay.follow(settings)

    system.keep_inactive(overlay.winId())
    follow(settings)  # The helper was started before the settings were followed.
    services.live_settings.changed.connect(follow)
    services.pause.changed.connect(desktop.pause)
    signals.status_wanted.connect(desktop.check_focus)
    signals.pause_asked.connect(services.pause.begin)
    signals.overlay_changed.connect(overlay.present)
    threading.Thread(target=run_engine, args=(engine, events), name="engine", daemon=True).start()
    return overlay
