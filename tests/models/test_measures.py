"""The benchmarks' arithmetic, on cases small enough to work out by eye."""

from random import Random

import pytest

from assistant.service.model_set import ModelSet
from assistant.settings.declarations import Settings
from models.benchmarks.gleu import gleu
from models.benchmarks.keystrokes import OverlayWords, saved_keys
from models.benchmarks.metrics import recall_and_precision, text_scores
from models.benchmarks.paired import compare
from models.noise import Noise


def test_recall_and_precision_ignore_case_and_punctuation():
    assert recall_and_precision([("teh cta sat down", "the cat sat down", "The cta set, down!")]) == (0.5, 0.5)


def test_text_scores_take_the_closest_reference():
    scores = text_scores([("teh cat sat", ["a dog ran off", "the cat sat"], "the cat set")])
    assert scores.character_error_rate == pytest.approx(1 / 11)
    assert scores.word_error_rate == pytest.approx(1 / 3)
    assert (scores.exact_match, scores.overcorrection) == (0, 1)


def test_keys_saved():
    # "hello" saves its last three letters and a space for one key, and "you" has no space after it.
    shown = {"he": ["Hello"], "hello ": ["you"]}
    assert saved_keys("hello you.", lambda before, passed: shown.get(before, [])) == 3 + 2


@pytest.fixture
def overlay(lexicon, instant, store):
    return OverlayWords(ModelSet(Settings(), lexicon, instant, store))


def test_the_overlay_is_read_from_the_engine_which_is_silent_at_a_lines_start_and_in_a_link(overlay):
    assert overlay.shown("", set()) == []
    assert overlay.shown("Thank you very mu", set())[0] == "much"
    assert overlay.shown("See https://example.com/tomo", set()) == []


def test_the_typist_reads_for_long_enough_that_the_overlay_drops_a_word_that_was_passed_over(overlay):
    assert "this" in overlay.shown("I like th", set())[1:]
    assert "this" in overlay.shown("I like t", set())[1:]  # A shorter text is typed into a new field.
    assert "this" not in overlay.shown("I like th", set())


def test_the_paired_comparison():
    # The second wins nine cases and loses one.
    first = [False] * 9 + [True] * 91
    second = [True] * 9 + [False] + [True] * 90
    result = compare(first, second, ["a", "b"] * 50)
    assert (result.difference, result.p) == pytest.approx((0.08, 2 * 11 / 1024))
    assert 0 < result.low < 0.08 < result.high
    assert result.wins
    assert not compare(second, first, ["a"] * 100).wins
    assert not compare(first, first, ["a"] * 100).wins


def test_noise_is_seeded_and_touches_only_letters():
    def noisy(text):
        return Noise([("teh", "the")], Random(1)).add(text, 0.2)

    text = "See the 3 dogs, now!"
    assert noisy(text) == noisy(text) != text
    assert [character for character in noisy(text) if not character.isalpha()] == list("  3 , !")


def test_gleu_rewards_a_needed_change_and_punishes_leaving_the_error():
    typed = "She go to school every day on foot."
    meant = "She goes to school every day on foot."
    assert gleu([(typed, [meant], meant)]) == 1
    assert gleu([(typed, [meant], typed)]) < gleu([(typed, [meant], typed.replace("go", "went"))]) < 1
