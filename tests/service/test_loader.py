"""Tests of the real loader and worker: what a change rebuilds, and what happens while a model is fetched or fails."""

import subprocess
import sys
import threading
from dataclasses import replace

import pytest

from assistant.errors import UserError
from assistant.lm.store.prepare import Progress
from assistant.lm.store.stored_model import StoredModel
from assistant.service import fetch, loader
from assistant.service.loader import Loader, ModelStatus
from assistant.service.worker import Worker
from assistant.settings.declarations import DECLARATIONS, Settings
from tests.service.driving import TIMEOUT_S, Inbox, fullest_result

INSTANT = Settings(model="instant")
REBUILDING_CHANGES = {
    "boldness": "bold",
    "common_words": False,
    "dialect": "uk",
    "fix_kinds": ("spelling",),
    "mix": "instant",
    "offensive_words": True,
    "smoothing": "backoff",
}
OPTION_CHANGES = {"suggestions": 1, "phrases": False, "learning": True}


class Running:
    """A loader with its worker, and all that the loader has sent."""

    def __init__(self, store):
        self.worker = Worker(pytest.fail)
        self.services = []
        self.statuses = Inbox()
        self.loader = Loader(store, self._use, self.statuses.put)

    @property
    def models(self):
        return self.services[-1].models

    def want(self, settings):
        """Returns the status in which the change ends."""
        self.loader.want(settings)
        return self.settled_status()

    def settled_status(self):
        return self.statuses.next_where(lambda status: not status.busy)

    def _use(self, service):
        self.services.append(service)
        self.worker.use(service)


@pytest.fixture
def running(monkeypatch, store, lexicon, instant):
    """Its first model is the instant one, which is loaded once for all the tests."""
    monkeypatch.setattr(loader, "load_with_lexicon", lambda *_: (lexicon, instant))
    monkeypatch.setattr(loader, "_warm_up", lambda service: None)
    return Running(store)


class SlowDownload:
    """A stand-in for `prepare` that does each step when the test gives it one."""

    def __init__(self):
        self.steps = Inbox()
        self.started = Inbox()
        self.ended = threading.Event()
        self.is_finished = False

    def prepare(self, model, report, check_cancelled):
        self.started.put(model.name)
        try:
            while step := self.steps.next():
                if isinstance(step, Exception):
                    raise step
                check_cancelled()
                report(step)
            self.is_finished = True
        finally:
            self.ended.set()

    def finish(self):
        self.steps.put(None)


@pytest.fixture
def download(monkeypatch):
    slow = SlowDownload()
    monkeypatch.setattr(fetch, "prepare", slow.prepare)
    monkeypatch.setattr(StoredModel, "is_intact", lambda model: slow.is_finished)
    return slow


def test_settings_that_no_model_depends_on_rebuild_nothing(running):
    running.want(INSTANT)
    changed = replace(INSTANT, theme="dark", text_size=150, autocorrect=True, off_in=("gedit",), key_undo=None)
    running.loader.want(changed)
    running.loader.retry()  # Its status comes after that change has been handled.
    running.settled_status()
    assert len(running.services) == 1


@pytest.mark.parametrize(("name", "value"), OPTION_CHANGES.items())
def test_an_option_of_the_suggestions_keeps_the_models(running, name, value):
    running.want(INSTANT)
    models = running.models
    options = running.services[-1].options
    running.want(replace(INSTANT, **{name: value}))
    assert running.models is models
    assert running.services[-1].options != options


def test_the_number_of_words_takes_effect(running):
    running.want(INSTANT)
    assert len(fullest_result(running.worker, "one of th").words) == 3
    running.want(replace(INSTANT, suggestions=1))
    assert len(fullest_result(running.worker, "one of th").words) == 1


@pytest.mark.parametrize(("name", "value"), REBUILDING_CHANGES.items())
def test_a_setting_of_the_models_reaches_them_and_only_smoothing_loads_one_again(running, instant, name, value):
    assert value != DECLARATIONS[name].default
    running.want(INSTANT)
    assert running.want(replace(INSTANT, **{name: value})) == ModelStatus("Model: instant")
    assert getattr(running.models.settings, name) == value
    assert (running.models.model is instant) == (name != "smoothing")


def test_an_added_or_forgotten_word_takes_effect_at_once_and_rebuilds_nothing(running, store):
    store.listeners.append(running.worker.on_words_changed)
    running.want(INSTANT)
    corrector = running.models.corrector
    predictor = running.models.predictor

    def suggested_and_fixed():
        words = fullest_result(running.worker, "We met zorbl").words
        fixes = fullest_result(running.worker, "We will recieve ").fixes
        return "zorblax" in [word.new for word in words], bool(fixes)

    assert suggested_and_fixed() == (False, True)
    store.add("zorblax", "recieve")
    assert suggested_and_fixed() == (True, False)
    store.forget(["zorblax", "recieve"])
    assert suggested_and_fixed() == (False, True)
    assert len(running.services) == 1
    assert running.models.corrector is corrector
    assert running.models.predictor is predictor


def test_the_instant_model_answers_until_the_chosen_one_is_fetched(running, download, monkeypatch, capsys):
    fetched = object()
    monkeypatch.setattr(loader, "load_model", lambda *_, **__: fetched)
    running.loader.want(Settings(model="accurate"))
    assert download.started.next() == "accurate"
    download.steps.put(Progress("Downloading", 100_000_000, 400_000_000))
    assert running.statuses.next() == ModelStatus("Downloading the model accurate: 25% of 400 MB", True, 0.25)
    assert fullest_result(running.worker, "tomorr").words

    download.finish()
    assert running.settled_status() == ModelStatus("Model: accurate")
    assert running.models.model is fetched
    assert capsys.readouterr().err == "Ready, with the model instant.\nReady, with the model accurate.\n"


def test_choosing_another_model_cancels_the_fetch(running, download):
    running.loader.want(Settings(model="accurate"))
    download.started.next()
    assert running.want(INSTANT) == ModelStatus("Model: instant")
    download.steps.put(Progress("Downloading", 1, 2))
    assert download.ended.wait(TIMEOUT_S)
    assert running.statuses.next() == ModelStatus("Model: instant")
    assert not download.is_finished


def test_a_fetch_that_has_failed_is_tried_again_only_on_request(running, download):
    settings = Settings(model="accurate")
    download.steps.put(UserError("No network."))
    status = running.want(settings)
    assert status.text == "Model: instant, because accurate is not ready"
    assert status.fault == "No network. Until then, the instant model answers."
    download.started.next()

    assert running.want(replace(settings, boldness="bold")) == status
    assert download.started.empty()
    download.steps.put(UserError("Still none."))
    running.loader.retry()
    assert running.settled_status().fault.startswith("Still none.")


def test_a_missing_mix_leaves_the_model_answering(running):
    status = running.want(replace(INSTANT, mix="gone"))
    assert status.text == "Model: instant, with no mix"
    assert "no n-gram model 'gone'" in status.fault
    assert fullest_result(running.worker, "tomorr").words
    assert running.want(INSTANT) == ModelStatus("Model: instant")


def test_the_loader_outlives_any_fault(running, monkeypatch, instant):
    def fail(*_):
        raise RuntimeError

    with monkeypatch.context() as broken:
        broken.setattr(loader, "load_with_lexicon", fail)
        assert "RuntimeError" in running.want(INSTANT).fault
    running.loader.retry()
    assert running.settled_status() == ModelStatus("Model: instant")
    assert running.models.model is instant


def test_the_loader_caches_the_lexicon_for_the_next_start(monkeypatch, store, lexicon, instant):
    cached = threading.Event()
    monkeypatch.setattr(lexicon, "keep", cached.set)
    monkeypatch.setattr(loader, "load_with_lexicon", lambda *_: (lexicon, instant))
    Running(store).want(INSTANT)
    assert cached.wait(TIMEOUT_S)


def test_the_patterns_for_secrets_are_not_compiled_until_something_is_learned():
    script = "import assistant.service.loader, assistant.personal.secrets as s; print(s._cue.cache_info().currsize)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "0"
