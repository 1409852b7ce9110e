import pytest

from assistant.engine.assembly import Assembly
from assistant.storage.database import Database
from assistant.storage.settings import Settings
from tests.engine.screen import Screen


@pytest.fixture
def screen(lexicon, model):
    """Makes a field that holds a text, with "|" for the caret if that is not at the end. Each is a new start."""
    stored, others = Database(), []

    def start(text="", multi_line=True, **settings):
        others.append(None if settings.get("learning") else Database(in_memory=True))
        return Screen(Assembly(Settings(**settings), lexicon, model, stored, others[-1]), text, multi_line)

    yield start
    for database in filter(None, [stored, *others]):
        database.close()
