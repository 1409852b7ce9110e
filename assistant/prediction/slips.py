"""What the letters so far may have been meant to be."""

import math
from bisect import bisect_left
from string import ascii_lowercase

from assistant.english.error_model import ErrorModel
from assistant.english.lexicon import Lexicon

# How often a begun word holds a slip: about what people leave standing when they type fast.
SLIP_RATE = 0.03
MOST_READINGS = 12


class Slips:
    def __init__(self, lexicon: Lexicon) -> None:
        self._keys = lexicon.common_keys()
        self._errors = ErrorModel()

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
