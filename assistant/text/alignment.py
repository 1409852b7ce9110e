"""The alignment of a text with a rewrite of it, which splits the rewrite into edits of a word or two.

It works on chunks, which are runs of non-space. The chunks that both texts share are matched first. In each stretch
that is left, the chunks are then grouped so that the fewest letters change:

    thanks alot frend  ->  thanks a lot friend      gives "alot" -> "a lot", and "frend" -> "friend"
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import regex
from rapidfuzz.distance import OSA, LCSseq

from assistant.text.edit import Edit
from assistant.text.words import Word


class _Shape(NamedTuple):
    """How many chunks an edit takes out of the old text, and how many it puts in."""

    taken: int
    given: int


class _Grouping(NamedTuple):
    """The shapes of the edits that cover a stretch, in order, and what they cost in changed letters."""

    cost: float
    shapes: tuple[_Shape, ...]


_CHUNK = regex.compile(r"\S+")
# A longer stretch with no chunk in common is aligned a piece at a time.
_MOST_CHUNKS_AT_ONCE = 24
_SHAPES = (_Shape(1, 1), _Shape(1, 2), _Shape(2, 1), _Shape(2, 2), _Shape(1, 3), _Shape(1, 0), _Shape(0, 1))
# What each chunk of an edit but the first costs, in changed letters.
_EXTRA_CHUNK_COST = 0.4


def word_edits(old: str, new: str) -> list[Edit]:
    """The edits between the texts' chunks. Changes to the space around them are left out."""
    old_chunks = _chunks(old)
    new_chunks = _chunks(new)
    edits = []
    for old_places, new_places in _aligned_places(old_chunks, new_chunks):
        is_at_end = old_places.start == len(old_chunks)
        position = len(old) if is_at_end else old_chunks[old_places.start].start
        edit = Edit(position, _text_of(old_chunks[old_places], old), _text_of(new_chunks[new_places], new))
        if edit.old != edit.new:
            edits.append(edit)
    return edits


def _chunks(text: str) -> list[Word]:
    return [Word(match.start(), match[0]) for match in _CHUNK.finditer(text)]


def _text_of(chunks: Sequence[Word], text: str) -> str:
    """The chunks with the space between them, as `text` has it."""
    return text[chunks[0].start : chunks[-1].end] if chunks else ""


def _aligned_places(old_chunks: list[Word], new_chunks: list[Word]) -> Iterator[tuple[slice, slice]]:
    """For each edit, which of the old chunks it takes and which of the new ones it gives."""
    olds = [chunk.text for chunk in old_chunks]
    news = [chunk.text for chunk in new_chunks]
    for old_stretch, new_stretch in _differing_stretches(olds, news):
        old_at = old_stretch.start
        new_at = new_stretch.start
        while old_at < old_stretch.stop or new_at < new_stretch.stop:
            old_piece = olds[old_at : min(old_stretch.stop, old_at + _MOST_CHUNKS_AT_ONCE)]
            new_piece = news[new_at : min(new_stretch.stop, new_at + _MOST_CHUNKS_AT_ONCE)]
            for shape in _cheapest_shapes(old_piece, new_piece):
                yield slice(old_at, old_at + shape.taken), slice(new_at, new_at + shape.given)
                old_at += shape.taken
                new_at += shape.given


def _differing_stretches(olds: list[str], news: list[str]) -> Iterator[tuple[range, range]]:
    """The places in either list that lie between the blocks of their longest common subsequence."""
    numbers = {chunk: number for number, chunk in enumerate({*olds, *news})}
    opcodes = LCSseq.opcodes([numbers[chunk] for chunk in olds], [numbers[chunk] for chunk in news])
    old_done = 0
    new_done = 0
    for block in opcodes.as_matching_blocks():
        if block.a != old_done or block.b != new_done:
            yield range(old_done, block.a), range(new_done, block.b)
        old_done = block.a + block.size
        new_done = block.b + block.size


def _cheapest_shapes(olds: list[str], news: list[str]) -> tuple[_Shape, ...]:
    """The shapes of the edits that turn `olds` into `news` with the fewest changed letters."""

    @cache
    def cheapest_from(old_at: int, new_at: int) -> _Grouping:
        groupings = []
        for shape in _SHAPES:
            old_end = old_at + shape.taken
            new_end = new_at + shape.given
            if old_end > len(olds) or new_end > len(news):
                continue
            distance = OSA.distance("".join(olds[old_at:old_end]).lower(), "".join(news[new_at:new_end]).lower())
            if _is_one_edit(shape, distance):
                rest = cheapest_from(old_end, new_end)
                cost = rest.cost + distance + _EXTRA_CHUNK_COST * (shape.taken + shape.given - 1)
                groupings.append(_Grouping(cost, (shape, *rest.shapes)))
        return min(groupings, default=_Grouping(0.0, ()))

    return cheapest_from(0, 0).shapes


def _is_one_edit(shape: _Shape, letters_changed: int) -> bool:
    """Whether chunks belong in one edit. Several do only where it is mainly the spaces that change."""
    if shape.taken <= 1 and shape.given <= 1:
        return True
    if shape.taken == shape.given:
        return letters_changed == 0  # A space has moved: "oft he" -> "of the".
    return letters_changed <= 1  # A word is split or joined: "alot" -> "a lot".
