"""What the letters so far may have been meant to be."""

import math
from bisect import bisect_left
from collections import defaultdict
from functools import cached_property
from string import ascii_lowercase

import regex

from assistant.english.error_model import ErrorModel
from assistant.english.lexicon import Lexicon, Rarity
from assistant.text.mistyped import KEYS_BESIDE

# How often a begun word holds a slip: about what people leave standing when they type fast.
SLIP_RATE = 0.03
MOST_READINGS = 12
# How often a contraction is typed with no apostrophe. In everyday mail and chat it is about one in twenty.
APOSTROPHE_LEFT_OUT = 0.05
# A word with one digit for a letter. A shorter one ("k8s"), or one that ends in its digit ("sha2"), is a name.
_ONE_DIGIT = regex.compile(r"(?=.{4})([a-z']*)([0-9])([a-z][a-z']*)")


class Slips:
    """Finds the starts of words that lie one slip from a folded string."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._keys = lexicon.common_keys()
        self._contractions = _contraction_starts(lexicon)

    @cached_property
    def _errors(self) -> ErrorModel:
        return ErrorModel()

    def with_apostrophe(self, typed: str) -> dict[str, float]:
        """The starts of contractions that `typed` spells but for the apostrophe, each with the chance of that."""
        return dict.fromkeys(self._contractions.get(typed, ()), APOSTROPHE_LEFT_OUT)

    def with_letter_for_digit(self, typed: str) -> dict[str, float]:
        """The starts of words that `typed` spells if its digit was struck for a letter under it: "imp0rt"."""
        if not (match := _ONE_DIGIT.fullmatch(typed)):
            return {}
        head, digit, tail = match.groups()
        if not head and self._starts_a_word(tail):
            return {}  # A number and its unit: "5hours".
        starts = (head + letter + tail for letter in KEYS_BESIDE[digit])
        return dict.fromkeys(filter(self._starts_a_word, starts), SLIP_RATE)

    def readings(self, typed: str) -> dict[str, float]:
        """The starts of words that lie one slip from `typed`, each with the chance of that slip."""
        variants: set[str] = set()
        for at in range(len(typed)):
            head, tail = typed[:at], typed[at:]
            variants |= {head + tail[1:], head + tail[1:2] + tail[0] + tail[2:]}
            variants |= {head + letter + rest for letter in ascii_lowercase + "'" for rest in (tail, tail[1:])}
        starts = sorted(filter(self._starts_a_word, variants - {typed}))
        # A letter that both go on with keeps the model from taking the slip for one at a word's end.
        chances = {start: SLIP_RATE * math.exp(-self._errors.cost(typed + "-", start + "-")) for start in starts}
        return dict(sorted(chances.items(), key=lambda item: -item[1])[:MOST_READINGS])

    def _starts_a_word(self, start: str) -> bool:
        at = bisect_left(self._keys, start)
        return at < len(self._keys) and self._keys[at].startswith(start)


def _contraction_starts(lexicon: Lexicon) -> dict[str, set[str]]:
    """From "wel" to "we'l", and from "well" to "we'll": each start that reaches past its apostrophe."""
    starts = defaultdict(set)
    for key in lexicon.common_keys():
        if "'" in key and lexicon.key_rarity(key) <= Rarity.FAMILIAR:
            for end in range(key.index("'") + 1, len(key)):
                start = key[: end + 1]
                starts[start.replace("'", "")].add(start)
    return starts
