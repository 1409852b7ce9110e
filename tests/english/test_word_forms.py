"""The forms of a word, and the words that give a sentence's time."""

import pytest

from assistant.english.time_cues import has_past_cue
from assistant.english.word_forms import WordForm, in_form


@pytest.mark.parametrize(
    ("word", "form", "forms"),
    [
        ("life", "plural", ["lives"]),
        ("dogs", "plural", []),
        ("people", "singular", ["person"]),
        ("man", "singular-verb", ["mans"]),
        ("went", "singular-verb", []),
        ("were", "singular-verb", ["was"]),
        ("tries", "plural-verb", ["try"]),
        ("went", "present-participle", ["going"]),
        ("die", "present-participle", ["dying"]),
        ("is", "past-participle", ["been"]),
        ("doesn't", "past", ["didn't"]),
        ("easy", "comparative", ["easier"]),
        ("worse", "superlative", ["worst"]),
        ("biggest", "positive", ["big"]),
        ("teacher", "positive", []),
        ("good", "adverb", ["well"]),
        ("terrible", "adverb", ["terribly"]),
        ("importance", "adjective", ["important"]),
    ],
)
def test_a_word_in_another_form(lexicon, word, form, forms):
    assert list(in_form(word, WordForm(form), lexicon)) == forms


@pytest.mark.parametrize("text", ["i go yesterday", "two years ago", "last monday", "in 1990", "when i was young"])
def test_a_time_that_is_over(text):
    assert has_past_cue(text.split())


@pytest.mark.parametrize("text", ["since yesterday", "in the last week", "yesterday's news", "in 2040", "at last"])
def test_a_time_that_is_not(text):
    assert not has_past_cue(text.split())
