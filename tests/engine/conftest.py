import pytest

from assistant.engine.advisor import Advisor
from tests.engine.screen import Screen


@pytest.fixture(scope="session")
def dictionary():
    return set()


@pytest.fixture(scope="session")
def advisor(lexicon, model, dictionary):
    return Advisor(lexicon, model, dictionary, count=3)


@pytest.fixture
def screen(advisor, dictionary):
    """Makes a field that holds a text, with "|" for the caret if that is not at the end."""
    yield lambda text="", **options: Screen(advisor.answer, text, dictionary=dictionary, **options)
    dictionary.clear()
