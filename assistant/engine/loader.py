"""Keeps the worker's models as the settings say. While a model is being fetched, another one answers."""

import contextlib
import queue
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass

from assistant.engine.advisor import Advisor
from assistant.engine.assembly import Assembly
from assistant.errors import UserError, describe
from assistant.language.lexicon import Lexicon
from assistant.language.loading import is_at_hand, load_model
from assistant.language.model import LanguageModel
from assistant.language.neural.prepare import Progress, prepare
from assistant.language.neural.store import INSTANT, StoredModel
from assistant.language.ngram.names import is_ngram
from assistant.storage.database import Database
from assistant.storage.settings import Settings


@dataclass(frozen=True)
class ModelStatus:
    text: str
    busy: bool = False
    # How far a download has come, from 0 to 1.
    share: float | None = None
    # Why the chosen model is not ready, where nothing more will be tried unasked.
    fault: str = ""


class _Unwanted(Exception):
    """The user has chosen another model."""


class Loader:
    def __init__(self, use: Callable[[Advisor], None], report: Callable[[ModelStatus], None]) -> None:
        self._use, self._report = use, report
        self.stored, self.unsaved = Database(), Database(in_memory=True)
        self._settings = Settings()
        self._wake: queue.SimpleQueue[None] = queue.SimpleQueue()
        self._lexicon: Lexicon | None = None
        self._loaded: tuple[str, str, LanguageModel] | None = None
        self._fetching: set[str] = set()
        self._faults: dict[str, str] = {}
        threading.Thread(target=self._work, name="loader", daemon=True).start()

    def want(self, settings: Settings) -> None:
        if settings.model != self._settings.model:
            self._faults.clear()
        self._settings = settings
        self._wake.put(None)

    def retry(self) -> None:
        self._faults.clear()
        self._wake.put(None)

    def _work(self) -> None:
        while True:
            self._wake.get()
            if self._wake.empty():
                self._follow(self._settings)

    def _follow(self, settings: Settings) -> None:
        name = settings.model
        try:
            if name not in self._faults and is_at_hand(name):
                self._assemble(name, settings)
                self._report(ModelStatus(f"Model: {name}"))
                return
            if name not in self._faults and name not in self._fetching:
                self._fetching.add(name)
                threading.Thread(target=self._fetch, args=(name,), name="fetcher", daemon=True).start()
        except Exception as error:
            self._faults[name] = describe(error)
        other = self._loaded[0] if self._loaded else INSTANT
        try:
            self._assemble(other, settings)
            status, meanwhile = f"Model: {other}", f" Until then, the {other} model answers."
        except Exception:  # The instant model is built in the cache folder too, which may be full.
            status, meanwhile = "No model", ""
        if fault := self._faults.get(name):
            self._report(ModelStatus(f"{status}, because {name} is not ready", fault=fault + meanwhile))

    def _assemble(self, name: str, settings: Settings) -> None:
        is_new = not self._loaded or self._loaded[:2] != (name, settings.smoothing * is_ngram(name))
        if is_new and name == settings.model:
            self._report(ModelStatus(f"Loading the model {name}", busy=True))
        lexicon = self._lexicon = self._lexicon or Lexicon()
        if is_new or not self._loaded:
            model = load_model(name, lexicon, lambda progress: None, settings.smoothing)
            self._loaded = name, settings.smoothing * is_ngram(name), model
        parts = Assembly(settings, lexicon, self._loaded[2], self.stored, None if settings.learning else self.unsaved)
        advisor = Advisor(parts)
        self._use(advisor)
        if is_new:
            advisor.warm_up()
            print(f"Ready, with the model {name}.", file=sys.stderr, flush=True)

    def _fetch(self, name: str) -> None:
        def show(progress: Progress) -> None:
            if name != self._settings.model:
                raise _Unwanted
            share = progress.done / progress.total if progress.total else None
            amount = "" if share is None else f": {share:.0%} of {progress.total / 1e6:.0f} MB"
            self._report(ModelStatus(f"{progress.stage} the model {name}{amount}", busy=True, share=share))

        try:
            with contextlib.suppress(_Unwanted):
                prepare(StoredModel.named(name), show)
        except (UserError, OSError) as error:
            self._faults[name] = describe(error)
        finally:
            self._fetching.discard(name)
            self._wake.put(None)
