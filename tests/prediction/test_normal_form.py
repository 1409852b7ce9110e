"""Decomposed accents and soft hyphens give the same suggestions as a text without them."""

import pytest

from assistant.prediction.predictor import Predictor
from assistant.text.normal_form import normal_form


def probabilities(predictor, before):
    """The suggested words, best first, each with its probability."""
    return {suggestion.text: suggestion.probability for suggestion in predictor.predict(before, 20).suggestions}


@pytest.mark.parametrize("name", ["model", "instant"])
@pytest.mark.parametrize(
    "before",
    ["We met at the cafe\u0301 on ", "This is very impor\u00adta", "I asked Rene\u0301e\u00adlle and then Rene\u0301"],
)
def test_the_suggestions_are_the_same(request, lexicon, name, before):
    predictor = Predictor(lexicon, request.getfixturevalue(name))
    unusual = probabilities(predictor, before)
    usual = probabilities(predictor, normal_form(before))
    assert list(unusual)[:1] == list(usual)[:1]
    assert unusual == pytest.approx(usual, rel=0.01)
