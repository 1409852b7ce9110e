"""The measures of correction."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

import regex
from rapidfuzz.distance import Levenshtein

from assistant.text.words import fold

_WORD = regex.compile(r"[\p{L}\p{N}]+(?:'[\p{L}\p{N}]+)*")

WordEdit = tuple[int, int, tuple[str, ...]]


def words(text: str) -> list[str]:
    """Without case and punctuation. An apostrophe inside a word is part of its spelling."""
    return _WORD.findall(fold(text))


def word_edits(old: str, new: str) -> set[WordEdit]:
    """Each edit is a range of the old words, with what takes their place."""
    olds, news = words(old), words(new)
    edits: set[WordEdit] = set()
    for tag, start, end, new_start, new_end in SequenceMatcher(None, olds, news, autojunk=False).get_opcodes():
        if tag == "replace" and end - start == new_end - new_start:
            edits |= {(start + at, start + at + 1, (word,)) for at, word in enumerate(news[new_start:new_end])}
        elif tag != "equal":
            edits.add((start, end, tuple(news[new_start:new_end])))
    return edits


def fixed_and_precision(texts: Iterable[tuple[str, str, str]]) -> tuple[float, float]:
    """For (typed, meant, corrected): the share of needed edits made, and of edits made that were needed."""
    needed = made = right = 0
    for typed, meant, corrected in texts:
        wanted, done = word_edits(typed, meant), word_edits(typed, corrected)
        needed, made, right = needed + len(wanted), made + len(done), right + len(wanted & done)
    return right / max(needed, 1), right / max(made, 1)


def overcorrects(typed: str, meant: str, corrected: str) -> bool:
    """Whether a word that was right got changed."""
    wrong = {at for start, end, _ in word_edits(typed, meant) for at in range(start, end)}
    return any(not wrong.issuperset(range(start, end)) for start, end, _ in word_edits(typed, corrected))


@dataclass(frozen=True)
class TextScores:
    cer: float
    wer: float
    exact: float
    overcorrection: float


def text_scores(texts: Sequence[tuple[str, Sequence[str], str]]) -> TextScores:
    """For (typed, references, corrected): the means over texts, each against its closest reference.

    Case and punctuation count in CER, WER and exact.
    """
    rows = []
    for typed, references, corrected in texts:
        cer, meant = min((Levenshtein.distance(corrected, meant) / len(meant), meant) for meant in references)
        wer = Levenshtein.distance(corrected.split(), meant.split()) / len(meant.split())
        rows.append((cer, wer, corrected == meant, overcorrects(typed, meant, corrected)))
    return TextScores(*(sum(column) / len(rows) for column in zip(*rows, strict=True)))
