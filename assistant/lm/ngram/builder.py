"""The builder that counts a corpus into a mapped file.

The corpus stays on disk, and is counted a level of the trie and a range of contexts at a time. So memory follows the
model's size, and not the corpus's.

An n-gram's code is one integer: its parent's index in the level above, times the vocabulary's size, plus its last
word's number. With 100 words, "a b c" is 742 if "a b" is node 7 of level 2 and "c" is word 42. Sorted codes are in
the order that the file needs, so counting a level comes down to `np.unique`.
"""

import itertools
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.errors import UserError
from assistant.lm.ngram.mapped import NOT_FOUND, write_counts
from assistant.lm.ngram.tokens import BOUNDARY, OTHER, tokenise
from assistant.text.words import fold

MOST_CORPUS_TOKENS = 100_000_000
# Spellings first met after this many count as unknown words.
MOST_SPELLINGS = 1_000_000
# Tokens in memory at one time.
CHUNK_TOKENS = 2_000_000
# Words, and n-grams of three or more, that stand fewer times than this are dropped. Pairs are all kept.
LEAST_COUNT = 2
# A longer n-gram is redundant if it tells less than this in all beyond what its shorter form does.
LEAST_INFORMATION_NATS = 0.5
# Any word has a capital at the start of a sentence, so a use in small letters counts this many times for its form.
SMALL_LETTERS_WEIGHT = 20

Array = NDArray[Any]
# The type of the entries in the corpus's two files.
_ENTRY = np.dtype(np.int32)


class _Level(NamedTuple):
    """The n-grams of one length that are kept, in the order of their codes."""

    codes: Array
    counts: Array
    # Of each one's last word, in its context.
    probabilities: Array


class _Occurrences(NamedTuple):
    """The n-grams that stand in one chunk of the corpus."""

    # For each place in the chunk, whether one of them goes on from there.
    places: Array
    codes: Array
    # The node of each one without its first word, or NOT_FOUND.
    shorter_nodes: Array


def build_counts(pieces: Iterable[str], path: Path, order: int) -> int:
    """Each piece of text ends at a line's end. Returns the number of n-grams kept."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".building-") as folder:
        corpus = _Corpus(Path(folder))
        forms, word_counts = corpus.read(pieces)
        arrays = {"counts1": word_counts}
        level = _Level(np.arange(len(forms)), word_counts, word_counts / word_counts.sum())
        for length in range(2, order + 1):
            first_child_codes = np.arange(len(level.counts) + 1) * len(forms)
            level = corpus.count_children(level, keep_all=length == 2)
            arrays[f"starts{length - 1}"] = np.searchsorted(level.codes, first_child_codes).astype(np.uint32)
            arrays[f"words{length}"] = (level.codes % len(forms)).astype(np.uint32)
            arrays[f"counts{length}"] = level.counts
            if length < order:
                corpus.descend_to(level)
        write_counts(path, forms, arrays)
    return sum(len(array) for name, array in arrays.items() if name.startswith("counts"))


class _Corpus:
    """The corpus as two files with an entry for each place in the text.

    One has the word there. The other has the node of the current level whose n-gram ends there, or NOT_FOUND.
    """

    def __init__(self, folder: Path) -> None:
        self._words_path = folder / "words"
        self._nodes_path = folder / "nodes"
        self._length = 0
        self._vocabulary_size = 0

    def read(self, pieces: Iterable[str]) -> tuple[list[str], Array]:
        """Fills both files for level 1. Returns the vocabulary, and each word's count."""
        spellings = self._write_spellings(pieces)
        spelling_counts = np.zeros(len(spellings), np.int64)
        for start in self._chunk_starts():
            spelling_counts += np.bincount(_read_chunk(self._words_path, start), minlength=len(spellings))
        forms = _choose_vocabulary(dict(zip(spellings, spelling_counts.tolist(), strict=True)))
        self._vocabulary_size = len(forms)

        numbers = {fold(form): number for number, form in enumerate(forms)}
        word_of_spelling = np.array([numbers.get(fold(spelling), numbers[OTHER]) for spelling in spellings], _ENTRY)
        with self._words_path.open("rb+") as words_file, self._nodes_path.open("wb") as nodes_file:
            for start in self._chunk_starts():
                chunk = word_of_spelling[_read_chunk(self._words_path, start)].tobytes()
                words_file.write(chunk)
                nodes_file.write(chunk)
        return forms, np.bincount(word_of_spelling, spelling_counts, len(forms)).astype(np.uint32)

    def count_children(self, parents: _Level, keep_all: bool) -> _Level:
        """Counts the level below the current one, for about a chunk's worth of contexts at a time."""
        cumulative = np.cumsum(parents.counts, dtype=np.int64)
        total = parents.counts.sum(dtype=np.int64)
        inner_cuts = np.searchsorted(cumulative, np.arange(CHUNK_TOKENS, total, CHUNK_TOKENS))
        cuts = sorted({0, *inner_cuts.tolist(), len(cumulative)})
        ranges = [_Level(np.empty(0, np.int64), np.empty(0, np.uint32), np.empty(0, np.float32))]
        for first, end in itertools.pairwise(cuts):
            ranges.append(self._count_range(parents, first, end, keep_all))
        return _Level(*(np.concatenate(column) for column in zip(*ranges, strict=True)))

    def descend_to(self, level: _Level) -> None:
        """Makes that level the current one: notes at each place which of its n-grams ends there."""
        new_path = self._nodes_path.with_name("next-nodes")
        with new_path.open("wb") as file:
            file.write(np.array([NOT_FOUND], _ENTRY).tobytes())  # None ends at the first word.
            for start in self._chunk_starts():
                occurrences = self._occurrences(start, 0, np.iinfo(_ENTRY).max)
                nodes = np.full(len(occurrences.places), NOT_FOUND, _ENTRY)
                nodes[occurrences.places] = _find_codes(level.codes, occurrences.codes)
                file.write(nodes.tobytes())
        new_path.replace(self._nodes_path)

    def _write_spellings(self, pieces: Iterable[str]) -> list[str]:
        """Writes the text as numbers of spellings, since the vocabulary is not known yet. Returns the spellings."""
        numbers = {BOUNDARY: 0, OTHER: 1}
        with self._words_path.open("wb") as file:
            for piece in pieces:
                tokens = tokenise(f"{BOUNDARY}{piece}\n")
                if self._length:
                    del tokens[0]  # The piece before has ended in that boundary.
                if len(numbers) < MOST_SPELLINGS:
                    entries = [numbers.setdefault(token, len(numbers)) for token in tokens]
                else:
                    entries = [numbers.get(token, numbers[OTHER]) for token in tokens]
                file.write(np.array(entries, _ENTRY).tobytes())
                self._length += len(entries)
                if self._length > MOST_CORPUS_TOKENS:
                    raise UserError(f"The corpus is over the limit of {MOST_CORPUS_TOKENS // 10**6} million words.")
        return list(numbers)

    def _count_range(self, parents: _Level, first_parent: int, end_parent: int, keep_all: bool) -> _Level:
        code_chunks = []
        shorter_chunks = []
        for start in self._chunk_starts():
            occurrences = self._occurrences(start, first_parent, end_parent)
            code_chunks.append(occurrences.codes)
            shorter_chunks.append(occurrences.shorter_nodes)
        codes, first_uses, counts = np.unique(np.concatenate(code_chunks), return_index=True, return_counts=True)
        probabilities = counts / parents.counts[codes // self._vocabulary_size]
        if keep_all:
            return _Level(codes, counts.astype(np.uint32), probabilities.astype(np.float32))

        shorter_nodes = np.concatenate(shorter_chunks)[first_uses]
        information = counts * np.abs(np.log(probabilities / parents.probabilities[shorter_nodes]))
        is_informative = (shorter_nodes == NOT_FOUND) | (information >= LEAST_INFORMATION_NATS)
        kept = (counts >= LEAST_COUNT) & is_informative
        return _Level(codes[kept], counts[kept].astype(np.uint32), probabilities[kept].astype(np.float32))

    def _occurrences(self, start: int, first_parent: int, end_parent: int) -> _Occurrences:
        """The n-grams of the next level in the chunk at `start` whose parents are in that range."""
        next_words = _read_chunk(self._words_path, start + 1)
        next_nodes = _read_chunk(self._nodes_path, start + 1)
        parents = _read_chunk(self._nodes_path, start)[: len(next_words)]
        places = (parents >= first_parent) & (parents < end_parent)
        codes = parents[places].astype(np.int64) * self._vocabulary_size + next_words[places]
        return _Occurrences(places, codes, next_nodes[places])

    def _chunk_starts(self) -> range:
        return range(0, self._length, CHUNK_TOKENS)


def _read_chunk(path: Path, start: int) -> Array:
    return np.fromfile(path, _ENTRY, CHUNK_TOKENS, offset=start * _ENTRY.itemsize)


def _find_codes(sorted_codes: Array, wanted: Array) -> Array:
    """The index of each wanted code, or NOT_FOUND. Each distinct one is looked up once."""
    distinct, inverse = np.unique(wanted, return_inverse=True)
    indexes = np.searchsorted(sorted_codes, distinct)
    inside = np.flatnonzero(indexes < len(sorted_codes))
    is_found = np.zeros(len(distinct), np.bool_)
    is_found[inside] = sorted_codes[indexes[inside]] == distinct[inside]
    return np.where(is_found, indexes, NOT_FOUND)[inverse]


def _choose_vocabulary(spelling_counts: dict[str, int]) -> list[str]:
    """The usual form of each key that is common enough, in the keys' order."""
    spellings_by_key = defaultdict(list)
    for spelling in spelling_counts:
        spellings_by_key[fold(spelling)].append(spelling)
    if spellings_by_key.keys() <= {BOUNDARY, OTHER}:
        raise UserError("The corpus has no words.")

    def weighted_count(spelling: str) -> int:
        return spelling_counts[spelling] * (SMALL_LETTERS_WEIGHT if spelling.islower() else 1)

    forms = []
    for key, spellings in sorted(spellings_by_key.items()):
        count = sum(spelling_counts[spelling] for spelling in spellings)
        if count >= LEAST_COUNT or key in (BOUNDARY, OTHER):
            forms.append(max(spellings, key=weighted_count).replace("’", "'"))
    return forms
