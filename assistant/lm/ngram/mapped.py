"""The store of counts in a file that is mapped, not read: a trie of sorted arrays, in safetensors' layout.

The vocabulary is in the order of its keys, and is level 1. Each later level k has `words{k}` and `counts{k}`,
sorted by parent and word. `starts{k}` says where each node of level k has its children, and `totals{k}` how often
it stood as a context, where that is not its count. The metadata has the format and, optionally, each array's CRC-32.

With the vocabulary a, b, c and the pairs "a b" (twice), "a c" and "c c":

    starts1  0 2 2 3   The children of a are nodes 0 and 1 of level 2. b has none, and c has node 2.
    words2   1 2 2     b, c, c
    counts2  2 1 1
"""

import json
import mmap
import zlib
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import save_file

from assistant.errors import UserError
from assistant.lm.ngram.counts import Followers
from assistant.storage.checksums import checksum
from assistant.storage.files import atomic_replacement
from assistant.text.words import fold

FORMAT = "1"
# The number of a word, or the index of a node, that is not there.
NOT_FOUND = -1
_ELEMENT_TYPES = {"U8": np.uint8, "U16": np.uint16, "U32": np.uint32, "U64": np.uint64}
# A safetensors file opens with the length of its header.
_LENGTH_BYTES = 8
_CACHED_KEYS = 30_000
_CACHED_PREFIXES = 4_000
_CACHED_CONTEXTS = 8_000
# Python adds up to this many counts itself, since a call to numpy has a fixed cost.
_MOST_COUNTS_FOR_PLAIN_SUM = 30


def write_counts(path: Path, forms: Sequence[str], arrays: Mapping[str, NDArray[Any]]) -> None:
    """`forms` is the vocabulary, sorted by folded form. Each array takes the smallest type that holds it."""
    encoded = [form.encode() for form in forms]
    vocabulary = {
        "letters": np.frombuffer(b"".join(encoded), np.uint8),
        "offsets": np.cumsum([0, *map(len, encoded)]),
    }
    narrowed = {
        name: array.astype(np.min_scalar_type(int(array.max(initial=0))), copy=False)
        for name, array in (vocabulary | dict(arrays)).items()
    }
    checksums = {name: str(zlib.crc32(np.ascontiguousarray(array).data)) for name, array in narrowed.items()}
    with atomic_replacement(path) as draft:
        try:
            save_file(narrowed, draft, metadata={"format": FORMAT, **checksums})
        except SafetensorError as error:
            _, _, cause = str(error).rpartition(": ")
            raise UserError(f"Cannot write {path}: {cause}.") from None


def _map_arrays(path: Path) -> dict[str, NDArray[Any]]:
    """Checks the file and maps its arrays. safetensors' own reader copies each, which a large model has no time for."""
    with path.open("rb") as file:
        data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    header_end = _LENGTH_BYTES + int.from_bytes(data[:_LENGTH_BYTES], "little")
    header = json.loads(data[_LENGTH_BYTES:header_end])
    metadata = header.pop("__metadata__")
    if metadata.pop("format") != FORMAT:
        raise ValueError("another format")
    for name, crc in metadata.items():
        start, end = header[name]["data_offsets"]
        if checksum(path, header_end + start, header_end + end) != int(crc):
            raise ValueError("damaged")
    arrays: dict[str, NDArray[Any]] = {}
    for name, entry in header.items():
        start, _ = entry["data_offsets"]
        (length,) = entry["shape"]
        arrays[name] = np.frombuffer(data, _ELEMENT_TYPES[entry["dtype"]], length, header_end + start)
    return arrays


class MappedCounts:
    """The `Counts` in a file that `write_counts` wrote. A word's number is its index in the vocabulary."""

    def __init__(self, path: Path) -> None:
        try:
            self._arrays = _map_arrays(path)
        except (ValueError, KeyError):
            raise UserError(f"{path} is damaged, or from another version. Build it again.") from None
        # Python indexes a memoryview several times faster than an array.
        self._views = {name: array.data for name, array in self._arrays.items()}
        self.order = len([name for name in self._arrays if name.startswith("counts")])
        word_counts = self._arrays["counts1"]
        self.size = len(word_counts)
        self.key_of = lru_cache(maxsize=_CACHED_KEYS)(self._key_of)
        self.number_of = lru_cache(maxsize=_CACHED_KEYS)(self._number_of)
        self.first_number_from = lru_cache(maxsize=_CACHED_PREFIXES)(self._first_number_from)
        self._followers_of = lru_cache(maxsize=_CACHED_CONTEXTS)(self._read_followers)
        all_words = np.arange(self.size, dtype=np.uint32)
        self._vocabulary = _MappedFollowers(self, all_words, word_counts, int(word_counts.sum()))

    def followers(self, history: Sequence[str]) -> list[Followers]:
        longest = min(len(history), self.order - 1)
        numbers = [self.number_of(key) for key in history[len(history) - longest :]]
        found: list[Followers] = [self._vocabulary]
        for length in range(1, longest + 1):
            node = self._find_node(numbers[-length:])
            if node == NOT_FOUND:
                break
            found.append(self._followers_of(length, node))
        return found

    def form(self, key: str) -> str:
        number = self.number_of(key)
        return key if number == NOT_FOUND else self._form_of(number)

    def _find_node(self, numbers: list[int]) -> int:
        """Walks down the trie, and returns the index of that n-gram in its level."""
        node = numbers[0]
        for level, number in enumerate(numbers[1:], 1):
            if node == NOT_FOUND:
                break
            starts = self._views[f"starts{level}"]
            node = _find_word(self._views[f"words{level + 1}"], number, starts[node], starts[node + 1])
        return node

    def _read_followers(self, level: int, node: int) -> "_MappedFollowers":
        start, end = self._views[f"starts{level}"][node : node + 2]
        words = self._arrays[f"words{level + 1}"][start:end]
        counts = self._arrays[f"counts{level + 1}"][start:end]
        totals = self._views.get(f"totals{level}", self._views[f"counts{level}"])
        return _MappedFollowers(self, words, counts, totals[node])

    def _form_of(self, number: int) -> str:
        start, end = self._views["offsets"][number : number + 2]
        return str(self._views["letters"][start:end], "utf-8")

    def _key_of(self, number: int) -> str:
        return fold(self._form_of(number))

    def _first_number_from(self, key: str) -> int:
        return bisect_left(range(self.size), key, key=self.key_of)

    def _number_of(self, key: str) -> int:
        number = self._first_number_from(key)
        return number if number < self.size and self.key_of(number) == key else NOT_FOUND


def _find_word(words: Sequence[int], number: int, start: int, end: int) -> int:
    index = bisect_left(words, number, start, end)
    return index if index < end and words[index] == number else NOT_FOUND


class _MappedFollowers:
    """The `Followers` of one node: its children's word numbers, in order, and their counts."""

    def __init__(self, store: MappedCounts, words: NDArray[Any], counts: NDArray[Any], total: int) -> None:
        self._store = store
        self._words = words.data
        self._counts = counts.data
        self.total = total
        self.kinds = len(words)
        self.kept = int(counts.sum()) if len(words) > _MOST_COUNTS_FOR_PLAIN_SUM else sum(self._counts)
        # The last call of `best`, which is often repeated.
        self._best_arguments: tuple[str, int] | None = None
        self._best_keys: list[str] = []

    def best(self, prefix: str, count: int) -> Sequence[str]:
        if self._best_arguments != (prefix, count):
            self._best_keys = self._find_best(prefix, count)
            self._best_arguments = prefix, count
        return self._best_keys

    def counts(self, keys: Sequence[str]) -> list[int]:
        # This is the scorer's inner loop, so `_find_word` is written out.
        words = self._words
        counts = []
        for number in map(self._store.number_of, keys):
            index = bisect_left(words, number)
            counts.append(self._counts[index] if index < self.kinds and words[index] == number else 0)
        return counts

    def _find_best(self, prefix: str, count: int) -> list[str]:
        start = 0
        end = self.kinds
        if prefix:
            start = bisect_left(self._words, self._store.first_number_from(prefix))
            end = bisect_left(self._words, self._store.first_number_from(prefix + "\uffff"))
        indexes: Sequence[int] = range(start, end)
        if len(indexes) > count:
            indexes = (start + np.argpartition(self._counts[start:end], -count)[-count:]).tolist()
        return [self._store.key_of(self._words[index]) for index in indexes]
