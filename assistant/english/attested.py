"""The words that people are known to write: far more than the lexicon has, and with misspellings among them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import IntFlag
from functools import cache

import numpy as np
from numpy.typing import NDArray

from assistant.storage.folders import RESOURCES

TABLE_PATH = RESOURCES / "words/attested.npz"
# The table keeps a Zipf value as a whole number of these steps.
ZIPF_STEP = 0.05
# Hardly any word but a function word has this Zipf value.
FUNCTION_WORD_ZIPF = 6.0


class Standing(IntFlag):
    """The sources that count a string as a word. A string with none has only been seen in text."""

    # A large dictionary has it: SCOWL up to size 80.
    IN_DICTIONARY = 1
    # Only the very largest word list has it: SCOWL's size 95.
    IN_WORD_LIST = 2
    # People write it more often than slips of commoner words would explain.
    ESTABLISHED = 4


@dataclass(frozen=True)
class Attestation:
    """What the table knows of one string."""

    # The base-10 logarithm of its count in a billion words: 7 for "the", 2 for "prednisolone". 0 if it was not seen.
    zipf: float = 0.0
    standing: Standing = Standing(0)

    @property
    def is_word(self) -> bool:
        """Whether it is written on purpose. The largest word list alone does not show that."""
        return bool(self.standing & (Standing.IN_DICTIONARY | Standing.ESTABLISHED))


class AttestedWords:
    """The table that models/build_attested.py makes from wordfreq and SCOWL.

    The words of each length are one sorted array of bytes, so half a million of them take 7 MB. "rsync" is found by
    binary search in the array "words5". The same row of "facts5" has its Zipf value, in steps, and its standing.
    """

    def __init__(self, arrays: Mapping[str, NDArray[np.generic]]) -> None:
        self._arrays = arrays

    def __getitem__(self, key: str) -> Attestation:
        return self.among([key]).get(key, Attestation())

    def among(self, keys: Iterable[str]) -> dict[str, Attestation]:
        """Those of the keys that the table has. Many are looked up far sooner at once than one by one."""
        by_length: dict[int, list[str]] = {}
        for key in filter(str.isascii, keys):
            by_length.setdefault(len(key), []).append(key)
        found = {}
        for length, wanted in by_length.items():
            words = self._arrays.get(f"words{length}")
            if words is None:
                continue
            encoded = np.array(wanted, words.dtype)
            nearest_rows = np.minimum(np.searchsorted(words, encoded), len(words) - 1)
            for index in np.flatnonzero(words[nearest_rows] == encoded):
                zipf_steps, standing = self._arrays[f"facts{length}"][nearest_rows[index]].tolist()
                found[wanted[index]] = Attestation(zipf_steps * ZIPF_STEP, Standing(standing))
        return found


@cache
def attested_words() -> AttestedWords:
    with np.load(TABLE_PATH) as arrays:
        return AttestedWords(dict(arrays))
