"""The model that needs no download: symspellpy's counts of words and word pairs."""

import heapq
import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence

from assistant.language.lexicon import Lexicon, symspell_counts
from assistant.language.model import Budget
from assistant.text.words import begun_word, find_words, fold

# The list holds only frequent pairs, so single words keep a large share.
PAIR_WEIGHT = 0.7
# What each letter of an unknown word costs, in nats: about what it costs the neural model.
UNKNOWN_LETTER = 1.0


class InstantModel:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._keys = lexicon.common_keys()
        self._most_common = heapq.nlargest(100, self._keys, key=lexicon.frequency)
        pairs: dict[str, dict[str, float]] = defaultdict(dict)
        for pair, count in symspell_counts("frequency_bigramdictionary_en_243_342.txt"):
            first, second = pair.split()
            pairs[first][second] = count
        for followers in pairs.values():
            total = sum(followers.values())
            for second in followers:
                followers[second] /= total
        self._pairs = dict(pairs)

    def window_start(self, text: str) -> int:
        return 0

    def next_words(self, context: str, begun: str, budget: Budget) -> dict[str, float]:
        previous, prefix = _last_key(context), fold(begun)
        if prefix:
            keys = self._keys[bisect_left(self._keys, prefix) : bisect_left(self._keys, prefix + "\uffff")]
        else:
            keys = [*self._most_common, *filter(self._lexicon.knows, self._pairs.get(previous, ()))]
        best = heapq.nlargest(budget.candidates, keys, key=lambda key: self._probability(previous, key))
        return {self._lexicon.usual_form(key): self._probability(previous, key) for key in best}

    def score(self, context: str, endings: Sequence[str]) -> list[float]:
        return [self._score(context[-64:], ending) for ending in endings]

    def estimate(self, context: str, ending: str, words: Sequence[str]) -> list[float]:
        return self.score(context + ending, words)

    def _score(self, context: str, ending: str) -> float:
        total = 0.0
        for word in find_words(ending):
            previous, key = _last_key(context + ending[: word.start]), fold(word.text)
            total += math.log(self._probability(previous, key))
            if not self._lexicon.knows(key):
                total -= UNKNOWN_LETTER * len(key)
        return total

    def _probability(self, previous: str, key: str) -> float:
        alone = self._lexicon.frequency(key)
        if previous not in self._pairs:
            return alone
        return PAIR_WEIGHT * self._pairs[previous].get(key, 0) + (1 - PAIR_WEIGHT) * alone


def _last_key(context: str) -> str:
    return fold(begun_word(context.rstrip(" ")))
