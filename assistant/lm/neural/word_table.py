"""Every word of the lexicon as tokens, so that one distribution over tokens ranks whole words.

Beside each token stands its share: of the lexicon's running words that start with the tokens before it, the
part that goes on with this one. Shares stand in for the model wherever it has not been run.
"""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from assistant.english.lexicon import Lexicon
from assistant.lm.neural.session import Floats
from assistant.lm.neural.tree import END

MOST_TOKENS = 6
# A word follows a space, or else something like a line break or a quote.
LEADS = (" ", "")
# The frequency of all the words outside the lexicon that start with any given tokens.
UNKNOWN_FREQUENCY = 2e-7
_PARTS = ("forms", "tokens", "shares", "later_shares")


@dataclass(frozen=True)
class Spelling:
    """A word's tokens, then END, with the share of each."""

    form: str
    tokens: tuple[int, ...]
    shares: tuple[float, ...]


def write_word_table(lexicon: Lexicon, tokenizer: Tokenizer, folder: Path) -> None:
    frequencies = {
        form: share * lexicon.frequency(key)
        for key in lexicon.common_keys()
        for form, share in lexicon.forms(key).items()
    }
    tokens = np.full((len(LEADS), MOST_TOKENS + 1, len(frequencies)), END, np.int32)
    shares = np.ones(tokens.shape, np.float32)
    for side, lead in enumerate(LEADS):
        encodings = tokenizer.encode_batch_fast([lead + form for form in frequencies], add_special_tokens=False)
        paths = [(*encoding.ids, END) for encoding in encodings]
        below: dict[tuple[int, ...], float] = defaultdict(float)
        for path, frequency in zip(paths, frequencies.values(), strict=True):
            for depth in range(1, len(path) + 1):
                below[path[:depth]] += frequency
        for row, path in enumerate(paths):
            if len(path) > MOST_TOKENS + 1:
                shares[side, 1, row] = 0
                continue
            tokens[side, : len(path), row] = path
            for depth in range(1, len(path)):
                shares[side, depth, row] = below[path[: depth + 1]] / (below[path[:depth]] + UNKNOWN_FREQUENCY)
    forms = np.array([form.encode() for form in frequencies])
    for name, array in zip(_PARTS, (forms, tokens, shares, shares.prod(axis=1)), strict=True):
        np.save(folder / f"words.{name}.npy", array)


class WordTable:
    def __init__(self, folder: Path) -> None:
        self._forms, self._tokens, self._shares, self._later_shares = (
            np.asarray(np.load(folder / f"words.{name}.npy", mmap_mode="r")) for name in _PARTS
        )
        self._spelling = lru_cache(maxsize=5_000)(self._read_spelling)

    def likeliest(self, distribution: Floats, lead: str, prefix: str, count: int, long_count: int) -> list[Spelling]:
        """The best words that start with the folded `prefix`, and then the best others of several tokens."""
        side, (first, end) = LEADS.index(lead), self._range(prefix, prefix + "\uffff")
        estimates = distribution[self._tokens[side, 0, first:end]] * self._later_shares[side, first:end]
        rows = _largest(estimates, count)
        if long_count:
            estimates[rows] = 0
            rows += _largest(estimates * (self._tokens[side, 1, first:end] != END), long_count)
        return [self._spelling(side, first + row) for row in rows]

    def find(self, lead: str, form: str) -> Spelling | None:
        side, key = LEADS.index(lead), form.lower()
        for row in range(*self._range(key, key + "\0")):
            if self._forms[row].decode() == form and self._later_shares[side, row] > 0:
                return self._spelling(side, row)
        return None

    def _range(self, low: str, high: str) -> tuple[int, int]:
        first, end = (bisect_left(self._forms, key, key=lambda form: form.decode().lower()) for key in (low, high))
        return first, end

    def _read_spelling(self, side: int, row: int) -> Spelling:
        tokens = self._tokens[side, :, row].tolist()
        length = tokens.index(END) + 1
        shares = self._shares[side, :length, row].tolist()
        return Spelling(self._forms[row].decode(), tuple(tokens[:length]), tuple(shares))


def _largest(values: Floats, count: int) -> list[int]:
    """The places of the largest values above 0, in order of place."""
    places = np.argpartition(-values, count)[:count] if count < len(values) else np.arange(len(values))
    return sorted(places[values[places] > 0].tolist())
