"""The comparison of a fine-tuned language model with its base, on held-out words."""

import json
from collections.abc import Sequence
from itertools import compress
from pathlib import Path
from random import Random
from typing import NamedTuple

from assistant.errors import UserError
from assistant.text.words import find_words, fold
from models.benchmarks.next_word import ALL_SOURCES, NextWordCase
from models.benchmarks.paired import COMPARISON_HEADER, compare
from models.benchmarks.product import default_model_set
from models.benchmarks.report import percent_true, print_table
from models.text_files import read_lines

TOP_WORDS = 3


class CorpusLine(NamedTuple):
    """A line of the corpus, with the name of its file."""

    source: str
    text: str


def cases_from(lines: Sequence[CorpusLine], random: Random) -> list[NextWordCase]:
    """One random word of each line, with the text before it."""
    cases = []
    for line in lines:
        after_space = [word for word in find_words(line.text) if line.text[: word.start].endswith(" ")]
        if after_space:
            word = random.choice(after_space)
            cases.append(NextWordCase(line.source, line.text[: word.start], word.text))
    return cases


def read_cases(path: Path) -> list[NextWordCase]:
    try:
        return [NextWordCase(row["source"], row["before"], row["word"]) for row in map(json.loads, read_lines(path))]
    except (ValueError, KeyError, TypeError):
        raise UserError(f'{path} must have an object with "source", "before" and "word" on each line.') from None


def print_comparison(base: str, tuned: str, cases: Sequence[NextWordCase]) -> None:
    """Prints both models' top-3 accuracy. They are exported, and asked as the product asks them."""
    base_hits = _hits(base, cases)
    tuned_hits = _hits(tuned, cases)
    sources = [case.source for case in cases]

    def row(label: str, is_chosen: list[bool]) -> tuple[object, ...]:
        before = list(compress(base_hits, is_chosen))
        after = list(compress(tuned_hits, is_chosen))
        comparison = compare(before, after, list(compress(sources, is_chosen)))
        return label, len(before), percent_true(before), percent_true(after), *comparison.cells()

    rows = [row(source, [each == source for each in sources]) for source in sorted(set(sources))]
    rows.append(row(ALL_SOURCES, [True] * len(cases)))
    print_table(("Top-3 accuracy %", "Cases", "Before", "After", *COMPARISON_HEADER), rows)


def _hits(model: str, cases: Sequence[NextWordCase]) -> list[bool]:
    predictor = default_model_set(model).predictor
    hits = []
    for case in cases:
        suggestions = predictor.predict(case.before, TOP_WORDS).suggestions
        hits.append(fold(case.word) in [fold(suggestion.text) for suggestion in suggestions])
    return hits
