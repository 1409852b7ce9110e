import math
from dataclasses import replace

import pytest

from assistant.lm.model import QUICK, WIDE
from assistant.lm.neural.model import NeuralModel
from assistant.prediction.phrases import phrase_after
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
    chances = [suggestion.probability for suggestion in suggestions]
    assert len({suggestion.text.lower() for suggestion in suggestions}) == 8
    assert all(lexicon.knows(suggestion.text) for suggestion in suggestions)
    assert chances == sorted(chances, reverse=True)
    assert 0 < sum(chances) <= 1


def test_a_finished_word_is_told_from_a_begun_one(predictor):
    assert predictor.predict("Many thanks", 3).finished > 0.9
    assert predictor.predict("Many than", 3).finished < 0.1


def test_the_wide_search_is_the_same_path_with_a_larger_budget(lexicon, stored):
    model = NeuralModel(stored.exported)
    before = "The doctor listened to my chest with a "
    quick = Predictor(lexicon, model)
    model.score(before, ["x"])
    spent = [model.tree.tokens_run]
    results = []
    for predictor in (quick, replace(quick, budget=WIDE)):
        results.append(predictor.predict(before, 1000).suggestions)
        spent.append(model.tree.tokens_run)
    assert spent[1] - spent[0] <= sum(QUICK.passes) < 150 < spent[2] - spent[1] <= sum(WIDE.passes)
    assert len(results[1]) > 256
    assert results[1][0].text == "stethoscope"
    assert results[1][0].probability == pytest.approx(math.exp(model.score(before, ["stethoscope "])[0]), rel=0.3)


def test_given_words_are_ranked(predictor):
    ranked = predictor.rank("The capital of France is", ["rome", "paris", "xqzv", "cheese"])
    assert (ranked[0].text, ranked[-1].text) == ("paris", "xqzv")
    assert sum(suggestion.probability for suggestion in ranked) == pytest.approx(1)


@pytest.mark.parametrize("before", ["I want to to to to to to to t", "one two one two one two one two one two o"])
def test_a_phrase_never_loops(predictor, before):
    (first,) = predictor.predict(before, 1).suggestions
    assert predictor.predict(f"{before[:-1]}{first.text} ", 1).suggestions[0].probability > 0.2
    assert phrase_after(lambda text: predictor.predict(text, 1).suggestions, before, first, least=0.01) is None
