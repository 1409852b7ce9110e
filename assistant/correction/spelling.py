"""Finds the words that lie near a string, by its letters and by its sound."""

import heapq
import math
from collections import defaultdict
from functools import cached_property, lru_cache

import jellyfish
from rapidfuzz import process
from rapidfuzz.distance import OSA

from assistant.english.error_model import ErrorModel
from assistant.english.letters import one_slip_away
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
# Words from beyond the lexicon are offered if they and the string are at least this long, and so many of them.
SHORTEST_RARE_TARGET = 6
MOST_RARE_TARGETS = 2


class Speller:
    """Lists the words that a string may be a misspelling of, each with the cost of that error."""

    def __init__(self, lexicon: Lexicon, errors: ErrorModel) -> None:
        self._lexicon = lexicon
        self._errors = errors
        self._keys = [key for key in lexicon.common_keys() if key not in lexicon.offensive]
        self._contractions = {
            key.replace("'", ""): key for key in self._keys if "'" in key and lexicon.key_rarity(key) <= Rarity.ORDINARY
        }
        self._negations = [bare for bare, key in self._contractions.items() if key.endswith("n't")]
        self._homophones: dict[str, set[str]] = defaultdict(set)
        for group in rows("errors/homophones.txt"):
            for key in group:
                self._homophones[key] |= set(group) - {key}
        self.near = lru_cache(maxsize=5_000)(self._near)
        self.far = lru_cache(maxsize=500)(self._far)
        self.rare = lru_cache(maxsize=500)(self._rare)

    def build_indexes(self) -> None:
        self.far("teh")
        self.rare("warming")

    def cost(self, typed: str, meant: str) -> float:
        if self.contraction(typed) == meant:
            return APOSTROPHE_COST
        if self.contraction(meant) == typed and self.are_homophones(typed, meant):
            return APOSTROPHE_COST / 2
        # So many leave the apostrophe out of a negation that it makes no second error: "didn" for "didn't".
        lacks_apostrophe = meant.endswith("n't") and "'" not in typed
        cost = self._errors.cost(typed, meant.replace("'", "") if lacks_apostrophe else meant)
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
        heard = sound(key)
        found = _scan(key, self._by_length, slips)
        found.update(self._contractions[bare] for bare in _within(key, self._negations, min(slips, 2)))
        for similar in _within(heard, self._sounds, 1) if len(heard) > 2 else [heard]:
            found.update(self._by_sound.get(similar, ()))

        def promise(meant: str) -> tuple[float, str]:
            distance = 2.5 * OSA.distance(key, meant) + 2.5 * OSA.distance(heard, sound(meant))
            return 0.7 * self._lexicon.log_frequency(meant) - distance, meant

        costs = {meant: self.cost(key, meant) for meant in heapq.nlargest(COSTED, found - {key}, key=promise)}
        return {meant: cost for meant, cost in costs.items() if cost <= MOST_COST} | self.near(key)

    def _rare(self, key: str) -> dict[str, float]:
        """The likeliest attested words one slip away that the lexicon does not offer, such as "prednisolone"."""
        if len(key) < SHORTEST_RARE_TARGET:
            return {}
        found = self._lexicon.attested.among(one_slip_away(key) - self.far(key).keys() - self._lexicon.offensive)
        words = (meant for meant, its in found.items() if its.is_word and len(meant) >= SHORTEST_RARE_TARGET)
        costs = {meant: self.cost(key, meant) for meant in words}

        def promise(meant: str) -> tuple[float, str]:
            return found[meant].zipf * math.log(10) - costs[meant], meant

        return {meant: costs[meant] for meant in heapq.nlargest(MOST_RARE_TARGETS, costs, key=promise)}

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
                groups[sound(key)].append(key)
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


def sound(key: str) -> str:
    """Metaphone, without the differences that a speller by ear does not hear."""
    code = jellyfish.metaphone(key).replace(" ", "")
    return "A" + code[1:] if code[:1] in "EIOU" else code


@lru_cache(maxsize=1)
def speller_for(lexicon: Lexicon) -> Speller:
    """The indexes take half a second to build, and a change of model needs no new ones."""
    return Speller(lexicon, ErrorModel())
