"""The ways in which writers make a new word from known ones."""

import re

from assistant.english.inflection import possible_stems, regular_forms
from assistant.english.lexicon import Lexicon, Rarity

_PREFIXES = (
    *("un", "non", "re", "de", "dis", "mis", "pre", "post", "over", "under", "out", "up", "down", "co", "sub", "super"),
    *("anti", "multi", "micro", "macro", "mini", "auto", "semi", "inter", "intra", "hypo", "hyper", "pseudo", "meta"),
    *("bio", "neuro", "poly", "mono", "para", "peri", "trans", "ultra", "extra", "cyber", "tele", "pro", "ante"),
)
_SUFFIXES = ("able", "ish", "less", "ness", "like", "wise", "esque", "ize", "ise", "ify", "ism", "ist", "ation", "er")
_SHORTEST_STEM = 4
# A soft "c" or "g" keeps its "e", and a "y" after a consonant turns into "i": not "noticable", nor "happyness".
_BAD_JOINT = re.compile(r"[cg]able$|[^aeiou]y(able|less|ness|er)$")


def has_prefix(key: str, lexicon: Lexicon) -> bool:
    """Whether it is a prefix and a word, as "unflushed" is."""
    return any(_is_stem(key.removeprefix(prefix), lexicon) for prefix in _PREFIXES if key.startswith(prefix))


def swaps_prefix(key: str, word: str) -> bool:
    """Whether it is the word with another prefix, as "precrastinate" is "procrastinate"."""
    stems = (key.removeprefix(prefix) for prefix in _PREFIXES if key.startswith(prefix) and not word.startswith(prefix))
    return any(len(stem) >= _SHORTEST_STEM and word.removesuffix(stem) in _PREFIXES for stem in stems)


def has_suffix(key: str, lexicon: Lexicon) -> bool:
    """Whether it is a word and a suffix, as "memoize" is. The word may have lost its last "e"."""
    if _BAD_JOINT.search(key):
        return False
    stems = [key.removesuffix(suffix) for suffix in _SUFFIXES if key.endswith(suffix)]
    return any(_is_stem(stem + tail, lexicon) for stem in stems for tail in ("", "e"))


def is_compound(key: str, lexicon: Lexicon) -> bool:
    """Whether it is two words, as "cooldown" is."""
    for cut in range(3, len(key) - 2):
        if all(lexicon.rarity(half) <= Rarity.COMMON or _is_stem(half, lexicon) for half in (key[:cut], key[cut:])):
            return True
    return False


def is_form_of_unlisted_word(key: str, lexicon: Lexicon) -> bool:
    """Whether it is a regular form of an attested word whose forms the lexicon does not list, as "nerfed" is."""
    stems = lexicon.attested.among(stem for stem in possible_stems(key) if len(stem) >= _SHORTEST_STEM)
    unlisted = (stem for stem, found in stems.items() if found.is_word and lexicon.rarity(stem) >= Rarity.RARE)
    return any(key in regular_forms(stem) for stem in unlisted)


def is_new_form(key: str, lexicon: Lexicon) -> bool:
    """Whether it is an unlisted regular form of a listed word, as when a noun is made a verb: "whiteboarded"."""
    return any(key in regular_forms(stem) for stem in possible_stems(key) if lexicon.is_spelt_right(stem))


def _is_stem(key: str, lexicon: Lexicon) -> bool:
    return len(key) >= _SHORTEST_STEM and (lexicon.is_spelt_right(key) or lexicon.attested[key].is_word)
