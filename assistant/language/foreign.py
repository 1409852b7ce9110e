"""Tells a sentence in another language from English with errors."""

from collections.abc import Sequence
from functools import cache

from assistant.language.lexicon import EVERYDAY, Lexicon
from assistant.storage.resources import rows
from assistant.text.words import fold


@cache
def _listed(label: str) -> frozenset[str]:
    return frozenset(word for row in rows("words/foreign.txt") if row[0] == label for word in row[1:])


def is_foreign(words: Sequence[str], lexicon: Lexicon) -> bool:
    signs = unknown = english = 0.0
    for key in map(fold, words):
        size = lexicon.size(key)
        if key in _listed("both"):
            continue
        if key in _listed("sign"):
            signs += 1
        elif size is not None and size <= EVERYDAY:
            english += 1.5 if size == 10 and len(key) > 2 else 1
        elif not lexicon.knows(key):
            signs += not key.isascii()
            unknown += key.isascii()
    return signs > 0 and signs + unknown / 2 > english
