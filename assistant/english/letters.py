"""Strings of letters: how much one looks like a word, and which lie one slip from it."""

from functools import cache
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from assistant.storage.folders import RESOURCES

TABLE = RESOURCES / "words/letters.npz"
# Each letter is predicted from the three before it.
ORDER = 4
# A space stands before a word and after it. An apostrophe also stands for any other character.
ALPHABET = f" {ascii_lowercase}'"
# The table keeps a surprisal as a whole number of these steps.
STEP_NATS = 0.1


def letter_runs(key: str) -> list[tuple[int, ...]]:
    """Each letter of the folded word, and its end, with the letters before it, as places in the alphabet."""
    padded = " " * (ORDER - 1) + key + " "
    places = [ALPHABET.index(letter if letter in ALPHABET else "'") for letter in padded]
    return [tuple(places[at : at + ORDER]) for at in range(len(key) + 1)]


def surprisals(key: str) -> list[float]:
    """How unexpected each letter is in an English word, in nats. "blicket" has no high value, and "bnormal" has."""
    table = _table()
    return [int(table[run]) * STEP_NATS for run in letter_runs(key)]


def one_slip_away(key: str) -> set[str]:
    """Every string that differs by one letter added, dropped or replaced, or by two that have changed places."""
    near: set[str] = set()
    for at in range(len(key) + 1):
        head, tail = key[:at], key[at:]
        near.add(head + tail[1:])
        near.add(head + tail[1:2] + tail[:1] + tail[2:])
        for letter in ALPHABET.strip():
            near.add(head + letter + tail)
            near.add(head + letter + tail[1:])
    return near - {key, ""}


@cache
def _table() -> NDArray[np.uint8]:
    with np.load(TABLE) as arrays:
        table: NDArray[np.uint8] = arrays["surprisals"]
    return table
