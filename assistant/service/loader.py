"""The loader thread, which keeps the worker's models as the settings say."""

import queue
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace

from assistant.correction.second_opinion import Rewrite
from assistant.correction.speller import Speller
from assistant.debug import NotTyped, log, timed
from assistant.english.lexicon import Lexicon
from assistant.errors import UserError, describe
from assistant.lm.loading import load_model, load_rewriter, load_with_lexicon
from assistant.lm.model import LanguageModel
from assistant.lm.ngram.model import Smoothing
from assistant.lm.reference import NO_MODEL, InstantNgrams, ModelReference, NgramReference
from assistant.lm.store.prepare import Progress, ignore_progress
from assistant.lm.store.stored_model import StoredModel
from assistant.personal.store import PersonalStore
from assistant.service.choices import Choice, CorrectorChoice, MixChoice, ModelChoice
from assistant.service.fetch import Fetch, FetchEnded, FetchProgressed
from assistant.service.model_set import ModelSet, model_settings
from assistant.service.suggestions import SuggestionOptions, SuggestionService
from assistant.settings.declarations import Settings

# For this long after a model has been loaded, the first suggestions have the interpreter to themselves.
WARM_UP_DELAY_S = 0.5


@dataclass(frozen=True)
class ModelStatus:
    """What the user is told about the models. One that is not `busy` also means that answers may have changed."""

    text: str
    busy: bool = False
    # How far a download has come, from 0 to 1.
    share: float | None = None
    # Why the chosen model is not ready, where nothing more will be tried unasked.
    fault: str = ""


@dataclass(frozen=True)
class _SettingsChanged:
    """The message with the first settings, and with each later version."""

    settings: Settings


@dataclass(frozen=True)
class _Retry:
    """The message that the user wants the failed models tried again."""


_Message = _SettingsChanged | _Retry | FetchProgressed | FetchEnded


@dataclass(frozen=True)
class _LoadedModel:
    """The language model in memory, and what it was loaded for."""

    choice: ModelChoice
    smoothing: Smoothing
    lexicon: Lexicon
    speller: Speller
    model: LanguageModel

    def serves(self, choice: ModelChoice, smoothing: Smoothing) -> bool:
        if choice.reference != self.choice.reference:
            return False
        return smoothing is self.smoothing or not isinstance(choice.reference, NgramReference)


class Loader:
    """The owner of the loaded models. It hands the worker a new service whenever the settings call for one.

    Its thread alone touches its state, and everything else reaches it as a message. It handles all the messages that
    wait, and then brings the models up to date, rebuilding no more than it must:

        the model, or an n-gram model's smoothing   loads that model, and all below
        another setting in `model_settings`         a new `ModelSet`, and all below
        a setting in `SuggestionOptions`            a new `SuggestionService`
        any other setting                           nothing

    While the chosen model is being fetched or has failed, a stand-in answers: the last one, or else the instant one.
    """

    def __init__(
        self, store: PersonalStore, use: Callable[[SuggestionService], None], report: Callable[[ModelStatus], None]
    ) -> None:
        """`use` and `report` are called on the loader's thread."""
        self._store = store
        self._use = use
        self._report = report
        self._messages: queue.SimpleQueue[_Message] = queue.SimpleQueue()

        # What is wanted. There are no options until the first settings have come.
        self._settings = Settings()
        self._options: SuggestionOptions | None = None
        self._model_choice = ModelChoice(self._settings.model)
        self._corrector_choice = CorrectorChoice(self._settings.corrector)
        self._mix_choice = MixChoice(self._settings.mix)
        self._needs_update = False

        # What there is.
        self._loaded: _LoadedModel | None = None
        self._rewrite: Rewrite | None = None
        self._service: SuggestionService | None = None
        self._fetches: dict[StoredModel, Fetch] = {}
        # The fetches that are still wanted, each with the choice that waits for it.
        self._awaited: dict[StoredModel, Choice] = {}
        threading.Thread(target=self._run, name="loader", daemon=True).start()

    def want(self, settings: Settings) -> None:
        """Has the models follow these settings. Any thread may call it."""
        self._messages.put(_SettingsChanged(settings))

    def retry(self) -> None:
        """Has the models that failed tried again. Any thread may call it."""
        self._messages.put(_Retry())

    def _run(self) -> None:
        while True:
            self._handle(self._messages.get())
            if self._needs_update and self._messages.empty():
                self._needs_update = False
                self._update()

    def _handle(self, message: _Message) -> None:
        match message:
            case _SettingsChanged(settings):
                self._on_settings(model_settings(settings), SuggestionOptions.of(settings))
            case _Retry():
                for choice in (self._model_choice, self._corrector_choice, self._mix_choice):
                    choice.fault = ""
                self._needs_update = True
            case FetchProgressed(model, progress):
                if model in self._awaited:
                    self._report(_progress_status(self._awaited[model].name, progress))
            case FetchEnded(model, fault):
                del self._fetches[model]
                if model in self._awaited:
                    self._awaited.pop(model).fault = fault
                self._needs_update = True

    def _on_settings(self, settings: Settings, options: SuggestionOptions) -> None:
        if settings == self._settings and options == self._options:
            log.debug("No setting that the models depend on has changed")
            return
        if settings.model != self._settings.model:
            self._cancel_fetch_for(self._model_choice)
            self._model_choice = ModelChoice(settings.model)
        if settings.corrector != self._settings.corrector:
            self._cancel_fetch_for(self._corrector_choice)
            self._corrector_choice = CorrectorChoice(settings.corrector)
            self._rewrite = None
        if settings.mix != self._settings.mix:
            self._mix_choice = MixChoice(settings.mix)
        self._settings = settings
        self._options = options
        self._needs_update = True

    def _cancel_fetch_for(self, choice: Choice) -> None:
        for model, waiting in list(self._awaited.items()):
            if waiting is choice:
                del self._awaited[model]
                self._fetches[model].cancel()

    def _update(self) -> None:
        self._update_corrector()
        if not self._serve_chosen_model():
            self._serve_stand_in()
        if status := self._settled_status():
            self._report(status)

    def _update_corrector(self) -> None:
        choice = self._corrector_choice
        if self._rewrite or choice.fault:
            return
        try:
            if choice.reference and self._is_ready_or_fetch(choice, choice.reference):
                with timed("Loading the corrector"):
                    self._rewrite = load_rewriter(choice.reference).rewrite
        except Exception as error:
            _note_fault(choice, error)

    def _serve_chosen_model(self) -> bool:
        """Returns whether the chosen model answers now."""
        choice = self._model_choice
        if choice.fault:
            return False
        try:
            if self._loaded_for(choice) or self._is_ready_or_fetch(choice, choice.reference):
                self._serve(choice)
                return True
        except Exception as error:
            _note_fault(choice, error)
        return False

    def _serve_stand_in(self) -> None:
        try:
            self._serve(self._loaded.choice if self._loaded else ModelChoice(InstantNgrams.name))
        except Exception as error:  # The instant model is built in the cache folder, which may be full.
            log.debug("The stand-in failed")
            fault = describe(error)
            if not self._model_choice.fault:  # That fault is reported, and one line is enough.
                self._report(ModelStatus("No model yet", busy=True, fault=fault))

    def _is_ready_or_fetch(self, choice: Choice, reference: ModelReference) -> bool:
        """Returns whether the model can be loaded without a wait. If not, it is being fetched from now on."""
        if isinstance(reference, NgramReference):
            return True
        model = StoredModel(reference)
        if model.is_intact():
            return True
        self._awaited[model] = choice
        if model in self._fetches:
            self._fetches[model].resume()
        else:
            log.debug("Fetching the %s", NotTyped(choice.label))
            self._fetches[model] = Fetch(model, self._messages.put)
        return False

    def _serve(self, choice: ModelChoice) -> None:
        """Has the worker answer with that model, under the current settings."""
        if loaded := self._loaded_for(choice):
            self._loaded = replace(loaded, choice=choice)  # The user may have written its name in another way.
            self._update_service(loaded)
            return
        if choice is self._model_choice:
            self._report(ModelStatus(f"Loading the model {choice.name}", busy=True))
        self._loaded = self._load(choice)
        service = self._update_service(self._loaded)
        timer = threading.Timer(WARM_UP_DELAY_S, _warm_up, [service])
        timer.daemon = True
        timer.start()
        print(f"Ready, with the model {choice.name}.", file=sys.stderr, flush=True)

    def _loaded_for(self, choice: ModelChoice) -> _LoadedModel | None:
        """The loaded model, if it is that one and has the current smoothing."""
        if self._loaded and self._loaded.serves(choice, Smoothing(self._settings.smoothing)):
            return self._loaded
        return None

    def _load(self, choice: ModelChoice) -> _LoadedModel:
        smoothing = Smoothing(self._settings.smoothing)
        log.debug("Loading a model of the kind %s, with %s", choice.reference, smoothing)
        with timed("Loading the model"):
            if self._loaded:
                lexicon = self._loaded.lexicon
                speller = self._loaded.speller
                model = load_model(choice.reference, lexicon, smoothing=smoothing)
            else:
                lexicon, model = load_with_lexicon(choice.reference, ignore_progress, smoothing)
                speller = Speller(lexicon)
        return _LoadedModel(choice, smoothing, lexicon, speller, model)

    def _update_service(self, loaded: _LoadedModel) -> SuggestionService:
        """Returns the worker's service, which is a new one if its models or its options have changed."""
        models = self._current_models(loaded) or self._new_models(loaded)
        if not self._service or self._service.models is not models or self._service.options != self._options:
            self._service = SuggestionService(models, self._options)
            self._use(self._service)
        return self._service

    def _current_models(self, loaded: _LoadedModel) -> ModelSet | None:
        """The worker's models, if they are still what is wanted."""
        if not self._service:
            return None
        models = self._service.models
        has_same_models = models.model is loaded.model and models.rewrite is self._rewrite
        return models if has_same_models and models.settings == self._usable_settings() else None

    def _new_models(self, loaded: _LoadedModel) -> ModelSet:
        log.debug("Building a new model set")
        models = ModelSet(
            self._usable_settings(), loaded.lexicon, loaded.model, self._store, self._rewrite, loaded.speller
        )
        try:
            _ = models.mixed_ngrams  # It is loaded here, so that its fault is not taken for the language model's.
        except Exception as error:
            _note_fault(self._mix_choice, error)
            return replace(models, settings=self._usable_settings())
        return models

    def _usable_settings(self) -> Settings:
        return replace(self._settings, mix=NO_MODEL) if self._mix_choice.fault else self._settings

    def _settled_status(self) -> ModelStatus | None:
        """The status after an update. There is none while all is well and a fetch reports its own progress."""
        chosen = self._model_choice
        text = f"Model: {self._loaded.choice.name}" if self._loaded else "No model"
        if chosen.fault:
            meanwhile = f" Until then, the {self._loaded.choice.name} model answers." if self._loaded else ""
            return ModelStatus(f"{text}, because {chosen.name} is not ready", fault=chosen.fault + meanwhile)
        failed = [choice for choice in (self._corrector_choice, self._mix_choice) if choice.fault]
        if failed:
            lacking = " or ".join(choice.label for choice in failed)
            return ModelStatus(f"{text}, with no {lacking}", fault=" ".join(choice.fault for choice in failed))
        return None if self._awaited else ModelStatus(text)


def _note_fault(choice: Choice, error: Exception) -> None:
    log.debug("The %s failed", NotTyped(choice.label))
    choice.fault = describe(error)


def _progress_status(name: str, progress: Progress) -> ModelStatus:
    text = f"{progress.stage} the model {name}"
    if not progress.total:
        return ModelStatus(text, busy=True)
    share = progress.done / progress.total
    return ModelStatus(f"{text}: {share:.0%} of {progress.total / 1e6:.0f} MB", busy=True, share=share)


def _warm_up(service: SuggestionService) -> None:
    """Does what would otherwise delay the first fix, and the next start."""
    service.warm_up()
    try:
        service.models.lexicon.keep()
    except (UserError, OSError) as error:  # Then the next start only takes longer.
        log.debug("The lexicon was not cached: %s", error)
