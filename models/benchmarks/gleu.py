"""GLEU (Napoles and others, 2016): n-gram precision, less the n-grams that a reference changes and we kept."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
import regex

ORDER, DRAWS = 4, 500
_TOKEN = regex.compile(r"[\p{L}\p{N}]+(?=n't)|n't|'\p{L}+|[\p{L}\p{N}-]+|\S")


def _ngrams(tokens: Sequence[str], length: int) -> Counter[tuple[str, ...]]:
    return Counter(tuple(tokens[at : at + length]) for at in range(len(tokens) - length + 1))


def _statistics(source: list[str], reference: list[str], ours: list[str]) -> list[int]:
    row = [len(ours), len(reference)]
    for length in range(1, ORDER + 1):
        typed, wanted, given = (_ngrams(tokens, length) for tokens in (source, reference, ours))
        wrong = Counter({ngram: count for ngram, count in typed.items() if ngram not in wanted})
        row += [max(0, (given & wanted).total() - (given & wrong).total()), given.total()]
    return row


def gleu(texts: Sequence[tuple[str, Sequence[str], str]]) -> float:
    """For (typed, references, corrected): the mean over draws of one reference for each text."""
    random, totals = np.random.default_rng(0), np.zeros((DRAWS, 2 + 2 * ORDER))
    for typed, references, corrected in texts:
        rows = [_statistics(*map(_TOKEN.findall, (typed, meant, corrected))) for meant in references]
        totals += np.array(rows)[random.integers(len(rows), size=DRAWS)]
    scores = [
        math.exp(min(0, 1 - row[1] / row[0]) + np.log(row[2::2] / row[3::2]).mean()) if row.all() else 0.0
        for row in totals
    ]
    return float(np.mean(scores))
