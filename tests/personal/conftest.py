from collections import deque

import pytest

from assistant.engine.assembly import Assembly
from assistant.storage.settings import Settings


@pytest.fixture
def learn(lexicon, model, store):
    """Learns a text into the user's store, as `learn` does."""
    parts = Assembly(Settings(), lexicon, model, store)
    return lambda text: deque(parts.learner.learn(text), maxlen=0)
