"""Decomposed accents and soft hyphens give the same suggestions as a text without them."""

import pytest

from assistant.prediction.predictor import Predictor
from assistant.text.normal_form import normal_form


@pytest.mark.parametrize("name", ["model", "instant"])
@pytest.mark.parametrize(
    "before",
    ["We met at the cafe\u0301 on ", "This is very impor\u00adta", "I asked Rene\u0301e\u00adlle and then Rene\u0301"],
)
def test_the_suggestions_are_the_same(request, lexicon, name, before):
    predictor = Predictor(lexicon, request.getfixturevalue(name))
    unusual, usual = (predictor.predict(text, 20).suggestions for text in (before, normal_form(before)))
    assert [suggestion.text for suggestion in unusual[:1]] == [suggestion.text for suggestion in usual[:1]]
    assert {s.text: s.probability for s in unusual} == pytest.approx({s.text: s.probability for s in usual}, rel=0.01)
