"""A held Shift and Caps Lock. No model has a say in these."""

import pytest

from assistant.correction.capitals import Habits, plain_capital
from assistant.correction.passages import Passage
from assistant.text.edit import apply_edits
from assistant.text.words import find_words


def with_plain_capitals(text, lexicon):
    habits = Habits(text, 0, len(text), lexicon)
    words = Passage(text, 0, len(text), list(find_words(text))).words_in_context()
    return apply_edits(text, [edit for word in words if (edit := plain_capital(word, habits, lexicon))])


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
