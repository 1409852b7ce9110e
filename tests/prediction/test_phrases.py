"""A phrase grows by words and a closing mark for as long as all of it is likely enough, and never loops."""

import pytest

from assistant.prediction.phrases import phrase_after
from assistant.prediction.predictor import Predictor, Suggestion


@pytest.fixture(scope="module")
def predictor(lexicon, model):
    return Predictor(lexicon, model)


@pytest.mark.parametrize(
    ("least", "phrase"),
    [(0.95, None), (0.8, "let me"), (0.7, "let me know"), (0.6, "let me know."), (0.1, "let me know if")],
)
def test_the_longest_phrase_that_is_likely_enough(least, phrase):
    next_words = {"So let ": ("me", 0.9), "So let me ": ("know", 0.9), "So let me know ": ("if", 0.15)}
    found = phrase_after(
        lambda before: [Suggestion(*next_words[before])] if before in next_words else [],
        lambda before: Suggestion(".", 0.85 if before.endswith("know") else 0.0),
        "So le",
        Suggestion("let", 0.9),
        least,
    )
    assert (found and found.text) == phrase


def test_one_word_and_its_closing_mark_are_a_phrase():
    found = phrase_after(lambda _: [], lambda _: Suggestion("?", 0.9), "How are y", Suggestion("you", 0.9))
    assert found == Suggestion("you?", pytest.approx(0.81))


@pytest.mark.parametrize(
    ("before", "mark"), [("Let me know if you have any other questions", "."), ("Hello. How are you doing today", "?")]
)
def test_the_closing_mark_fits_the_sentence(predictor, before, mark):
    assert predictor.closing_mark(before).text == mark
    assert predictor.closing_mark(before).probability > 0.2 > 0.01 > predictor.closing_mark("Let me").probability


def test_a_full_stop_inside_a_name_closes_no_sentence(predictor):
    assert predictor.closing_mark("It is a JavaScript runtime. The server is written in Node").probability < 0.3


@pytest.mark.parametrize("before", ["I want to to to to to to to t", "one two one two one two one two one two o"])
def test_a_phrase_never_loops(predictor, before):
    (first,) = predictor.predict(before, 1).suggestions
    assert predictor.predict(f"{before[:-1]}{first.text} ", 1).suggestions[0].probability > 0.2

    def next_word(text):
        return predictor.predict(text, 1).suggestions

    assert phrase_after(next_word, lambda _: Suggestion(".", 0.0), before, first, least=0.01) is None
