"""The benchmarks' arithmetic, on cases small enough to work out by eye."""

from random import Random

import pytest

from models.benchmarks.keystrokes import saved_keys
from models.benchmarks.metrics import fixed_and_precision, text_scores
from models.benchmarks.paired import compare
from models.noise import Noise


def test_fixed_and_precision_ignore_case_and_punctuation():
    assert fixed_and_precision([("teh cta sat down", "the cat sat down", "The cta set, down!")]) == (0.5, 0.5)


def test_text_scores_take_the_closest_reference():
    scores = text_scores([("teh cat sat", ["a dog ran off", "the cat sat"], "the cat set")])
    assert (scores.cer, scores.wer, scores.exact, scores.overcorrection) == pytest.approx((1 / 11, 1 / 3, 0, 1))


def test_keys_saved():
    # "hello" saves its last three letters and a space for one key, and "you" has no space after it.
    assert (
        saved_keys("hello you.", lambda before, passed: {"he": ["Hello"], "hello ": ["you"]}.get(before, [])) == 3 + 2
    )


def test_the_paired_comparison():
    first, second = [False] * 9 + [True] * 91, [True] * 9 + [False] + [True] * 90
    result = compare(first, second, ["a", "b"] * 50)
    assert (result.difference, result.p) == pytest.approx((0.08, 2 * 11 / 1024))
    assert 0 < result.low < 0.08 < result.high
    assert result.wins
    assert not compare(second, first, ["a"] * 100).wins
    assert not compare(first, first, ["a"] * 100).wins


def test_noise_is_seeded_and_touches_only_letters():
    first, again = (Noise([("teh", "the")], Random(1)).add("See the 3 dogs, now!", 0.2) for _ in range(2))
    assert first == again != "See the 3 dogs, now!"
    assert [c for c in first if not c.isalpha()] == list("  3 , !")
