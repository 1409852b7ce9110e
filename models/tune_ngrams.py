"""Searches for the interpolation weights of assistant.lm.ngram.model: python -m models.tune_ngrams FILE…

Every twentieth block of lines is held out. Each weight in turn takes the value that gives the held-out text the
least perplexity, until none changes.
"""

import argparse
import math
import tempfile
from pathlib import Path

from assistant.lm.ngram.builder import build_counts
from assistant.lm.ngram.mapped import MappedCounts
from assistant.lm.ngram.model import Interpolation, NgramModel
from models.benchmarks.data import lines

# Neighbouring lines of a sorted corpus are near twins, so lines are held out in blocks.
BLOCK = 200
HELD_OUT_LINES = 1500
DISCOUNTS = (0.0, 0.25, 0.5, 0.7, 0.85, 0.95)
STRENGTHS = (0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0)


def tune(counts: MappedCounts, text: str) -> tuple[Interpolation, float]:
    def perplexity(values: list[float]) -> float:
        result = NgramModel(counts, Interpolation(values[::2], values[1::2])).measure(text)
        return math.exp(-result.log_probability / result.tokens)

    best, previous = [0.7, 4.0] * (counts.order - 1), None
    while best != previous:
        previous = best
        for at in range(len(best)):
            grid = STRENGTHS if at % 2 else DISCOUNTS
            best = min(([*best[:at], value, *best[at + 1 :]] for value in grid), key=perplexity)
    return Interpolation(tuple(best[::2]), tuple(best[1::2])), perplexity(best)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    every = [line for path in parser.parse_args().files for line in lines(path)]
    training, held_out = ([line for at, line in enumerate(every) if (at // BLOCK % 20 == 0) == out] for out in (0, 1))
    with tempfile.TemporaryDirectory() as folder:
        build_counts(["\n".join(training)], Path(folder, "counts"), order=5)
        sample = held_out[:: max(1, len(held_out) // HELD_OUT_LINES)]
        print(*tune(MappedCounts(Path(folder, "counts")), "\n".join(sample)), sep="\nHeld-out perplexity: ")


if __name__ == "__main__":
    main()
