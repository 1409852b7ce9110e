"""The table of every word of the lexicon as tokens, with which one distribution over tokens ranks whole words.

Beside each token stands its share: of the lexicon's running words that start with the tokens before it, the part that
goes on with this one. Shares stand in for the model wherever it has not been run.

Say that three words start with the token " pan", and stand 60, 30 and 10 times in a million:

    word     tokens               shares
    pan      " pan", END          1, 0.6
    pancake  " pan", "cake", END  1, 0.3, 1
    panda    " pan", "da", END    1, 0.1, 1

If the model gives " pan" a probability of 0.02, "pancake" is estimated at 0.02 * 0.3 * 1. That is one product for
each word, so the whole lexicon is ranked by a single operation on arrays.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from assistant.english.lexicon import Lexicon
from assistant.lm.runtime.session import Floats
from assistant.lm.runtime.token_tree import END

# A word with more tokens gets a share of 0, and is never taken from the table.
MOST_WORD_TOKENS = 6
# A word's lead is what its first token starts with: a space, or nothing after the likes of a line break or a quote.
LEADS = (" ", "")
# The frequency of all the words outside the lexicon that start with any given tokens.
UNKNOWN_FREQUENCY = 2e-7
_CACHED_WORDS = 5_000


@dataclass(frozen=True)
class TokenisedWord:
    """A word as it is written, its tokens followed by END, and the share of each of those."""

    form: str
    tokens: tuple[int, ...]
    shares: tuple[float, ...]


def write_word_table(lexicon: Lexicon, tokenizer: Tokenizer, folder: Path) -> None:
    """Each array has a row for each written form, in the order of the folded words.

    The tokens and the shares are indexed by lead, depth and row. Past a word's end they are END and 1.
    """
    frequencies = {
        form: share * lexicon.frequency(key)
        for key in lexicon.common_keys()
        for form, share in lexicon.forms(key).items()
    }
    most_depth = MOST_WORD_TOKENS + 1
    tokens = np.full((len(LEADS), most_depth, len(frequencies)), END, np.int32)
    shares = np.ones(tokens.shape, np.float32)
    for lead_index, lead in enumerate(LEADS):
        encodings = tokenizer.encode_batch_fast([lead + form for form in frequencies], add_special_tokens=False)
        paths = [(*encoding.ids, END) for encoding in encodings]
        frequency_of = _prefix_frequencies(paths, frequencies.values())
        for row, path in enumerate(paths):
            if len(path) > most_depth:
                shares[lead_index, 1, row] = 0
                continue
            tokens[lead_index, : len(path), row] = path
            for depth in range(1, len(path)):
                all_continuations = frequency_of[path[:depth]] + UNKNOWN_FREQUENCY
                shares[lead_index, depth, row] = frequency_of[path[: depth + 1]] / all_continuations
    np.save(_array_path(folder, "forms"), np.array([form.encode() for form in frequencies]))
    np.save(_array_path(folder, "tokens"), tokens)
    np.save(_array_path(folder, "shares"), shares)
    np.save(_array_path(folder, "later_shares"), shares.prod(axis=1))


def _prefix_frequencies(paths: Sequence[tuple[int, ...]], frequencies: Iterable[float]) -> dict[tuple[int, ...], float]:
    """For each start of a path, the frequency of all the words that start so."""
    totals: dict[tuple[int, ...], float] = defaultdict(float)
    for path, frequency in zip(paths, frequencies, strict=True):
        for length in range(1, len(path) + 1):
            totals[path[:length]] += frequency
    return totals


class WordTable:
    """The reader of what `write_word_table` wrote. The files are mapped, not loaded."""

    def __init__(self, folder: Path) -> None:
        self._forms = _map_array(folder, "forms")
        self._tokens = _map_array(folder, "tokens")
        self._shares = _map_array(folder, "shares")
        # The product of each word's shares.
        self._later_shares = _map_array(folder, "later_shares")
        self._word = lru_cache(maxsize=_CACHED_WORDS)(self._read_word)

    def likeliest(
        self, distribution: Floats, lead: str, prefix: str, count: int, long_count: int
    ) -> list[TokenisedWord]:
        """The best `count` words that start with the folded `prefix`, then `long_count` more of several tokens."""
        lead_index = LEADS.index(lead)
        first = self._first_row_from(prefix)
        end = self._first_row_from(prefix + "\uffff")
        first_tokens = self._tokens[lead_index, 0, first:end]
        estimates = distribution[first_tokens] * self._later_shares[lead_index, first:end]
        best = _indexes_of_largest(estimates, count)
        if long_count:
            estimates[best] = 0
            one_token_mask = self._tokens[lead_index, 1, first:end] == END
            estimates[one_token_mask] = 0
            best += _indexes_of_largest(estimates, long_count)
        return [self._word(lead_index, first + index) for index in best]

    def find(self, lead: str, form: str) -> TokenisedWord | None:
        """The word that is written exactly so, if the table has it."""
        lead_index = LEADS.index(lead)
        key = form.lower()
        for row in range(self._first_row_from(key), self._first_row_from(key + "\0")):
            if self._forms[row].decode() == form and self._later_shares[lead_index, row] > 0:
                return self._word(lead_index, row)
        return None

    def _first_row_from(self, key: str) -> int:
        return bisect_left(self._forms, key, key=lambda form: form.decode().lower())

    def _read_word(self, lead_index: int, row: int) -> TokenisedWord:
        tokens = self._tokens[lead_index, :, row].tolist()
        length = tokens.index(END) + 1
        shares = self._shares[lead_index, :length, row].tolist()
        return TokenisedWord(self._forms[row].decode(), tuple(tokens[:length]), tuple(shares))


def _array_path(folder: Path, name: str) -> Path:
    return folder / f"words.{name}.npy"


def _map_array(folder: Path, name: str) -> NDArray[Any]:
    return np.asarray(np.load(_array_path(folder, name), mmap_mode="r"))


def _indexes_of_largest(values: Floats, count: int) -> list[int]:
    """The indexes of the largest values above 0, in ascending order."""
    indexes = np.argpartition(-values, count)[:count] if count < len(values) else np.arange(len(values))
    positive_mask = values[indexes] > 0
    return sorted(indexes[positive_mask].tolist())
