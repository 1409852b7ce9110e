"""The table of attested words, the letter model, and words made from other words."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from assistant.english import derivation
from assistant.english.attested import Attestation, attested_words
from assistant.english.letters import one_slip_away, surprisals


def test_jargon_is_a_word_and_a_common_misspelling_is_not():
    jargon = "prednisolone rsync afebrile".split()
    misspellings = "recieve definately wasnt doesn insteadof".split()
    assert [word for word in jargon + misspellings if attested_words()[word].is_word] == jargon


def test_commoner_words_have_higher_zipf_values():
    zipfs = [attested_words()[word].zipf for word in ("the", "garden", "rsync", "xqzvk")]
    assert zipfs == sorted(set(zipfs), reverse=True)


@pytest.mark.parametrize("key", ["", "zqzqzqzq", "é", "x" * 500, "the\0", "\ud800"])
def test_any_other_string_is_unattested(key):
    assert attested_words()[key] == Attestation()


def test_a_made_up_word_looks_more_like_one_than_a_slip_does():
    assert max(surprisals("blicket")) < max(surprisals("bnormal")) - 2


@given(st.text("abc'", min_size=2, max_size=5), st.text("abc'", min_size=1, max_size=5))
def test_one_slip_away_has_exactly_the_strings_at_that_distance(one, other):
    assert (other in one_slip_away(one)) == (OSA.distance(one, other) == 1)


@pytest.mark.parametrize(
    ("is_derived", "derived", "slip"),
    [
        (derivation.has_prefix, "unflushed", "unflsuhed"),
        (derivation.has_suffix, "memoize", "memroize"),
        (derivation.is_new_form, "whiteboarded", "whitebaorded"),
        (derivation.is_compound, "cooldown", "cooldwon"),
        (derivation.is_form_of_unlisted_word, "rsynced", "prefered"),
    ],
)
def test_a_derived_word_is_told_from_a_slip_of_it(lexicon, is_derived, derived, slip):
    assert is_derived(derived, lexicon)
    assert not is_derived(slip, lexicon)
