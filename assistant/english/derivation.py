"""The ways in which writers make a new word from known ones."""

import re
from functools import cache

from assistant.english.inflection import possible_stems, regular_forms
from assistant.english.lexicon import Lexicon, Rarity
from assistant.storage.resources import word_set

_LEAST_STEM_LETTERS = 4
_LEAST_COMPOUND_PART_LETTERS = 3
# A soft "c" or "g" keeps its "e", and a "y" after a consonant turns into "i": not "noticable", nor "happyness".
_WRONGLY_JOINED_SUFFIX = re.compile(r"[cg]able$|[^aeiou]y(able|less|ness|er)$")


def has_prefix(key: str, lexicon: Lexicon) -> bool:
    """Whether it is a prefix and a word, as "unflushed" is."""
    stems = (key.removeprefix(prefix) for prefix in _prefixes() if key.startswith(prefix))
    return any(_is_stem(stem, lexicon) for stem in stems)


def swaps_prefix(key: str, word: str) -> bool:
    """Whether it is the word with another prefix, as "precrastinate" is "procrastinate"."""
    prefixes = _prefixes()
    stems = (key.removeprefix(prefix) for prefix in prefixes if key.startswith(prefix) and not word.startswith(prefix))
    return any(len(stem) >= _LEAST_STEM_LETTERS and word.removesuffix(stem) in prefixes for stem in stems)


def has_suffix(key: str, lexicon: Lexicon) -> bool:
    """Whether it is a word and a suffix, as "memoize" is. The word may have lost its last "e"."""
    if _WRONGLY_JOINED_SUFFIX.search(key):
        return False
    stems = (key.removesuffix(suffix) for suffix in _suffixes() if key.endswith(suffix))
    return any(_is_stem(stem, lexicon) or _is_stem(f"{stem}e", lexicon) for stem in stems)


def is_compound(key: str, lexicon: Lexicon) -> bool:
    """Whether it is two words, as "cooldown" is."""
    cuts = range(_LEAST_COMPOUND_PART_LETTERS, len(key) - _LEAST_COMPOUND_PART_LETTERS + 1)
    return any(_is_compound_part(key[:cut], lexicon) and _is_compound_part(key[cut:], lexicon) for cut in cuts)


def is_form_of_unlisted_word(key: str, lexicon: Lexicon) -> bool:
    """Whether it is a regular form of an attested word whose forms the lexicon does not list, as "nerfed" is."""
    stems = lexicon.attested.among(stem for stem in possible_stems(key) if len(stem) >= _LEAST_STEM_LETTERS)
    for stem, attestation in stems.items():
        is_unlisted_word = attestation.is_word and lexicon.rarity(stem) >= Rarity.RARE
        if is_unlisted_word and key in regular_forms(stem):
            return True
    return False


def is_new_form(key: str, lexicon: Lexicon) -> bool:
    """Whether it is an unlisted regular form of a listed word, as when a noun is made a verb: "whiteboarded"."""
    return any(key in regular_forms(stem) for stem in possible_stems(key) if lexicon.is_spelt_right(stem))


def _is_compound_part(key: str, lexicon: Lexicon) -> bool:
    """A word that is too short to be a stem must be a common one."""
    return lexicon.rarity(key) <= Rarity.COMMON or _is_stem(key, lexicon)


def _is_stem(key: str, lexicon: Lexicon) -> bool:
    return len(key) >= _LEAST_STEM_LETTERS and (lexicon.is_spelt_right(key) or lexicon.attested[key].is_word)


@cache
def _prefixes() -> frozenset[str]:
    return word_set("words/prefixes.txt")


@cache
def _suffixes() -> frozenset[str]:
    return word_set("words/suffixes.txt")
