"""GLEU (Napoles and others, 2016): n-gram precision, less the n-grams that a reference changes and we kept."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
import regex
from numpy.typing import NDArray

ORDER = 4
DRAWS = 500
_TOKEN = regex.compile(
    r"""
    [\p{L}\p{N}]+(?=n't) | n't | '\p{L}+   # A contraction is two tokens: "do" "n't", "she" "'s".
    | [\p{L}\p{N}-]+
    | \S
    """,
    regex.VERBOSE,
)
# The counts of a text are one row, so that numpy can add them up: the lengths of the corrected text and of the
# reference, and then for each length of n-gram how many were right, and how many there were.
_COUNTS_PER_ROW = 2 + 2 * ORDER


def gleu(texts: Sequence[tuple[str, Sequence[str], str]]) -> float:
    """For (typed, references, corrected): the mean over draws of one reference for each text."""
    random = np.random.default_rng(0)
    totals = np.zeros((DRAWS, _COUNTS_PER_ROW))
    for typed, references, corrected in texts:
        rows = np.array([_counts(typed, reference, corrected) for reference in references])
        totals += rows[random.integers(len(rows), size=DRAWS)]
    return float(np.mean([_score(row) for row in totals]))


def _counts(typed: str, reference: str, corrected: str) -> list[int]:
    typed_tokens = _TOKEN.findall(typed)
    reference_tokens = _TOKEN.findall(reference)
    corrected_tokens = _TOKEN.findall(corrected)
    row = [len(corrected_tokens), len(reference_tokens)]
    for length in range(1, ORDER + 1):
        wanted = _ngrams(reference_tokens, length)
        given = _ngrams(corrected_tokens, length)
        wrong = Counter({ngram: count for ngram, count in _ngrams(typed_tokens, length).items() if ngram not in wanted})
        right_count = (given & wanted).total() - (given & wrong).total()
        row += [max(0, right_count), given.total()]
    return row


def _ngrams(tokens: Sequence[str], length: int) -> Counter[tuple[str, ...]]:
    return Counter(tuple(tokens[at : at + length]) for at in range(len(tokens) - length + 1))


def _score(row: NDArray[np.float64]) -> float:
    """The geometric mean of the precisions, with BLEU's penalty for a text that is too short."""
    if not row.all():
        return 0.0
    (corrected_length, reference_length), *ngram_counts = row.reshape(-1, 2)
    log_precisions = np.log([right / total for right, total in ngram_counts])
    log_brevity_penalty = min(0, 1 - reference_length / corrected_length)
    return math.exp(log_brevity_penalty + log_precisions.mean())
