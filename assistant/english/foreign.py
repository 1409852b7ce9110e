"""Tells a sentence in another language from English with errors."""

from collections.abc import Sequence
from functools import cache

from assistant.english.lexicon import Lexicon, Rarity
from assistant.storage.resources import rows
from assistant.text.words import fold


@cache
def _listed(label: str) -> frozenset[str]:
    return frozenset(word for row in rows("words/foreign.txt") if row[0] == label for word in row[1:])


def is_foreign(words: Sequence[str], lexicon: Lexicon) -> bool:
    signs = unknown = english = 0.0
    for key in map(fold, words):
        rarity = lexicon.rarity(key)
        if key in _listed("both"):
            continue
        if key in _listed("sign"):
            signs += 1
        elif rarity <= Rarity.EVERYDAY:
            english += 1.5 if rarity is Rarity.BASIC and len(key) > 2 else 1
        elif not lexicon.knows(key):
            signs += not key.isascii()
            unknown += key.isascii()
    return signs > 0 and signs + unknown / 2 > english


def in_foreign_phrase(key: str, neighbours: Sequence[str], lexicon: Lexicon) -> bool:
    """Whether it is one of two foreign words side by side, as in "je ne sais quoi"."""
    listed = [word for word in (key, *neighbours) if word in _listed("sign") or word in _listed("both")]
    foreign = [word for word in listed if not lexicon.is_everyday(word)]
    return key in foreign and len(foreign) > 1 and not _listed("sign").isdisjoint(foreign)
