"""The predictor ranks whole words in the case that fits."""

import math
from dataclasses import replace

import pytest

from assistant.lm.model import QUICK, WIDE
from assistant.lm.runtime.neural_model import NeuralModel
from assistant.prediction.predictor import Predictor


@pytest.fixture(scope="module")
def predictor(lexicon, model):
    return Predictor(lexicon, model)


@pytest.mark.parametrize(
    ("before", "first"),
    [
        ("I will call you tomo", "tomorrow"),
        ("Thank you very ", "much"),
        ("Please let me ", "know"),
        ("The capital of France is pa", "Paris"),
        ("Unfortu", "Unfortunately"),
        ("unfortu", "unfortunately"),
        ("SEE YOU TOMO", "TOMORROW"),
        ("I don", "don't"),
        ("It’s true, I don", "don’t"),
        ('She said "tomo', "tomorrow"),
        ("The doctor listened with a steth", "stethoscope"),
        ("word " * 50_000 + "Thank you very mu", "much"),
    ],
    ids=lambda text: text[-30:],
)
def test_the_first_suggestion(predictor, before, first):
    assert predictor.predict(before, 3).suggestions[0].text == first


def test_the_instant_model_completes_by_the_word_before(lexicon, instant):
    predictor = Predictor(lexicon, instant)
    assert predictor.predict("Thank you very mu", 3).suggestions[0].text == "much"
    assert predictor.predict("I like classical mu", 3).suggestions[0].text == "music"


@pytest.mark.parametrize("before", ["", "I think that ", "We saw a hip", "Done. "])
def test_suggestions_are_distinct_whole_words_in_order(predictor, lexicon, before):
    suggestions = predictor.predict(before, 8).suggestions
    probabilities = [suggestion.probability for suggestion in suggestions]
    assert len({suggestion.text.lower() for suggestion in suggestions}) == 8
    assert all(lexicon.knows(suggestion.text) for suggestion in suggestions)
    assert probabilities == sorted(probabilities, reverse=True)
    assert 0 < sum(probabilities) <= 1


class FixedModel:
    """A model that always gives the same words, and counts how often it is asked."""

    def __init__(self, words):
        self._words = words
        self.calls = 0

    def next_words(self, context, prefixes, budget, also=()):
        self.calls += 1
        return dict(self._words)


def test_the_example_in_the_predictors_docstring(lexicon):
    model = FixedModel({"Paris": 0.020, "paris": 0.001, "pay": 0.004, "pa": 0.001})
    prediction = Predictor(lexicon, model).predict("We flew to pa", 3)
    rounded = [(suggestion.text, round(suggestion.probability, 2)) for suggestion in prediction.suggestions]
    assert rounded == [("Paris", 0.5), ("pay", 0.4)]
    assert prediction.finished == pytest.approx(0.1, abs=0.001)


def test_a_mixed_model_with_no_word_for_the_prefix_is_asked_only_once(lexicon):
    empty = FixedModel({})
    Predictor(lexicon, FixedModel({"pay": 0.1}), mixed=[(empty, 0.3)]).predict("We pa", 3)
    assert empty.calls == 1


def test_a_finished_word_is_told_from_a_begun_one(predictor):
    assert predictor.predict("Many thanks", 3).finished > 0.9
    assert predictor.predict("Many than", 3).finished < 0.1


def test_the_wide_search_is_the_same_path_with_a_larger_budget(lexicon, stored):
    model = NeuralModel(stored.exported)
    before = "The doctor listened to my chest with a "
    quick = Predictor(lexicon, model)
    model.score(before, ["x"])
    after_context = model.tree.tokens_run
    quick.predict(before, 1000)
    after_quick = model.tree.tokens_run
    wide = replace(quick, budget=WIDE).predict(before, 1000).suggestions
    after_wide = model.tree.tokens_run
    assert after_quick - after_context <= sum(QUICK.passes) < 150 < after_wide - after_quick <= sum(WIDE.passes)
    assert len(wide) > 256
    assert wide[0].text == "stethoscope"
    assert wide[0].probability == pytest.approx(math.exp(model.score(before, ["stethoscope "])[0]), rel=0.3)


def test_given_words_are_ranked(predictor):
    ranked = predictor.rank("The capital of France is", ["rome", "paris", "xqzv", "cheese"])
    assert (ranked[0].text, ranked[-1].text) == ("paris", "xqzv")
    assert sum(suggestion.probability for suggestion in ranked) == pytest.approx(1)
