from collections import deque

import pytest

from assistant.service.model_set import ModelSet
from assistant.settings.declarations import Settings


@pytest.fixture
def learn(lexicon, model, store):
    """Learns a text into the user's store, as `learn` does."""
    parts = ModelSet(Settings(), lexicon, model, store)
    return lambda text: deque(parts.learner.learn(text), maxlen=0)
