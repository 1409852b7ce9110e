"""Keeps the worker's models as the settings say. While a model is being fetched, another one answers."""

import contextlib
import queue
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace

from assistant.correction.second_opinion import Rewrite
from assistant.english.lexicon import Lexicon
from assistant.errors import UserError, describe
from assistant.lm.loading import load_model, load_rewriter, load_with_lexicon
from assistant.lm.model import LanguageModel
from assistant.lm.neural.prepare import Progress, prepare
from assistant.lm.neural.store import INSTANT, StoredModel
from assistant.lm.ngram.mapped import MappedCounts
from assistant.lm.ngram.names import check_ngram, corpus_path, is_ngram
from assistant.personal.store import PersonalStore
from assistant.service.model_set import ModelSet
from assistant.service.suggestions import SuggestionService
from assistant.settings.declarations import Settings

# Seconds in which the first suggestions have the interpreter to themselves.
WARM_UP_AFTER = 0.5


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
    def __init__(
        self, store: PersonalStore, use: Callable[[SuggestionService], None], report: Callable[[ModelStatus], None]
    ) -> None:
        self._use, self._report = use, report
        self._store = store
        self._settings = Settings()
        self._wake: queue.SimpleQueue[None] = queue.SimpleQueue()
        self._lexicon: Lexicon | None = None
        self._loaded: tuple[str, str, LanguageModel] | None = None
        self._rewriter: tuple[str, Rewrite] | None = None
        self._fetching: set[StoredModel] = set()
        # By the setting and its value.
        self._faults: dict[tuple[str, str], str] = {}
        threading.Thread(target=self._work, name="loader", daemon=True).start()

    def want(self, settings: Settings) -> None:
        self._faults = {key: fault for key, fault in self._faults.items() if getattr(settings, key[0]) == key[1]}
        self._settings = settings
        self._wake.put(None)

    def refresh(self) -> None:
        """The user's words have changed, so no earlier answer may be used again."""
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
        name, corrector = settings.model, settings.corrector
        if self._rewriter and self._rewriter[0] != corrector:
            self._rewriter = None
        if corrector.lower() != "none" and not self._rewriter:
            self._once_ready("corrector", corrector, lambda: self._load_rewriter(corrector))
        if not self._once_ready("mix", settings.mix, lambda: self._check_mix(settings.mix)):
            settings = replace(settings, mix="none")
        if not self._once_ready("model", name, lambda: self._assemble(name, settings)):
            self._assemble_stand_in(settings)
        answering = self._loaded[0] if self._loaded else ""
        status = f"Model: {answering}" if answering else "No model"
        if fault := self._faults.get(("model", name)):
            meanwhile = f" Until then, the {answering} model answers." * bool(answering)
            self._report(ModelStatus(f"{status}, because {name} is not ready", fault=fault + meanwhile))
        elif faults := dict(self._faults):
            lacking = " or ".join(setting for setting, _ in faults)
            self._report(ModelStatus(f"{status}, with no {lacking}", fault=" ".join(faults.values())))
        elif not self._fetching:
            self._report(ModelStatus(status))

    def _assemble_stand_in(self, settings: Settings) -> None:
        """The model that answers while the chosen one does not. It is built in the cache folder, which may be full."""
        try:
            self._assemble(self._loaded[0] if self._loaded else INSTANT, settings)
        except Exception as error:
            if ("model", settings.model) not in self._faults:  # That fault is reported, and one line is enough.
                self._report(ModelStatus("No model yet", busy=True, fault=describe(error)))

    def _once_ready(self, setting: str, name: str, load: Callable[[], None]) -> bool:
        """Loads the model, or has it fetched. One that has failed is not tried again unasked."""
        if (setting, name) in self._faults:
            return False
        try:
            find = StoredModel.corrector if setting == "corrector" else StoredModel.named
            if setting == "mix" or (setting == "model" and is_ngram(name)) or (stored := find(name)).is_intact():
                load()
                return True
            if stored not in self._fetching:
                self._fetching.add(stored)
                threading.Thread(target=self._fetch, args=(setting, name, stored), name="fetcher", daemon=True).start()
        except Exception as error:
            self._faults[setting, name] = describe(error)
        return False

    @staticmethod
    def _check_mix(name: str) -> None:
        if name.lower() not in ("none", INSTANT):
            check_ngram(name)
            MappedCounts(corpus_path(name))

    def _load_rewriter(self, name: str) -> None:
        self._rewriter = name, load_rewriter(name, lambda progress: None).rewrite

    def _assemble(self, name: str, settings: Settings) -> None:
        is_new = not self._loaded or self._loaded[:2] != (name, settings.smoothing * is_ngram(name))
        if is_new and name == settings.model:
            self._report(ModelStatus(f"Loading the model {name}", busy=True))
        if is_new or not self._loaded or not self._lexicon:
            if self._lexicon:
                model = load_model(name, self._lexicon, lambda progress: None, settings.smoothing)
            else:
                self._lexicon, model = load_with_lexicon(name, lambda progress: None, settings.smoothing)
            self._loaded = name, settings.smoothing * is_ngram(name), model
        rewrite = self._rewriter[1] if self._rewriter else None
        self._use(
            service := SuggestionService(ModelSet(settings, self._lexicon, self._loaded[2], self._store, rewrite))
        )
        if is_new:
            warming = threading.Timer(WARM_UP_AFTER, service.warm_up)
            warming.daemon = True
            warming.start()
            print(f"Ready, with the model {name}.", file=sys.stderr, flush=True)

    def _fetch(self, setting: str, name: str, stored: StoredModel) -> None:
        def show(progress: Progress) -> None:
            if name != getattr(self._settings, setting):
                raise _Unwanted
            share = progress.done / progress.total if progress.total else None
            amount = "" if share is None else f": {share:.0%} of {progress.total / 1e6:.0f} MB"
            self._report(ModelStatus(f"{progress.stage} the model {name}{amount}", busy=True, share=share))

        try:
            with contextlib.suppress(_Unwanted):
                prepare(stored, show)
        except (UserError, OSError) as error:
            self._faults[setting, name] = describe(error)
        finally:
            self._fetching.discard(stored)
            self._wake.put(None)
