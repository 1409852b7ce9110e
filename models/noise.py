"""Puts errors into right text: keyboard slips and real misspellings. It owes nothing to the fitted costs."""

from collections import defaultdict
from collections.abc import Iterable
from random import Random

import regex

from assistant.text.words import in_case_of
from models.keyboard import NEIGHBOURS

# Errors for each letter. They give the four strengths a CER of about 0.065, 0.12, 0.21 and 0.26.
STRENGTHS = {"light": 0.066, "medium": 0.132, "heavy": 0.26, "extreme": 0.345}
# How often a word's first error is a real misspelling, where one is known.
REAL_MISSPELLING_SHARE = 0.5
_MOST_TRIES = 100
_LETTERS = regex.compile(r"[A-Za-z]+")


class Noise:
    """A source of random errors in words, for the benchmarks and the training recipes."""

    def __init__(self, misspellings: Iterable[tuple[str, str]], random: Random) -> None:
        """`misspellings` holds (wrong, right) pairs."""
        self._random = random
        self._misspellings = defaultdict(list)
        for wrong, right in misspellings:
            self._misspellings[right].append(wrong)

    def add(self, text: str, rate: float) -> str:
        """The text with at least one error, if it has a word of two letters. `rate` is in errors for each letter."""
        for _ in range(_MOST_TRIES):
            noisy = _LETTERS.sub(lambda match: self._with_errors(match[0], rate), text)
            if noisy != text:
                return noisy
        return text

    def _with_errors(self, word: str, rate: float) -> str:
        if len(word) == 1:
            return word
        errors = sum(1 for _ in word if self._random.random() < rate)
        noisy = word.lower()
        if errors and noisy in self._misspellings and self._random.random() < REAL_MISSPELLING_SHARE:
            noisy = self._random.choice(self._misspellings[noisy])
            errors -= 1
        for _ in range(errors):
            noisy = self._with_slip(noisy)
        return word if noisy == word.lower() else in_case_of(word, noisy)

    def _with_slip(self, word: str) -> str:
        """Makes one slip. A single letter cannot be swapped or dropped, so it is then replaced."""
        at = self._random.randrange(len(word))
        letter = word[at]
        neighbour = self._random.choice(NEIGHBOURS.get(letter, letter))
        match self._random.choice(["drop", "swap", "replace", "add", "double"]):
            case "swap" if len(word) > 1:
                at = min(at, len(word) - 2)
                return word[:at] + word[at + 1] + word[at] + word[at + 2 :]
            case "drop" if len(word) > 1:
                typed = ""
            case "add":
                typed = letter + neighbour
            case "double":
                typed = letter + letter
            case _:
                typed = neighbour
        return word[:at] + typed + word[at + 1 :]
