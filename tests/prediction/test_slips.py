"""Completions of a word that lacks its apostrophe, or has a digit for a letter."""

import pytest

from assistant.prediction.predictor import Predictor
from assistant.service.caret_context import read_caret_context


@pytest.fixture(scope="module")
def predictor(lexicon, model):
    return Predictor(lexicon, model)


@pytest.mark.parametrize(
    ("before", "first"),
    [
        ("I think Im", "I'm"),
        ("Sorry, Ive", "I've"),
        ("I dont", "don't"),
        ("It’s fine, but I didnt", "didn’t"),
        ("I hope youre", "you're"),
        ("Thats", "That's"),
        ("This is very im", "important"),
        ("Thanks for your hel", "help"),
        ("This is very imp0rt", "important"),
        ("Thank you for y0ur", "your"),
        ("Unf9rtun", "Unfortunately"),
        ("See you (tomo4r", "tomorrow"),
        ("I am at the 0ffic", "office"),
    ],
)
def test_the_first_suggestion_leads_by_far(predictor, before, first):
    best, *others = predictor.predict(before, 2).suggestions
    assert best.text == first
    assert all(best.probability > 2 * other.probability for other in others)


@pytest.mark.parametrize("token", ["sha256su", "k8s", "sha2", "utf8en", "5hour", "10min", "my_imp0rt", "src/imp0rt"])
def test_an_identifier_or_a_measure_gets_no_completion(lexicon, instant, token):
    assert Predictor(lexicon, instant).predict(f"Look at {token}", 3).suggestions == []


def test_a_finished_token_with_a_digit_is_context_like_any_other(lexicon, instant):
    assert Predictor(lexicon, instant).predict("Look at sha256sum ", 3).suggestions


@pytest.mark.parametrize("token", ["imp0", "imp0rt", "y0ur", "0ffic", "sha256su"])
def test_the_tray_offers_nothing_that_would_replace_a_part_of_a_token(lexicon, token):
    assert not read_caret_context(f"Look at {token}", lexicon).may_suggest
