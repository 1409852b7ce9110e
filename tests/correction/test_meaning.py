"""What the guard knows of meaning, which needs no language model."""

import pytest

from assistant.correction.fix import Evidence, Fit, Kind, Proposal
from assistant.correction.guard.meaning import are_twins, is_drug, meanings
from assistant.correction.guard.rules import MeaningRules, is_far_leap
from assistant.correction.spelling import speller_for
from assistant.text.edit import Edit


@pytest.mark.parametrize(
    "pair",
    [
        "safe unsafe",
        "hypotension hypertension",
        "careful careless",
        "should shouldn't",
        "can can't",
        "now not",
        "six sixty",
        "tuesday thursday",
        "milligrams micrograms",
        "millilitre microliter",
        "hydralazine hydroxyzine",
    ],
)
def test_twins(pair):
    one, other = pair.split()
    assert are_twins(one, other)
    assert are_twins(other, one)


@pytest.mark.parametrize("pair", ["the ten", "safe save", "litre liter", "milligram milligrams", "tramadol trample"])
def test_words_that_the_sentence_can_tell_apart_or_that_mean_the_same_are_no_twins(pair):
    assert not are_twins(*pair.split())


def test_a_contraction_has_the_classes_of_its_parts():
    assert meanings(["we'll"]) == {"person": "we", "modal": "will"}
    assert meanings(["won't"]) == {"negation": "not", "modal": "will"}


def test_no_common_word_is_taken_for_a_drug(lexicon):
    assert is_drug("prednisolone")
    found = {key for key in lexicon.common_keys() if lexicon.is_everyday(key) and is_drug(key)}
    assert found == {"amphetamine", "cocaine", "penicillin"}


@pytest.mark.parametrize(
    ("typed", "meant", "is_far"),
    [
        ("silanol", "colonel", True),
        ("nitrene", "internet", True),
        ("fizzics", "physics", False),
        ("subsandtial", "substantial", False),
    ],
)
def test_a_far_leap_strays_in_both_keys_and_sound(lexicon, typed, meant, is_far):
    proposal = Proposal(Edit(0, typed, meant), Kind.SPELLING, speller_for(lexicon).cost(typed, meant))
    assert is_far_leap(proposal) == is_far


@pytest.mark.parametrize(("preference", "lead"), [(0, 2), (4, 2), (-4, 2), (7, 5), (-7, -1)])
def test_the_model_is_heard_between_twins_only_past_a_mere_preference(lexicon, preference, lead):
    unsafe = Proposal(Edit(0, "usafe", "unsafe"), Kind.SPELLING, cost=4)
    safe = Proposal(Edit(0, "usafe", "safe"), Kind.SPELLING, cost=6)
    fits = {None: Fit(0, 0, 0), unsafe: Fit(10 + preference, 0, 0), safe: Fit(10, 0, 0)}
    twins = MeaningRules(lexicon, speller_for(lexicon), "neural").twins(unsafe, Evidence(fits, is_suspect=True))
    assert {twin.text: twin.lead for twin in twins}["safe"] == lead
