"""A held Shift and Caps Lock. No model has a say in these."""

import pytest

from assistant.correction.habits import Habits
from assistant.correction.passages import Passage
from assistant.correction.rules.capitals.plural_acronym import PluralAcronym
from assistant.correction.rules.capitals.pronoun_i import PronounI
from assistant.correction.rules.capitals.shift_error import ShiftError
from assistant.correction.rules.rule import StyleContext
from assistant.text.edit import apply_edits
from assistant.text.words import find_words


def with_plain_capitals(text, lexicon):
    """Returns the text after the rules that give a word its capitals wherever in a sentence it stands."""
    habits = Habits(text, 0, len(text), lexicon)
    context = StyleContext(lexicon, 0, habits, respellings={}, is_exempt=lambda word: False)
    words = Passage(text, 0, len(text), list(find_words(text))).words_in_context()
    edits = [rule.edit(word, context) for word in words for rule in (PronounI(), ShiftError(), PluralAcronym())]
    return apply_edits(text, filter(None, edits))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("GOod luck", "Good luck"),
        ("THe end", "The end"),
        ("WAs it you?", "Was it you?"),
        ("See you in LOndon", "See you in London"),
        ("WE're late", "We're late"),
        ("DOn’t go", "Don’t go"),
        ("I'M late", "I'm late"),
        ("Yes, I’Ve seen it", "Yes, I’ve seen it"),
        ("tHANKS for that", "Thanks for that"),
        ("tHANKS", "Thanks"),
        ("wE can go", "We can go"),
        ("i'M late", "I'm late"),
        ("See you on mONDAY", "See you on Monday"),
    ],
)
def test_a_held_shift_or_caps_lock_is_undone(lexicon, typed, meant):
    assert with_plain_capitals(typed, lexicon) == meant


@pytest.mark.parametrize("word", "IDs CDs GPUs PCs ADs MHz GHz kHz MPa iOS mRNA pH mA dB OAuth CCed OKed IT's".split())
def test_capitals_that_belong_to_a_word_stay(lexicon, word):
    for text in (f"{word} can be seen.", f"Look at the {word} here."):
        assert with_plain_capitals(text, lexicon) == text


@pytest.mark.parametrize("text", ["I'M LATE", "I'M", "I'M A MESS", "He said I'M LATE to us", "Use cURL to read cAMP"])
def test_shouting_and_coined_names_stay(lexicon, text):
    assert with_plain_capitals(text, lexicon) == text
