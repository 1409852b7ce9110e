"""Finds the words that lie near a string, by its letters and by its sound."""

import heapq
from collections import defaultdict
from functools import cached_property, lru_cache

import jellyfish
from rapidfuzz import process
from rapidfuzz.distance import OSA

from assistant.english.error_model import ErrorModel
from assistant.english.lexicon import Lexicon, Rarity
from assistant.storage.resources import rows

# A real word is taken for a slip only of one of this many common words, so the scan stays short.
COMMON_WORDS = 15_000
# Of the words that a scan finds, this many go on to the error model, which is slower.
COSTED = 70
# Past this cost, a string has strayed from a word in both keys and sound.
MOST_COST = 17.0
# Writers make these two errors far more often than any one slip, so they offset the cost of erring at all.
HOMOPHONE_COST = 0.0
APOSTROPHE_COST = -3.0
# "desert" for "dessert" is rarer than "there" for "their", and the model judges meaning worse than grammar.
RARER_HOMOPHONE_COST = 2.5
EVERYDAY_FREQUENCY = 3e-5


class Speller:
    def __init__(self, lexicon: Lexicon, errors: ErrorModel) -> None:
        self._lexicon = lexicon
        self._errors = errors
        self._keys = [key for key in lexicon.common_keys() if key not in lexicon.offensive]
        self._contractions = {
            key.replace("'", ""): key for key in self._keys if "'" in key and lexicon.key_rarity(key) <= Rarity.ORDINARY
        }
        self._homophones: dict[str, set[str]] = defaultdict(set)
        for group in rows("errors/homophones.txt"):
            for key in group:
                self._homophones[key] |= set(group) - {key}
        self.near = lru_cache(maxsize=5_000)(self._near)
        self.far = lru_cache(maxsize=500)(self._far)

    def build_indexes(self) -> None:
        self.far("teh")

    def cost(self, typed: str, meant: str) -> float:
        if self.contraction(typed) == meant:
            return APOSTROPHE_COST
        if self.contraction(meant) == typed and self.are_homophones(typed, meant):
            return APOSTROPHE_COST / 2
        cost = self._errors.cost(typed, meant)
        if not self.are_homophones(typed, meant):
            return cost
        everyday = min(map(self._lexicon.frequency, (typed, meant))) > EVERYDAY_FREQUENCY
        return min(cost, HOMOPHONE_COST if everyday else RARER_HOMOPHONE_COST)

    def contraction(self, key: str) -> str | None:
        """The common contraction that reads as `key` without its apostrophe."""
        return self._contractions.get(key)

    def are_homophones(self, one: str, other: str) -> bool:
        return other in self._homophones.get(one, ())

    def _near(self, key: str) -> dict[str, float]:
        """The common words one slip away, and the homophones, each with its cost."""
        slips = _scan(key, self._common_by_length, 1)
        return {meant: self.cost(key, meant) for meant in sorted(slips.union(self._homophones.get(key, ())) - {key})}

    def _far(self, key: str) -> dict[str, float]:
        """Also the words up to three slips away, and those that sound alike."""
        slips = 1 if len(key) <= 2 else 2 if len(key) <= 5 else 3
        sound = _sound(key)
        found = _scan(key, self._by_length, slips)
        for similar in _within(sound, self._sounds, 1) if len(sound) > 2 else [sound]:
            found.update(self._by_sound.get(similar, ()))

        def promise(meant: str) -> tuple[float, str]:
            distance = 2.5 * OSA.distance(key, meant) + 2.5 * OSA.distance(sound, _sound(meant))
            return 0.7 * self._lexicon.log_frequency(meant) - distance, meant

        costs = {meant: self.cost(key, meant) for meant in heapq.nlargest(COSTED, found - {key}, key=promise)}
        return {meant: cost for meant, cost in costs.items() if cost <= MOST_COST} | self.near(key)

    @cached_property
    def _common_by_length(self) -> dict[int, list[str]]:
        return _grouped_by_length(heapq.nlargest(COMMON_WORDS, self._keys, key=self._lexicon.frequency))

    @cached_property
    def _by_length(self) -> dict[int, list[str]]:
        return _grouped_by_length(self._keys)

    @cached_property
    def _by_sound(self) -> dict[str, list[str]]:
        groups = defaultdict(list)
        for key in self._keys:
            if self._lexicon.key_rarity(key) <= Rarity.ORDINARY:
                groups[_sound(key)].append(key)
        return groups

    @cached_property
    def _sounds(self) -> list[str]:
        return list(self._by_sound)


def _grouped_by_length(keys: list[str]) -> dict[int, list[str]]:
    groups = defaultdict(list)
    for key in keys:
        groups[len(key)].append(key)
    return groups


def _scan(key: str, by_length: dict[int, list[str]], slips: int) -> set[str]:
    lengths = range(len(key) - slips, len(key) + slips + 1)
    return {near for length in lengths for near in _within(key, by_length.get(length, []), slips)}


def _within(query: str, choices: list[str], distance: int) -> list[str]:
    matches = process.extract(query, choices, scorer=OSA.distance, score_cutoff=distance, limit=None)
    return [match[0] for match in matches]


def _sound(key: str) -> str:
    """Metaphone, without the differences that a speller by ear does not hear."""
    sound = jellyfish.metaphone(key).replace(" ", "")
    return "A" + sound[1:] if sound[:1] in "EIOU" else sound


@lru_cache(maxsize=1)
def speller_for(lexicon: Lexicon) -> Speller:
    """The indexes take half a second to build, and a change of model needs no new ones."""
    return Speller(lexicon, ErrorModel())
