import pytest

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
