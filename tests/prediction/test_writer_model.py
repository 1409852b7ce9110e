"""What the user's own counts do to a ranking."""

import pytest

from assistant.prediction.writer_model import WriterModel

PROBABILITIES = {"ferry": 0.01, "festival": 0.01, "few": 0.01, "the": 0.01}


@pytest.fixture
def adapted(lexicon, store):
    def after(context):
        writer = WriterModel(lexicon, store.counts, store.pending_words.listed_counts).after(context)
        return writer.adapt(PROBABILITIES, writer.candidates("", 8))

    return after


def test_with_nothing_learned_nothing_changes(adapted):
    assert adapted("We took the ") == PROBABILITIES


def test_a_word_gains_or_loses_by_its_use_against_english_at_large(adapted, store):
    store.counts.restore([("ferry", 12), ("the", 100), ("it", 10_000)])
    store.pending_words.restore([("festival", 2)])
    words = adapted("We took ")
    assert words["ferry"] > words["festival"] > PROBABILITIES["festival"]
    assert words["the"] < PROBABILITIES["the"]
    assert words["few"] < PROBABILITIES["few"]


def test_a_word_that_the_model_lacks_comes_most_after_its_phrase_and_at_a_texts_start(adapted, store):
    store.counts.restore([("Thandeka", 5), ("dear", 5), ("dear Thandeka", 5), ("it", 1000)])
    assert (
        adapted("dear ")["Thandeka"] > adapted("It was good to see my dear ")["Thandeka"] > adapted("my ")["Thandeka"]
    )


def test_a_word_that_is_not_learned_yet_is_no_candidate(adapted, store):
    store.counts.restore([("it", 100)])
    store.pending_words.restore([("lump", 2)])
    assert "lump" not in adapted("I found a ")
