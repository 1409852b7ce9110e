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
MISSPELT = 0.5
_LETTERS = regex.compile(r"[A-Za-z]+")


class Noise:
    def __init__(self, misspellings: Iterable[tuple[str, str]], random: Random) -> None:
        """`misspellings` holds (wrong, right) pairs."""
        self._random = random
        self._wrong = defaultdict(list)
        for wrong, right in misspellings:
            self._wrong[right].append(wrong)

    def add(self, text: str, rate: float) -> str:
        """The text with at least one error, if it has a word of two letters."""
        for _ in range(100):
            if (noisy := _LETTERS.sub(lambda match: self._word(match[0], rate), text)) != text:
                break
        return noisy

    def _word(self, word: str, rate: float) -> str:
        errors = sum(self._random.random() < rate for _ in word) if len(word) > 1 else 0
        noisy = word.lower()
        if errors and noisy in self._wrong and self._random.random() < MISSPELT:
            noisy, errors = self._random.choice(self._wrong[noisy]), errors - 1
        for _ in range(errors):
            noisy = self._slip(noisy)
        return word if noisy == word.lower() else in_case_of(word, noisy)

    def _slip(self, word: str) -> str:
        at = self._random.randrange(len(word))
        key, near = word[at], self._random.choice(NEIGHBOURS.get(word[at], word[at]))
        kind = self._random.choice(["drop", "swap", "replace", "add", "double"])
        if kind == "swap" and len(word) > 1:
            at = min(at, len(word) - 2)
            return word[:at] + word[at + 1] + word[at] + word[at + 2 :]
        typed = {"add": key + near, "double": key + key, "drop": "" if len(word) > 1 else near}.get(kind, near)
        return word[:at] + typed + word[at + 1 :]
