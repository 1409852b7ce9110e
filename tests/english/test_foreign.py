"""Other languages are told from English with names and slips. The sentences here are model-written."""

import unicodedata

import pytest
from hypothesis import given, strategies

from assistant.english.foreign import TABLE_NAME, foreignness, in_foreign_phrase, is_foreign, without_accents
from assistant.service.caret_context import read_caret_context
from assistant.storage.resources import rows
from assistant.text.words import WORD

ENGLISH = [
    "",
    "We met Dan",
    "He is in a van",
    "José recieved teh parcel.",
    "Dear María José García López",
    "Müller sent teh file",
    "Los Angeles is hot",
    "My résumé is attached",
    "He said 你好 to me",
    "gud enogh",
    "Im verry sory",
    "thay brang me chiken",
    "wat r u doin",
    "cna yuo hlep",
    "tell marek and kasia",
    "so am I",
    "She has a certain je ne sais quoi about her",
]
FOREIGN = [
    "ich bin",
    "ICH BIN GLEICH DA",
    "Im Büro ist niemand",
    "J'arrive dans dix minutes",
    "No me gusta",
    "Ci vediamo domani",
    "Não sei",
    "Dat is goed",
    "Tack så mycket",
    "Dziękuję za pomoc",
    "Yarın görüşürüz",  # noqa: RUF001
    "Terima kasih",
    "kal milte hain",
    "Kumain ka na ba",
    "Ninapenda kusoma vitabu kila siku",
]


def spellings(text):
    """The text as it is, with decomposed accents, and with none."""
    return text, unicodedata.normalize("NFD", text), without_accents(text)


@pytest.mark.parametrize("text", ENGLISH)
def test_names_accents_and_slips_leave_a_text_english(lexicon, text):
    assert not is_foreign(WORD.findall(text), lexicon)
    assert not is_foreign(WORD.findall(unicodedata.normalize("NFD", text)), lexicon)


@pytest.mark.parametrize("text", FOREIGN)
def test_another_language_is_found_with_and_without_its_accents(lexicon, text):
    assert all(is_foreign(WORD.findall(spelling), lexicon) for spelling in spellings(text))


@pytest.mark.parametrize("text", ["Спасибо большое друг", "Καλημέρα σε όλους"])
def test_another_script_is_foreign(lexicon, text):
    assert is_foreign(text.split(), lexicon)


def test_german_is_foreign_at_every_key_after_its_second_word(lexicon):
    text = "ich bin gleich da "
    assert all(read_caret_context(text[:end], lexicon).is_foreign for end in range(len("ich bin "), len(text) + 1))


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("ne sais quoi", True),
        ("de novo review", True),
        ("muy bonito today", True),
        ("muy sabroso today", True),
        ("the sais of", False),
        ("he sed that", False),
        ("and als joan", False),
        ("muy good today", False),
    ],
)
def test_a_foreign_phrase_inside_english(lexicon, words, expected):
    previous, key, following = words.split()
    assert in_foreign_phrase(key, [previous, following], lexicon) is expected


def test_a_word_with_no_neighbours_is_no_phrase(lexicon):
    assert not in_foreign_phrase("quoi", ["", ""], lexicon)


def test_foreignness_is_zero_for_english_and_its_common_slips():
    assert [foreignness(key) for key in ("the", "teh", "recieved", "", "#")] == [0] * 5
    assert foreignness("danke") > 5
    assert foreignness("mañana") == foreignness("manana") > 5


def test_the_search_finds_the_table_from_end_to_end():
    table = rows(TABLE_NAME)
    sampled_rows = [*table[::97], table[-1]]
    for word, *entries in sampled_rows:
        pairs = (entry.split(":") for entry in entries)
        assert foreignness(word) == max(0, *(int(nats) for _, nats in pairs))


@given(strategies.lists(strategies.text(strategies.characters(), max_size=8), max_size=4))
def test_any_strings_get_an_answer(lexicon, words):
    assert is_foreign(words, lexicon) in (True, False)
