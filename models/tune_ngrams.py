"""Searches for the interpolation weights of assistant.lm.ngram.model: python -m models.tune_ngrams FILE…

Every twentieth block of lines is held out. Each weight in turn takes the value that gives the held-out text the
least perplexity, until none changes.
"""

import argparse
import math
import tempfile
from collections.abc import Sequence
from pathlib import Path

from assistant.lm.ngram.builder import build_counts
from assistant.lm.ngram.mapped import MappedCounts
from assistant.lm.ngram.model import Interpolation, NgramModel
from models.text_files import read_lines

ORDER = 5
# Neighbouring lines of a sorted corpus are near twins, so lines are held out in blocks.
BLOCK_LINES = 200
HELD_OUT_BLOCK_EVERY = 20
# About this many of the held-out lines are scored.
SCORED_LINES = 1500
# The values that are tried, and those that the search starts from.
DISCOUNTS = (0.0, 0.25, 0.5, 0.7, 0.85, 0.95)
STRENGTHS = (0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0)
FIRST_DISCOUNT = 0.7
FIRST_STRENGTH = 4.0


def tune(counts: MappedCounts, text: str) -> tuple[Interpolation, float]:
    """The best weights for the text, and its perplexity under them."""

    def perplexity(weights: Interpolation) -> float:
        result = NgramModel(counts, weights).measure(text)
        return math.exp(-result.log_probability / result.tokens)

    depths = counts.order - 1
    best = Interpolation((FIRST_DISCOUNT,) * depths, (FIRST_STRENGTH,) * depths)
    previous = None
    while best != previous:
        previous = best
        for depth in range(depths):
            trials = [Interpolation(_with(best.discounts, depth, value), best.strengths) for value in DISCOUNTS]
            best = min(trials, key=perplexity)
            trials = [Interpolation(best.discounts, _with(best.strengths, depth, value)) for value in STRENGTHS]
            best = min(trials, key=perplexity)
    return best, perplexity(best)


def _with(values: Sequence[float], index: int, value: float) -> tuple[float, ...]:
    return (*values[:index], value, *values[index + 1 :])


def _training_and_held_out(lines: Sequence[str]) -> tuple[list[str], list[str]]:
    training = []
    held_out = []
    for number, line in enumerate(lines):
        if number // BLOCK_LINES % HELD_OUT_BLOCK_EVERY == 0:
            held_out.append(line)
        else:
            training.append(line)
    return training, held_out


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    lines = [line for path in parser.parse_args().files for line in read_lines(path)]
    training, held_out = _training_and_held_out(lines)
    scored = held_out[:: max(1, len(held_out) // SCORED_LINES)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "counts")
        build_counts(["\n".join(training)], path, order=ORDER)
        weights, perplexity = tune(MappedCounts(path), "\n".join(scored))
    print(weights)
    print(f"Held-out perplexity: {perplexity}")


if __name__ == "__main__":
    main()
