"""The test of whether one variant beats another on the same cases."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

DRAWS = 10_000
SIGNIFICANCE_LEVEL = 0.05
INTERVAL_PERCENTILES = (2.5, 97.5)
COMPARISON_HEADER = ("Difference, points", "95% CI", "McNemar p")
SHARES_HEADER = ("Difference, points", "95% CI", "Permutation p")
# What the second variant can gain on one case.
_GAINS = (-1, 0, 1)


class Score(NamedTuple):
    """What a variant has gained on one case, such as the keys saved in a text, and the size of that case."""

    gained: int
    size: int


@dataclass(frozen=True)
class Comparison:
    """The second variant's accuracy less the first's, with its 95% confidence interval and its p-value."""

    difference: float
    low: float
    high: float
    p: float

    @property
    def wins(self) -> bool:
        """Whether the second is significantly better. Only then does a costlier variant become the default."""
        return self.low > 0 and self.p < SIGNIFICANCE_LEVEL

    def cells(self) -> tuple[str, str, str]:
        """Its part of a table's row, under `COMPARISON_HEADER` or `SHARES_HEADER`."""
        return f"{100 * self.difference:+.1f}", f"{100 * self.low:+.1f} to {100 * self.high:+.1f}", f"{self.p:.3f}"


def compare(first: Sequence[bool], second: Sequence[bool], sources: Sequence[str]) -> Comparison:
    """Compares two variants' hits by a paired bootstrap that draws within each source, and an exact McNemar test."""
    gains = np.array(second, int) - np.array(first, int)
    random = np.random.default_rng(0)
    drawn_gains = np.zeros(DRAWS)
    for source in sorted(set(sources)):
        stratum = gains[np.array(sources) == source]
        shares = [np.count_nonzero(stratum == gain) / len(stratum) for gain in _GAINS]
        # Drawing cases with replacement is drawing how many of each of the three outcomes come up.
        losses, _ties, wins = random.multinomial(len(stratum), shares, DRAWS).T
        drawn_gains += wins - losses
    low, high = np.percentile(drawn_gains / len(gains), INTERVAL_PERCENTILES)
    p = _mcnemar_p(wins=int(np.count_nonzero(gains > 0)), losses=int(np.count_nonzero(gains < 0)))
    return Comparison(float(gains.mean()), float(low), float(high), p)


def share_of(scores: Sequence[Score]) -> float:
    return sum(score.gained for score in scores) / sum(score.size for score in scores)


def compare_shares(first: Sequence[Score], second: Sequence[Score]) -> Comparison:
    """Compares two variants' shares by a paired bootstrap of the cases, and by swapping their scores at random."""
    gains = np.array([other.gained - one.gained for one, other in zip(first, second, strict=True)])
    sizes = np.array([score.size for score in first])
    random = np.random.default_rng(0)
    drawn = random.integers(len(gains), size=(DRAWS, len(gains)))
    low, high = np.percentile(gains[drawn].sum(axis=1) / sizes[drawn].sum(axis=1), INTERVAL_PERCENTILES)
    swapped_gains = random.choice((-1, 1), size=drawn.shape) @ gains
    p = np.mean(abs(swapped_gains) >= abs(gains.sum()))
    return Comparison(float(gains.sum() / sizes.sum()), float(low), float(high), float(p))


def _mcnemar_p(wins: int, losses: int) -> float:
    """The probability of so uneven a split, either way, if a win and a loss were equally likely."""
    tosses = wins + losses
    one_tail: float = sum(math.comb(tosses, heads) for heads in range(min(wins, losses) + 1)) / 2**tosses
    return min(1.0, 2 * one_tail)
