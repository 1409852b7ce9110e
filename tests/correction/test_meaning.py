"""What the guard knows of meaning, which needs no language model."""

import pytest

from assistant.correction.fix import Evidence, Fit, Kind, Proposal
from assistant.correction.guard.meaning_checks import MeaningChecks, is_far_leap
from assistant.correction.guard.word_status import is_confirmed_word, is_possible_word, is_usually_meant
from assistant.correction.speller import Speller
from assistant.english.meaning import are_contrasting, is_drug, meanings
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
def test_words_that_suit_the_same_sentence_and_state_different_things_contrast(pair):
    one, other = pair.split()
    assert are_contrasting(one, other)
    assert are_contrasting(other, one)


@pytest.mark.parametrize("pair", ["the ten", "safe save", "litre liter", "milligram milligrams", "tramadol trample"])
def test_words_that_the_sentence_can_tell_apart_or_that_mean_the_same_do_not_contrast(pair):
    assert not are_contrasting(*pair.split())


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
    proposal = Proposal(Edit(0, typed, meant), Kind.SPELLING, Speller(lexicon).cost(typed, meant))
    assert is_far_leap(proposal) == is_far


@pytest.mark.parametrize(("preference", "lead"), [(0, 2), (4, 2), (-4, 2), (7, 5), (-7, -1)])
def test_the_model_counts_between_contrasts_only_past_a_mere_preference(lexicon, preference, lead):
    unsafe = Proposal(Edit(0, "usafe", "unsafe"), Kind.SPELLING, cost=4)
    safe = Proposal(Edit(0, "usafe", "safe"), Kind.SPELLING, cost=6)
    fits = {None: Fit(0, 0, 0), unsafe: Fit(10 + preference, 0, 0), safe: Fit(10, 0, 0)}
    checks = MeaningChecks(lexicon, Speller(lexicon), "neural")
    contrasts = checks.contrasts.find(unsafe, Evidence(fits, is_suspect=True))
    leads = {contrast.text: contrast.lead for contrast in contrasts}
    assert leads["safe"] == lead


@pytest.mark.parametrize(
    ("key", "usually_meant", "confirmed", "possible"),
    [
        ("garden", True, True, True),
        ("prednisolone", False, True, True),
        ("unflushable", False, False, True),
        ("gardn", False, False, False),
    ],
)
def test_the_three_tests_of_a_word_ask_for_less_in_turn(lexicon, key, usually_meant, confirmed, possible):
    assert is_usually_meant(key, lexicon) == usually_meant
    assert is_confirmed_word(key, lexicon) == confirmed
    assert is_possible_word(key, lexicon) == possible
