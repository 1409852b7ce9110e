"""What the tests of the user's words share."""

from collections import deque

import pytest

from assistant.personal.writing import Writing
from assistant.service.model_set import ModelSet
from assistant.settings.declarations import Settings


@pytest.fixture
def learn(lexicon, model, store, speller):
    """Learns a text into the user's store, as `learn` does."""
    models = ModelSet(Settings(), lexicon, model, store, speller=speller)
    return lambda text: deque(models.learner.learn([Writing(text, is_finished=True)]), maxlen=0)
