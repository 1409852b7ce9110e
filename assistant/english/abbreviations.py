"""Tells an abbreviation before a full stop from a sentence's last word.

No list has them all, so the shape counts too: an abbreviation is no everyday word, and is either the start of one
("conv.") or its consonants ("mgmt.").
"""

from bisect import bisect_left
from functools import cache
from string import ascii_lowercase

import regex

from assistant.english.lexicon import Lexicon
from assistant.storage.resources import word_set
from assistant.text.sentences import SHORT_FORM
from assistant.text.words import fold

# Writers shorten a word to at most this many letters ("approx"), and only to save at least this many.
MOST_LETTERS = 6
LEAST_LETTERS_SAVED = 2

_NO_VOWEL_AFTER_FIRST = regex.compile(r"[aeiou]?[b-df-hj-np-tv-xz]{2,}")
_LAST_WORD_AND_STOP = regex.compile(r"(?r)(?<![\p{L}'’])(?P<word>\p{L}+)\.\s*\Z")
_SENTENCE_MAY_GO_ON = regex.compile(r"\.(?:[,;:)]|\s+[\p{Ll}\d]| \Z)")
_INCHES = regex.compile(r"(?r)\d ?in\.\s*\Z")
# After a prefix, it sorts behind every word that has that prefix.
_LAST_CODE_POINT = "\U0010ffff"


def is_abbreviation(word: str, after: str, lexicon: Lexicon) -> bool:
    """Whether the word is shortened on purpose, and so is no slip. `after` is the text that follows it."""
    if not after.startswith(".") or after.startswith(".."):
        return False
    key = fold(word)
    if _is_listed(word):
        return not lexicon.is_everyday(key)
    # A weak speller's word may be the start of another by chance ("brack"), so there the sentence must go on.
    if not _NO_VOWEL_AFTER_FIRST.fullmatch(key) and not _SENTENCE_MAY_GO_ON.match(after):
        return False
    return _looks_shortened(word, lexicon) and not _lacks_one_letter(key, lexicon)


def may_end_in_abbreviation(text: str, lexicon: Lexicon) -> bool:
    """Whether the full stop that `text` ends in may belong to its last word, so that the sentence goes on."""
    match = _LAST_WORD_AND_STOP.search(text)
    if not match:
        return False
    word = match["word"]
    return _is_listed(word) or _looks_shortened(word, lexicon) or bool(_INCHES.search(text))


@cache
def _listed_abbreviations() -> frozenset[str]:
    return word_set("words/abbreviations.txt")


def _is_listed(word: str) -> bool:
    listed = _listed_abbreviations()
    return word in listed or fold(word) in listed or bool(SHORT_FORM.fullmatch(word))


def _looks_shortened(word: str, lexicon: Lexicon) -> bool:
    key = fold(word)
    if len(key) > MOST_LETTERS or word.isupper() or lexicon.is_everyday(key):
        return False
    if _NO_VOWEL_AFTER_FIRST.fullmatch(key):
        return True
    is_name = word.istitle() and lexicon.proper_form(key) == word
    return not is_name and _starts_a_longer_word(key, lexicon)


def _starts_a_longer_word(key: str, lexicon: Lexicon) -> bool:
    keys = lexicon.common_keys()
    first = bisect_left(keys, key)
    end = bisect_left(keys, key + _LAST_CODE_POINT)
    shortest = len(key) + LEAST_LETTERS_SAVED
    return any(len(longer) >= shortest and lexicon.is_everyday(longer) for longer in keys[first:end])


def _lacks_one_letter(key: str, lexicon: Lexicon) -> bool:
    """Whether one missed letter explains it, as in "hel" and "wrk"."""
    longer = (key[:at] + letter + key[at:] for at in range(len(key) + 1) for letter in ascii_lowercase)
    return any(map(lexicon.is_everyday, longer))
