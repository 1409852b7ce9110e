"""Counts a corpus into a mapped file. The corpus stays on disk, and is counted a slice of contexts at a time."""

import itertools
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from assistant.errors import UserError
from assistant.lm.ngram.mapped import write_counts
from assistant.lm.ngram.tokens import BOUNDARY, OTHER, tokenise
from assistant.text.words import fold

MOST_TOKENS = 100_000_000
# Spellings first met after this many count as unknown words.
MOST_SPELLINGS = 1_000_000
# Tokens in memory at one time.
CHUNK = 2_000_000
# Words, and n-grams of three or more, that stand fewer times than this are dropped. Pairs are all kept.
LEAST_COUNT = 2
# A longer n-gram is redundant if it tells this few nats in all beyond what its shorter form does.
LEAST_INFORMATION = 0.5

Array = NDArray[Any]


def build_counts(pieces: Iterable[str], path: Path, order: int) -> int:
    """Each piece of text ends at a line's end. Returns the number of n-grams kept."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".building-") as name:
        corpus = _Corpus(Path(name))
        forms, counts = corpus.read(pieces)
        arrays = {"counts1": counts}
        chances = counts / counts.sum()
        for level in range(2, order + 1):
            keys, counts, chances = corpus.count(level, counts, chances)
            parents = np.arange(len(arrays[f"counts{level - 1}"]) + 1) * len(forms)
            arrays[f"starts{level - 1}"] = np.searchsorted(keys, parents).astype(np.uint32)
            arrays[f"words{level}"], arrays[f"counts{level}"] = (keys % len(forms)).astype(np.uint32), counts
            if level < order:
                corpus.advance(level, keys)
        write_counts(path, forms, arrays)
    return sum(len(array) for name, array in arrays.items() if name.startswith("counts"))


class _Corpus:
    """Two files with an entry for each place in the text: its token, and the n-gram that ends there or -1."""

    def __init__(self, folder: Path) -> None:
        self._tokens, self._nodes = folder / "tokens", folder / "nodes"
        self._length = self._vocabulary_size = 0

    def read(self, pieces: Iterable[str]) -> tuple[list[str], Array]:
        spellings = {BOUNDARY: 0, OTHER: 1}
        with self._tokens.open("wb") as file:
            for piece in pieces:
                tokens = tokenise(f"{BOUNDARY}{piece}\n")[self._length > 0 :]
                if len(spellings) < MOST_SPELLINGS:
                    numbers = [spellings.setdefault(token, len(spellings)) for token in tokens]
                else:
                    numbers = [spellings.get(token, 1) for token in tokens]
                file.write(np.array(numbers, np.int32).tobytes())
                self._length += len(numbers)
                if self._length > MOST_TOKENS:
                    raise UserError(f"The corpus is over the limit of {MOST_TOKENS // 10**6} million words.")
        seen = np.zeros(len(spellings), np.int64)
        for start in self._starts():
            seen += np.bincount(self._slice(self._tokens, start), minlength=len(spellings))

        forms = _vocabulary(dict(zip(spellings, seen.tolist(), strict=True)))
        numbering = {fold(form): number for number, form in enumerate(forms)}
        renumbered = np.array([numbering.get(fold(spelling), numbering[OTHER]) for spelling in spellings], np.int32)
        with self._tokens.open("rb+") as tokens_file, self._nodes.open("wb") as nodes_file:
            for start in self._starts():
                chunk = renumbered[self._slice(self._tokens, start)].tobytes()
                tokens_file.write(chunk)
                nodes_file.write(chunk)
        self._vocabulary_size = len(forms)
        return forms, np.bincount(renumbered, seen, len(forms)).astype(np.uint32)

    def count(self, level: int, parent_counts: Array, parent_chances: Array) -> tuple[Array, Array, Array]:
        """The n-grams worth keeping as sorted keys, with their counts and their probabilities in context."""
        cumulative = np.cumsum(parent_counts, dtype=np.int64)
        inner = np.searchsorted(cumulative, np.arange(CHUNK, parent_counts.sum(dtype=np.int64), CHUNK))
        cuts = sorted({0, *inner.tolist(), len(cumulative)})
        parts = [(np.empty(0, np.int64), np.empty(0, np.uint32), np.empty(0, np.float32))]
        for low, high in itertools.pairwise(cuts):
            found = [self._ngrams(start, low, high)[1:] for start in self._starts()]
            keys, first, counts = np.unique(
                np.concatenate([k for k, _ in found]), return_index=True, return_counts=True
            )
            chances = counts / parent_counts[keys // self._vocabulary_size]
            shorter = np.concatenate([s for _, s in found])[first]
            telling = (shorter < 0) | (counts * np.abs(np.log(chances / parent_chances[shorter])) >= LEAST_INFORMATION)
            keep = (counts >= LEAST_COUNT) & telling | (level == 2)
            parts.append((keys[keep], counts[keep].astype(np.uint32), chances[keep].astype(np.float32)))
        keys, counts, chances = (np.concatenate(column) for column in zip(*parts, strict=True))
        return keys, counts, chances

    def advance(self, level: int, kept: Array) -> None:
        """Notes at each place the kept n-gram, one token longer, that ends there."""
        following = self._nodes.with_name(f"nodes{level}")
        with following.open("wb") as file:
            file.write(np.int32(-1).tobytes())
            for start in self._starts():
                places, keys, _ = self._ngrams(start, 0, np.iinfo(np.int32).max)
                distinct, inverse = np.unique(keys, return_inverse=True)
                at = np.searchsorted(kept, distinct)
                found = np.append(kept[at[at < len(kept)]], np.full(np.sum(at == len(kept)), -1)) == distinct
                nodes = np.full(len(places), -1, np.int32)
                nodes[places] = np.where(found, at, -1)[inverse]
                file.write(nodes.tobytes())
        following.replace(self._nodes)

    def _ngrams(self, start: int, low: int, high: int) -> tuple[Array, Array, Array]:
        """Where one chunk has a context between `low` and `high`, the n-grams' keys, and their shorter forms."""
        tokens, shorter = self._slice(self._tokens, start + 1), self._slice(self._nodes, start + 1)
        parents = self._slice(self._nodes, start)[: len(tokens)]
        places = (parents >= low) & (parents < high)
        return places, parents[places].astype(np.int64) * self._vocabulary_size + tokens[places], shorter[places]

    def _starts(self) -> Iterator[int]:
        return iter(range(0, self._length, CHUNK))

    @staticmethod
    def _slice(path: Path, start: int) -> Array:
        return np.fromfile(path, np.int32, CHUNK, offset=4 * start)


def _vocabulary(seen: dict[str, int]) -> list[str]:
    """One form for each key that is common enough, in the keys' order."""
    variants = defaultdict(list)
    for spelling in seen:
        variants[fold(spelling)].append(spelling)
    if variants.keys() <= {BOUNDARY, OTHER}:
        raise UserError("The corpus has no words.")
    return [
        # Any word has a capital at the start of a sentence, so small letters win on less.
        max(spellings, key=lambda spelling: seen[spelling] * (20 if spelling.islower() else 1)).replace("’", "'")
        for key, spellings in sorted(variants.items())
        if sum(map(seen.__getitem__, spellings)) >= LEAST_COUNT or key in (BOUNDARY, OTHER)
    ]
