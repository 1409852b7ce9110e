"""The measures of correction."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from statistics import fmean
from typing import NamedTuple

import regex
from rapidfuzz.distance import Levenshtein

from assistant.text.words import fold

# A system under test: it takes a typed text, and gives it back corrected.
Correct = Callable[[str], str]

_WORD_OR_NUMBER = regex.compile(r"[\p{L}\p{N}]+(?:'[\p{L}\p{N}]+)*")


class WordChange(NamedTuple):
    """A change of the words from `start` to `end`, which count words and not characters."""

    start: int
    end: int
    new_words: tuple[str, ...]


@dataclass(frozen=True)
class TextScores:
    """Means over texts, each against its closest reference. Case and punctuation count in all but the last."""

    character_error_rate: float
    word_error_rate: float
    exact_match: float
    # The share of texts in which a word that was right got changed.
    overcorrection: float


def scored_words(text: str) -> list[str]:
    """The words and numbers, without case and punctuation. An apostrophe inside a word is part of its spelling."""
    return _WORD_OR_NUMBER.findall(fold(text))


def word_changes(old: str, new: str) -> set[WordChange]:
    """How the texts' words differ. Where several are replaced by as many, each is a change of its own."""
    old_words = scored_words(old)
    new_words = scored_words(new)
    changes: set[WordChange] = set()
    matcher = SequenceMatcher(None, old_words, new_words, autojunk=False)
    for tag, start, end, new_start, new_end in matcher.get_opcodes():
        replacement = tuple(new_words[new_start:new_end])
        if tag == "replace" and len(replacement) == end - start:
            changes.update(WordChange(at, at + 1, (word,)) for at, word in enumerate(replacement, start))
        elif tag != "equal":
            changes.add(WordChange(start, end, replacement))
    return changes


def recall_and_precision(texts: Iterable[tuple[str, str, str]]) -> tuple[float, float]:
    """For (typed, meant, corrected): the share of needed changes that were made, and of those made that were needed."""
    needed_count = 0
    made_count = 0
    right_count = 0
    for typed, meant, corrected in texts:
        needed = word_changes(typed, meant)
        made = word_changes(typed, corrected)
        needed_count += len(needed)
        made_count += len(made)
        right_count += len(needed & made)
    return right_count / max(needed_count, 1), right_count / max(made_count, 1)


def overcorrects(typed: str, meant: str, corrected: str) -> bool:
    """Whether a word that was right got changed."""
    return not _changed_places(typed, corrected) <= _changed_places(typed, meant)


def _changed_places(old: str, new: str) -> set[int]:
    return {at for change in word_changes(old, new) for at in range(change.start, change.end)}


def text_scores(texts: Sequence[tuple[str, Sequence[str], str]]) -> TextScores:
    """The scores of (typed, references, corrected)."""
    character_error_rates = []
    word_error_rates = []
    matches = []
    overcorrections = []
    for typed, references, corrected in texts:
        character_error_rate, meant = min((_error_rate(corrected, meant), meant) for meant in references)
        character_error_rates.append(character_error_rate)
        word_error_rates.append(_error_rate(corrected.split(), meant.split()))
        matches.append(corrected == meant)
        overcorrections.append(overcorrects(typed, meant, corrected))
    return TextScores(fmean(character_error_rates), fmean(word_error_rates), fmean(matches), fmean(overcorrections))


def _error_rate(corrected: Sequence[str], meant: Sequence[str]) -> float:
    return Levenshtein.distance(corrected, meant) / len(meant)
