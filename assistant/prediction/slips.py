"""Slips in a begun word: what the letters so far may have been meant to be."""

import math
from bisect import bisect_left
from collections import defaultdict
from functools import cached_property, lru_cache

import regex

from assistant.english.error_model import ErrorModel
from assistant.english.letters import one_slip_away
from assistant.english.lexicon import Lexicon, Rarity
from assistant.text.mistyped import KEYS_BESIDE

# How often a begun word holds a slip: about what people leave standing when they type fast.
SLIP_PROBABILITY = 0.03
MOST_PREFIXES = 12
# How often a contraction is typed with no apostrophe. In everyday mail and chat it is about one in twenty.
NO_APOSTROPHE_PROBABILITY = 0.05
# A word with one digit for a letter. A shorter one ("k8s"), or one that ends in its digit ("sha2"), is a name.
_ONE_DIGIT = regex.compile(r"(?=.{4}) (?P<head>[a-z']*) (?P<digit>[0-9]) (?P<tail>[a-z][a-z']*)", regex.VERBOSE)


class SlipFinder:
    """A search for the prefixes of common words that lie one slip from the typed letters, which are folded.

    Each method gives those prefixes with the probability of their slip, as a language model takes them.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        self._sorted_keys = lexicon.common_keys()
        self._contractions = _contraction_prefixes(lexicon)

    @cached_property
    def _errors(self) -> ErrorModel:
        return ErrorModel()

    def with_apostrophe(self, typed: str) -> dict[str, float]:
        """The prefixes of contractions that `typed` spells but for the apostrophe: "we'l" for "wel"."""
        return dict.fromkeys(self._contractions.get(typed, ()), NO_APOSTROPHE_PROBABILITY)

    def with_letter_for_digit(self, typed: str) -> dict[str, float]:
        """The prefixes that `typed` spells if its digit was struck for a letter under it: "import" for "imp0rt"."""
        match = _ONE_DIGIT.fullmatch(typed)
        if not match:
            return {}
        head, digit, tail = match.groups()
        if not head and self._begins_a_word(tail):
            return {}  # A number and its unit: "5hours".
        prefixes = (head + letter + tail for letter in KEYS_BESIDE[digit])
        return dict.fromkeys(filter(self._begins_a_word, prefixes), SLIP_PROBABILITY)

    def readings(self, typed: str) -> dict[str, float]:
        """The likeliest prefixes that lie any one slip from `typed`: "tomor" for "tmoor"."""
        # One more letter at the end is no slip, unless it doubles the last: then the first of the two may be missing.
        doubled = typed + typed[-1:]
        slipped = (near for near in one_slip_away(typed) if near == doubled or not near.startswith(typed))
        prefixes = sorted(filter(self._begins_a_word, slipped))
        probabilities = {prefix: self._probability(typed, prefix) for prefix in prefixes}
        likeliest = sorted(prefixes, key=probabilities.__getitem__, reverse=True)[:MOST_PREFIXES]
        return {prefix: probabilities[prefix] for prefix in likeliest}

    def _probability(self, typed: str, meant: str) -> float:
        # A character that both go on with keeps the error model from taking the slip for one at a word's end.
        return SLIP_PROBABILITY * math.exp(-self._errors.cost(typed + "-", meant + "-"))

    def _begins_a_word(self, prefix: str) -> bool:
        at = bisect_left(self._sorted_keys, prefix)
        return at < len(self._sorted_keys) and self._sorted_keys[at].startswith(prefix)


@lru_cache(maxsize=1)
def slip_finder(lexicon: Lexicon) -> SlipFinder:
    """The one finder that all predictors share, since making one takes a pass over the lexicon."""
    return SlipFinder(lexicon)


def _contraction_prefixes(lexicon: Lexicon) -> dict[str, set[str]]:
    """Each prefix of a contraction that reaches past the apostrophe, under its letters: {"well": {"we'll"}}."""
    prefixes = defaultdict(set)
    for key in lexicon.common_keys():
        if "'" in key and lexicon.key_rarity(key) <= Rarity.FAMILIAR:
            for last in range(key.index("'") + 1, len(key)):
                prefix = key[: last + 1]
                prefixes[prefix.replace("'", "")].add(prefix)
    return prefixes
