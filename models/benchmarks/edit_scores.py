"""Precision, recall and F0.5 of a system's edits, by tokens. These are not M2 or ERRANT scores."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import regex
from rapidfuzz.distance import Levenshtein

from models.benchmarks.paired import DRAWS, INTERVAL_PERCENTILES, Comparison

_WORD_OR_MARK = regex.compile(r"\w+(?:['’]\w+)*|[^\w\s]")
# F0.5 weighs precision twice as much as recall.
_BETA_SQUARED = 0.25


class EditCounts(NamedTuple):
    """The edits that a system has made, those that were needed, and those that are both."""

    made: int
    needed: int
    right: int

    @property
    def precision(self) -> float:
        return self.right / max(self.made, 1)

    @property
    def recall(self) -> float:
        return self.right / max(self.needed, 1)

    @property
    def f_half(self) -> float:
        return (1 + _BETA_SQUARED) * self.right / max(self.made + _BETA_SQUARED * self.needed, 1)


def token_edits(old: str, new: str) -> set[tuple[str, int, str]]:
    """The operations on single words and marks, each with its place in `old` and the token that it puts in."""
    new_tokens = _WORD_OR_MARK.findall(new)
    operations = Levenshtein.editops(_WORD_OR_MARK.findall(old), new_tokens)
    return {(each.tag, each.src_pos, "" if each.tag == "delete" else new_tokens[each.dest_pos]) for each in operations}


def count_edits(typed: str, references: Sequence[str], corrected: str) -> EditCounts:
    """Counts against the reference that shares most edits with the system, and of those the one with fewest."""
    made = token_edits(typed, corrected)
    needed = max((token_edits(typed, each) for each in references), key=lambda edits: (len(edits & made), -len(edits)))
    return EditCounts(len(made), len(needed), len(made & needed))


def total(counts: Iterable[EditCounts]) -> EditCounts:
    return EditCounts(*map(sum, zip(*counts, strict=True)))


def compare_f_half(first: Sequence[EditCounts], second: Sequence[EditCounts]) -> Comparison:
    """Compares two systems' F0.5 by a paired bootstrap of the sentences, and by swapping their counts at random."""

    def f_half(counts: np.ndarray) -> np.ndarray:
        made, needed, right = counts.T
        return np.asarray((1 + _BETA_SQUARED) * right / (made + _BETA_SQUARED * needed))

    one = np.array(first)
    other = np.array(second)
    difference = total(second).f_half - total(first).f_half
    random = np.random.default_rng(0)
    times_drawn = random.multinomial(len(one), np.full(len(one), 1 / len(one)), DRAWS)
    low, high = np.percentile(f_half(times_drawn @ other) - f_half(times_drawn @ one), INTERVAL_PERCENTILES)
    moved = random.integers(2, size=times_drawn.shape) @ (other - one)
    swapped_differences = f_half(other.sum(axis=0) - moved) - f_half(one.sum(axis=0) + moved)
    return Comparison(difference, float(low), float(high), float(np.mean(abs(swapped_differences) >= abs(difference))))
