"""Splits a rewrite of a text into edits of a word or two."""

from collections.abc import Iterator, Sequence
from functools import cache

import regex
from rapidfuzz.distance import OSA, LCSseq

from assistant.text.edit import Edit
from assistant.text.words import Word

_CHUNK = regex.compile(r"\S+")
# A longer stretch with no word in common is aligned a piece at a time.
_MOST_CHUNKS = 24
_SHAPES = ((1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (1, 0), (0, 1))


def word_edits(old: str, new: str) -> list[Edit]:
    """The edits between the texts' runs of non-space. Changes to the space around them are left out."""
    olds, news = ([Word(match.start(), match[0]) for match in _CHUNK.finditer(text)] for text in (old, new))
    edits = []
    for (start, end), (new_start, new_end) in _differing_stretches([w.text for w in olds], [w.text for w in news]):
        at, new_at = start, new_start
        while at < end or new_at < new_end:
            here, there = (
                olds[at : min(end, at + _MOST_CHUNKS)],
                news[new_at : min(new_end, new_at + _MOST_CHUNKS)],
            )
            for taken, given in _shapes(tuple(w.text for w in here), tuple(w.text for w in there)):
                position = olds[at].start if at < len(olds) else len(old)
                edits.append(
                    Edit(position, _span(old, olds[at : at + taken]), _span(new, news[new_at : new_at + given]))
                )
                at, new_at = at + taken, new_at + given
    return [edit for edit in edits if edit.old != edit.new]


def _span(text: str, words: Sequence[Word]) -> str:
    return text[words[0].start : words[-1].end] if words else ""


def _differing_stretches(olds: list[str], news: list[str]) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    numbers = {word: number for number, word in enumerate({*olds, *news})}
    opcodes = LCSseq.opcodes([numbers[word] for word in olds], [numbers[word] for word in news])
    done = new_done = 0
    for block in opcodes.as_matching_blocks():
        if (block.a, block.b) != (done, new_done):
            yield (done, block.a), (new_done, block.b)
        done, new_done = block.a + block.size, block.b + block.size


def _shapes(olds: tuple[str, ...], news: tuple[str, ...]) -> tuple[tuple[int, int], ...]:
    """How many chunks each edit takes and gives, so that the fewest letters change."""

    @cache
    def best(at: int, new_at: int) -> tuple[float, tuple[tuple[int, int], ...]]:
        options = []
        for taken, given in _SHAPES:
            if at + taken <= len(olds) and new_at + given <= len(news):
                old, new = (
                    "".join(olds[at : at + taken]).lower(),
                    "".join(news[new_at : new_at + given]).lower(),
                )
                distance = OSA.distance(old, new)
                if taken + given <= 2 or distance <= (taken != given):
                    cost, rest = best(at + taken, new_at + given)
                    options.append((cost + distance + 0.4 * (taken + given - 1), ((taken, given), *rest)))
        return min(options, default=(0.0, ()))

    return best(0, 0)[1]
