"""Wires the tray app together."""

import os
import queue
import signal
import sys
import threading
import time
from typing import NoReturn

from filelock import FileLock, Timeout

from assistant.desktop.helper import HelperDesktop
from assistant.engine.advisor import Advisor
from assistant.engine.assembly import Assembly
from assistant.engine.engine import Engine
from assistant.engine.threads import Event, Worker, run_engine
from assistant.errors import UserError, describe
from assistant.language.lexicon import Lexicon
from assistant.language.loading import is_at_hand, load_model
from assistant.language.neural.prepare import Progress
from assistant.language.neural.store import INSTANT
from assistant.storage.database import Database
from assistant.storage.dictionary import Dictionary
from assistant.storage.folders import data_folder
from assistant.storage.settings import Settings
from assistant.ui.interface import Interface


class App:
    def __init__(self, settings: Settings, helper: str) -> None:
        self._settings = settings
        self._stored = Database()
        self._unsaved = None if settings.learning else Database(in_memory=True)
        self._dictionary = Dictionary(self._stored)
        self._stored.read("SELECT 1")  # A damaged file is named now, and not at the first key.
        events: queue.SimpleQueue[Event] = queue.SimpleQueue()
        desktop = HelperDesktop(helper, events.put)
        self._worker = Worker(events.put)
        self._interface = Interface(events.put, desktop.pause, self._load_in_background)
        engine = Engine(
            settings,
            desktop,
            self._interface,
            self._worker,
            lambda word: self._dictionary.add([word]),
            time.monotonic,
        )
        threading.Thread(target=run_engine, args=(engine, events), name="engine", daemon=True).start()

    def run(self) -> int:
        self._load_in_background()
        return self._interface.run()

    def _load_in_background(self) -> None:
        self._interface.set_model_status("Loading the model")
        threading.Thread(target=self._load, name="loader", daemon=True).start()

    def _load(self) -> None:
        name, lexicon = self._settings.model, Lexicon()
        try:
            if not is_at_hand(name):
                self._use(INSTANT, lexicon)
            self._use(name, lexicon)
            self._interface.set_model_status(f"Model: {name}")
        except Exception as error:
            try:
                self._use(INSTANT, lexicon)
                status, meanwhile = f"Model: {INSTANT}", " Until then, the instant model answers."
            except UserError:  # It is built in the cache folder too, which may be full.
                status, meanwhile = "No model", ""
            self._interface.set_model_status(f"{status}, because {name} is not ready", failed=True)
            self._interface.warn(describe(error) + meanwhile)

    def _use(self, name: str, lexicon: Lexicon) -> None:
        model = load_model(name, lexicon, self._show_progress, self._settings.smoothing)
        advisor = Advisor(Assembly(self._settings, lexicon, model, self._stored, self._unsaved))
        advisor.warm_up()
        self._worker.use(advisor)
        print(f"Ready, with the model {name}.", file=sys.stderr, flush=True)

    def _show_progress(self, progress: Progress) -> None:
        amount = f": {progress.done / progress.total:.0%} of {progress.total / 1e6:.0f} MB" if progress.total else ""
        self._interface.set_model_status(f"{progress.stage} the model {self._settings.model}{amount}")


def run_tray(settings: Settings, helper: str) -> NoReturn:
    data_folder().mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(data_folder() / "tray.lock", blocking=False):
            signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's handler cannot run while Qt waits.
            status = App(settings, helper).run()
    except Timeout:
        raise UserError("Typing Assistant is already running. Its icon is in the tray.") from None
    # Threads may be inside the model, which an orderly shutdown would free under them. Nothing is unsaved.
    os._exit(status)
