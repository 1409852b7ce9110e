"""The fixtures that all the tests share.

The real model is fetched once, into the user's own cache. Settings and words never touch the user's.
"""

import os
from contextlib import closing

import pytest
from hypothesis import settings

from assistant.correction.corrector import Corrector
from assistant.correction.speller import Speller
from assistant.english.lexicon import Lexicon
from assistant.lm.loading import load_model
from assistant.lm.reference import InstantNgrams
from assistant.lm.store.prepare import ignore_progress, prepare
from assistant.lm.store.stored_model import StoredModel
from assistant.personal.store import PersonalStore
from assistant.service.model_set import ModelSet
from assistant.settings.declarations import Settings
from assistant.storage.folders import cache_folder
from tests.engine.screen import Screen
from tests.profile import Profile

os.environ["QT_QPA_PLATFORM"] = "offscreen"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


@pytest.fixture(scope="session")
def stored():
    """The files of the fast model, downloaded and exported."""
    model = StoredModel.named("fast")
    prepare(model, ignore_progress)
    return model


@pytest.fixture(scope="session")
def lexicon():
    return Lexicon()


@pytest.fixture(scope="session")
def model(stored, lexicon):
    """The fast model."""
    return load_model(stored.reference, lexicon)


@pytest.fixture(scope="session")
def instant(lexicon):
    """The instant model."""
    return load_model(InstantNgrams(), lexicon)


@pytest.fixture(scope="session")
def speller(lexicon):
    return Speller(lexicon)


@pytest.fixture(scope="session")
def corrector(lexicon, model, speller):
    return Corrector(lexicon, model, speller=speller)


@pytest.fixture
def profile(tmp_path, stored):
    """A new user for whom the model is already prepared."""
    return Profile(tmp_path, cache_folder().parent)


@pytest.fixture
def bare_profile(tmp_path):
    """A new user with no model."""
    return Profile(tmp_path)


@pytest.fixture
def screen(lexicon, model, speller):
    """Makes a field that holds a text, with "|" for the caret if that is not at the end. Each is a new start.

    The style is `list` unless another is named, since that shows all that is on offer.
    """
    stores = []

    def start(text="", multi_line=True, hidden_length=0, style="list", **settings):
        store = PersonalStore()
        stores.append(store)
        model_set = ModelSet(Settings(style=style, **settings), lexicon, model, store, speller=speller)
        return Screen(model_set, text, multi_line, hidden_length)

    yield start
    for store in stores:
        store.close()


@pytest.fixture
def store():
    """An empty personal store."""
    with closing(PersonalStore()) as opened:
        yield opened
