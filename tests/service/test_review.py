"""Tests that a review follows the user's words, and checks again only the sentences that they bear on."""

import pytest

from assistant.correction.fix import allowed
from assistant.personal.writing import Writing
from assistant.service.model_set import ModelSet
from assistant.service.review import Review
from assistant.service.suggestions import SuggestionService
from assistant.service.worker import Worker
from assistant.settings.declarations import Settings
from tests.service.driving import Inbox

CLEAN = "The council voted to close the old bridge. Drivers will have to use the ring road. The work ends in spring."


class RecordingModel:
    """A language model that keeps every ending that it is asked to score."""

    def __init__(self, model):
        self._model = model
        self.scored = []

    def score(self, context, endings):
        self.scored += endings
        return self._model.score(context, endings)

    def __getattr__(self, name):
        return getattr(self._model, name)


class Reviewer:
    """A review on a real worker, which is told of changes to the store."""

    def __init__(self, models):
        self.models = models
        self.worker = Worker(pytest.fail)
        self.worker.use(SuggestionService(models))
        models.store.listeners.append(self.worker.on_words_changed)
        self._reports = Inbox()
        self._review = Review(self._reports.put)

    def fixes(self, text):
        self.worker.begin(self._review.of(text))
        reviewed = self._reports.next_where(lambda report: report.done == len(text))
        return {fix.edit.old: fix.edit.new for fix in allowed(reviewed.fixes)}


@pytest.fixture
def reviewer(lexicon, instant, store):
    return Reviewer(ModelSet(Settings(), lexicon, RecordingModel(instant), store))


@pytest.mark.parametrize(
    ("word", "sentence", "without", "with_it"),
    [
        ("recieve", "We will recieve it.", {"recieve": "receive"}, {}),
        ("recieve", "She recieves it.", {"recieves": "receives"}, {}),
        ("zorblaxian", "We met a zorblaxain today.", {"zorblaxain": "zorblaxain"}, {"zorblaxain": "zorblaxian"}),
    ],
    ids=["the word", "a form of it", "a slip of it"],
)
def test_an_added_or_forgotten_word_changes_the_fixes(reviewer, store, word, sentence, without, with_it):
    text = f"{CLEAN} {sentence}"
    assert reviewer.fixes(text) == without
    store.add(word)
    assert reviewer.fixes(text) == with_it
    store.forget([word])
    assert reviewer.fixes(text) == without


def test_a_word_that_the_text_lacks_has_nothing_scored_again(reviewer, store):
    text = f"{CLEAN} We will recieve it."
    fixes = reviewer.fixes(text)
    reviewer.models.model.scored.clear()
    store.add("zorblax")
    assert reviewer.fixes(text) == fixes
    assert not reviewer.models.model.scored


def test_a_word_in_one_sentence_leaves_the_others_unchecked(reviewer, store):
    text = f"We crossed teh bridge. {CLEAN} We will recieve it."
    scored = reviewer.models.model.scored
    reviewer.fixes(text)
    assert "teh" in " ".join(scored)
    scored.clear()
    store.add("recieve")
    assert reviewer.fixes(text) == {"teh": "the"}
    assert "teh" not in " ".join(scored)


def test_a_large_import_takes_effect_too(reviewer, store):
    text = "We will recieve it."
    assert reviewer.fixes(text)
    letters = "abcdefghijklm"
    store.add("recieve", *(f"zorb{first}{second}" for first in letters for second in letters))
    assert not reviewer.fixes(text)


def test_learning_a_sentence_does_not_read_all_the_words_again(reviewer):
    words = reviewer.models.all_own_words
    SuggestionService(reviewer.models).learn(Writing(CLEAN))
    assert reviewer.models.all_own_words is words


def test_a_word_that_was_learned_and_forgotten_between_two_looks_is_fixed_again(reviewer, store):
    text = "We will recieve it."
    reviewer.fixes(CLEAN)
    store.counts.restore([("recieve", 3)])
    assert not reviewer.fixes(text)
    store.forget(["recieve"])
    assert reviewer.fixes(text) == {"recieve": "receive"}


def test_only_the_last_report_says_that_the_text_is_done(reviewer, monkeypatch):
    monkeypatch.setattr("assistant.service.review.REPORT_INTERVAL_S", -1)
    text = f"{CLEAN} We will recieve it."
    reports = []
    for _ in Review(reports.append).of(text)(reviewer.models):
        pass
    assert len(reports) > 1
    assert [report for report in reports if report.done == len(text)] == reports[-1:]
