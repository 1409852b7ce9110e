"""The speller, which finds the words that lie near a string, by its letters and by its sound."""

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
SLIP_TARGET_WORDS = 15_000
# Of the words that a scan finds, this many go on to the error model, which is slower.
MOST_COSTED_WORDS = 70
# Costs are in nats. Past this one, a string has strayed from a word in both keys and sound.
MOST_COST = 17.0
# Writers make these two errors far more often than any one slip, so they offset the cost of erring at all.
HOMOPHONE_COST = 0.0
APOSTROPHE_COST = -3.0
# "desert" for "dessert" is rarer than "there" for "their", and the model judges meaning worse than grammar.
RARER_HOMOPHONE_COST = 2.5
# Two homophones are everyday ones if each makes up more than this share of running words.
EVERYDAY_FREQUENCY = 3e-5
# Words from beyond the lexicon are offered if they and the string are at least this long, and so many of them.
SHORTEST_RARE_TARGET_LETTERS = 6
MOST_RARE_TARGETS = 2
# A string of up to so many letters may be one slip from its word, or two. A longer one may be three.
_LONGEST_WITH_ONE_SLIP = 2
_LONGEST_WITH_TWO_SLIPS = 5
_MOST_SLIPS_OF_NEGATION = 2
# A sound code of up to this many letters has to match exactly. A longer one may be one letter off.
_LONGEST_EXACT_SOUND = 2
# The rough score that picks the words for the error model weighs each slip, of keys or of sound, against frequency.
_ROUGH_SLIP_COST = 2.5
_ROUGH_FREQUENCY_WEIGHT = 0.7


class Speller:
    """An index of the words that a string may be a misspelling of, each with the cost of that error.

    `near`, `far` and `rare` search ever wider, and remember their latest answers. The indexes take half a second to
    build and depend only on the lexicon, so make one speller for a lexicon and pass it to every corrector.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._errors = ErrorModel()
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
        """Builds the indexes ahead of the first search, which would otherwise wait for them."""
        self.far("teh")
        self.rare("warming")

    def cost(self, typed: str, meant: str) -> float:
        """Returns the cost of typing one folded string for another."""
        if self.contraction(typed) == meant:
            return APOSTROPHE_COST
        if self.contraction(meant) == typed and self.are_homophones(typed, meant):
            return APOSTROPHE_COST / 2
        # So many leave the apostrophe out of a negation that it makes no second error: "didn" for "didn't".
        lacks_apostrophe = meant.endswith("n't") and "'" not in typed
        cost = self._errors.cost(typed, meant.replace("'", "") if lacks_apostrophe else meant)
        if not self.are_homophones(typed, meant):
            return cost
        are_everyday = min(map(self._lexicon.frequency, (typed, meant))) > EVERYDAY_FREQUENCY
        return min(cost, HOMOPHONE_COST if are_everyday else RARER_HOMOPHONE_COST)

    def contraction(self, key: str) -> str | None:
        """Returns the common contraction that reads as `key` without its apostrophe."""
        return self._contractions.get(key)

    def are_homophones(self, one: str, other: str) -> bool:
        return other in self._homophones.get(one, ())

    def _near(self, key: str) -> dict[str, float]:
        """Returns the common words one slip away, and the homophones, each with its cost."""
        found = _scan(key, self._common_by_length, 1)
        found.update(self._homophones.get(key, ()))
        return {meant: self.cost(key, meant) for meant in sorted(found - {key})}

    def _far(self, key: str) -> dict[str, float]:
        """Returns what `near` does, with the words up to three slips away and those that sound alike."""
        return {meant: cost for meant, cost in self.at_any_cost(key).items() if cost <= MOST_COST} | self.near(key)

    def at_any_cost(self, key: str) -> dict[str, float]:
        """Returns the words of near letters or a like sound, even those too far for a fix. A user may choose one."""
        slips = _most_slips(key)
        key_sound = sound(key)
        found = _scan(key, self._by_length, slips)
        for bare in _within(key, self._negations, min(slips, _MOST_SLIPS_OF_NEGATION)):
            found.add(self._contractions[bare])
        for similar in self._sounds_like(key_sound):
            found.update(self._by_sound.get(similar, ()))

        def rough_score(meant: str) -> tuple[float, str]:
            distance = OSA.distance(key, meant) + OSA.distance(key_sound, sound(meant))
            score = _ROUGH_FREQUENCY_WEIGHT * self._lexicon.log_frequency(meant) - _ROUGH_SLIP_COST * distance
            return score, meant  # The word breaks a tie.

        likeliest = heapq.nlargest(MOST_COSTED_WORDS, found - {key}, key=rough_score)
        return {meant: self.cost(key, meant) for meant in likeliest}

    def _rare(self, key: str) -> dict[str, float]:
        """Returns the likeliest attested words one slip away that the lexicon lacks, such as "prednisolone"."""
        if len(key) < SHORTEST_RARE_TARGET_LETTERS:
            return {}
        found = self._lexicon.attested.among(one_slip_away(key) - self.far(key).keys() - self._lexicon.offensive)
        costs = {
            meant: self.cost(key, meant)
            for meant, attestation in found.items()
            if attestation.is_word and len(meant) >= SHORTEST_RARE_TARGET_LETTERS
        }

        def score(meant: str) -> tuple[float, str]:
            return found[meant].zipf * math.log(10) - costs[meant], meant

        return {meant: costs[meant] for meant in heapq.nlargest(MOST_RARE_TARGETS, costs, key=score)}

    def _sounds_like(self, code: str) -> list[str]:
        if len(code) <= _LONGEST_EXACT_SOUND:
            return [code]
        return _within(code, self._sounds, 1)

    @cached_property
    def _common_by_length(self) -> dict[int, list[str]]:
        return _grouped_by_length(heapq.nlargest(SLIP_TARGET_WORDS, self._keys, key=self._lexicon.frequency))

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


def _most_slips(key: str) -> int:
    if len(key) <= _LONGEST_WITH_ONE_SLIP:
        return 1
    if len(key) <= _LONGEST_WITH_TWO_SLIPS:
        return 2
    return 3


def _grouped_by_length(keys: list[str]) -> dict[int, list[str]]:
    groups = defaultdict(list)
    for key in keys:
        groups[len(key)].append(key)
    return groups


def _scan(key: str, by_length: dict[int, list[str]], slips: int) -> set[str]:
    """Returns the words that are at most `slips` from `key`. Only those of a near length can be."""
    lengths = range(len(key) - slips, len(key) + slips + 1)
    return {near for length in lengths for near in _within(key, by_length.get(length, []), slips)}


def _within(query: str, choices: list[str], distance: int) -> list[str]:
    matches = process.extract(query, choices, scorer=OSA.distance, score_cutoff=distance, limit=None)
    return [choice for choice, _distance, _index in matches]


def sound(key: str) -> str:
    """Returns the word's Metaphone code, without the differences that a speller by ear does not hear."""
    code = jellyfish.metaphone(key).replace(" ", "")
    return "A" + code[1:] if code[:1] in "EIOU" else code
