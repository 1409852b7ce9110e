"""Strings of letters: how much one looks like a word, and which lie one slip from it."""

from functools import cache
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from assistant.storage.folders import RESOURCES

TABLE_PATH = RESOURCES / "words/letters.npz"
# Each letter is predicted from the three before it.
NGRAM_LETTERS = 4
_WORD_LETTERS = f"{ascii_lowercase}'"
# A space stands before a word and after it. An apostrophe also stands for any other character.
ALPHABET = f" {_WORD_LETTERS}"
# The table keeps a surprisal as a whole number of these steps.
STEP_NATS = 0.1


def letter_ngrams(key: str) -> list[tuple[int, ...]]:
    """The n-gram that ends in each letter, and in the word's end, as indexes into the alphabet.

    "at" has three: "   a", "  at" and " at ".
    """
    padded = " " * (NGRAM_LETTERS - 1) + key + " "
    indexes = [ALPHABET.index(letter if letter in ALPHABET else "'") for letter in padded]
    return [tuple(indexes[at : at + NGRAM_LETTERS]) for at in range(len(key) + 1)]


def surprisals(key: str) -> list[float]:
    """How unexpected each letter is in an English word, in nats. "blicket" has no high value, and "bnormal" has."""
    table = _table()
    return [int(table[ngram]) * STEP_NATS for ngram in letter_ngrams(key)]


def one_slip_away(key: str) -> set[str]:
    """Every string that differs by one letter added, dropped or replaced, or by two that have changed places."""
    near: set[str] = set()
    for at in range(len(key) + 1):
        head = key[:at]
        tail = key[at:]
        after_letter = tail[1:]
        near.add(head + after_letter)  # dropped
        near.add(head + tail[1:2] + tail[:1] + tail[2:])  # swapped
        for letter in _WORD_LETTERS:
            near.add(head + letter + tail)  # added
            near.add(head + letter + after_letter)  # replaced
    return near - {key, ""}


@cache
def _table() -> NDArray[np.uint8]:
    with np.load(TABLE_PATH) as arrays:
        table: NDArray[np.uint8] = arrays["surprisals"]
    return table
