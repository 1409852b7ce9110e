"""Whether one variant beats another on the same cases."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

DRAWS = 10_000


@dataclass(frozen=True)
class Comparison:
    # The second's rate less the first's, with its 95% interval.
    difference: float
    low: float
    high: float
    p: float

    @property
    def wins(self) -> bool:
        """Only then does a costlier variant become the default."""
        return self.low > 0 and self.p < 0.05


def compare(first: Sequence[bool], second: Sequence[bool], sources: Sequence[str]) -> Comparison:
    """A paired bootstrap that draws within each source, and an exact McNemar test."""
    gains = np.array(second, int) - np.array(first, int)
    random, totals = np.random.default_rng(0), np.zeros(DRAWS)
    for source in sorted(set(sources)):
        stratum = gains[np.array(sources) == source]
        # Drawing cases with replacement is drawing how many of each of the three outcomes come up.
        drawn = random.multinomial(len(stratum), np.bincount(stratum + 1, minlength=3) / len(stratum), DRAWS)
        totals += drawn[:, 2] - drawn[:, 0]
    low, high = np.percentile(totals / len(gains), [2.5, 97.5])
    won, lost = int(np.sum(gains > 0)), int(np.sum(gains < 0))
    tail = sum(math.comb(won + lost, k) for k in range(min(won, lost) + 1)) / 2 ** (won + lost)
    return Comparison(float(gains.mean()), float(low), float(high), min(1.0, 2 * tail))
