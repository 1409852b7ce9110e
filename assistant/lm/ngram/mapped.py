"""Counts in a file that is mapped, not read: a trie of sorted arrays, in safetensors' layout.

The vocabulary is in the order of its keys, and is level 1. Each later level k has `words{k}` and `counts{k}`,
sorted by parent and word. `starts{k}` says where each node of level k has its children, and `totals{k}` how often
it stood as a context, where that is not its count. The metadata has the format and, optionally, each array's CRC-32.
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
from assistant.lm.ngram.tokens import BOUNDARY
from assistant.storage.checksums import checksum
from assistant.storage.files import replacing
from assistant.text.words import fold

FORMAT = "1"
_TYPES = {"U8": np.uint8, "U16": np.uint16, "U32": np.uint32, "U64": np.uint64}


def write_counts(path: Path, forms: Sequence[str], arrays: Mapping[str, NDArray[Any]]) -> None:
    """`forms` is the vocabulary, sorted by folded form. Each array takes the smallest type that holds it."""
    encoded = [form.encode() for form in forms]
    vocabulary = {
        "letters": np.frombuffer(b"".join(encoded), np.uint8),
        "offsets": np.cumsum([0, *map(len, encoded)]),
    }
    small = {
        name: array.astype(np.min_scalar_type(int(array.max(initial=0))), copy=False)
        for name, array in (vocabulary | dict(arrays)).items()
    }
    checksums = {name: str(zlib.crc32(np.ascontiguousarray(array).data)) for name, array in small.items()}
    with replacing(path) as draft:
        try:
            save_file(small, draft, metadata={"format": FORMAT, **checksums})
        except SafetensorError as error:
            raise UserError(f"Cannot write {path}: {str(error).rpartition(': ')[2]}.") from None


def _map_arrays(path: Path) -> dict[str, NDArray[Any]]:
    """safetensors' own reader copies each array, which a large model has no time for."""
    with path.open("rb") as file:
        data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    start = 8 + int.from_bytes(data[:8], "little")
    header = json.loads(data[8:start])
    metadata = header.pop("__metadata__")
    if metadata.pop("format") != FORMAT:
        raise ValueError("another format")
    for name, crc in metadata.items():
        first, last = header[name]["data_offsets"]
        if checksum(path, start + first, start + last) != int(crc):
            raise ValueError("damaged")
    return {
        name: np.frombuffer(data, _TYPES[entry["dtype"]], entry["shape"][0], start + entry["data_offsets"][0])
        for name, entry in header.items()
    }


class MappedCounts:
    def __init__(self, path: Path) -> None:
        try:
            self._arrays = _map_arrays(path)
        except (ValueError, KeyError):
            raise UserError(f"{path} is damaged, or from another version. Build it again.") from None
        # Python indexes a memoryview several times faster than an array.
        self._views = {name: array.data for name, array in self._arrays.items()}
        self.order = sum(name.startswith("counts") for name in self._arrays)
        self.size = len(self._arrays["counts1"])
        self.key = lru_cache(maxsize=30_000)(self._key)
        self.number = lru_cache(maxsize=30_000)(self._number)
        self.first_at = lru_cache(maxsize=4_000)(self._first_at)
        self._node = lru_cache(maxsize=8_000)(self._new_node)
        counts = self._arrays["counts1"]
        self._root = _Node(self, np.arange(self.size, dtype=np.uint32), counts, int(counts.sum()))

    def followers(self, history: Sequence[str]) -> list[Followers]:
        numbers = list(
            map(self.number, history[len(history) - self.order + 1 :] if len(history) >= self.order else history)
        )
        found: list[Followers] = [self._root]
        for length in range(1, len(numbers) + 1):
            node = numbers[-length]
            for level, number in enumerate(numbers[len(numbers) - length + 1 :], 1):
                if node >= 0:
                    starts = self._views[f"starts{level}"]
                    node = _find(self._views[f"words{level + 1}"], number, starts[node], starts[node + 1])
            if node < 0:
                break
            found.append(self._node(length, node))
        return found

    def form(self, key: str) -> str:
        return self._form(self.number(key)) if self.number(key) >= 0 else key

    def _new_node(self, level: int, node: int) -> "_Node":
        start, end = self._views[f"starts{level}"][node : node + 2]
        words, counts = (self._arrays[f"{name}{level + 1}"][start:end] for name in ("words", "counts"))
        totals = self._views.get(f"totals{level}", self._views[f"counts{level}"])
        return _Node(self, words, counts, totals[node])

    def _form(self, number: int) -> str:
        start, end = self._views["offsets"][number : number + 2]
        return str(self._views["letters"][start:end], "utf-8")

    def _key(self, number: int) -> str:
        return fold(self._form(number))

    def _first_at(self, key: str) -> int:
        return bisect_left(range(self.size), key, key=self.key)

    def _number(self, key: str) -> int:
        """-1 for a key that is not in the vocabulary."""
        number = self._first_at(key)
        return number if number < self.size and self.key(number) == key else -1


def _find(words: Sequence[int], number: int, start: int, end: int) -> int:
    at = bisect_left(words, number, start, end)
    return at if at < end and words[at] == number else -1


class _Node:
    def __init__(self, store: MappedCounts, words: NDArray[Any], counts: NDArray[Any], total: int) -> None:
        self._store, self._words, self._counts = store, words.data, counts.data
        self.total, self.kinds = total, len(words)
        self.kept = int(counts.sum()) if len(words) > 30 else sum(self._counts)
        self._last: tuple[str, int, list[str]] = (BOUNDARY, 0, [])

    def best(self, prefix: str, count: int) -> Sequence[str]:
        if self._last[:2] != (prefix, count):
            start, end = 0, self.kinds
            if prefix:
                start, end = (
                    bisect_left(self._words, self._store.first_at(key)) for key in (prefix, prefix + "\uffff")
                )
            places: Sequence[int] = range(start, end)
            if end - start > count:
                places = (start + np.argpartition(self._counts[start:end], -count)[-count:]).tolist()
            self._last = prefix, count, [self._store.key(self._words[at]) for at in places]
        return self._last[2]

    def counts(self, keys: Sequence[str]) -> list[int]:
        words, counts, kinds = self._words, self._counts, self.kinds
        return [
            counts[at] if (at := bisect_left(words, number)) < kinds and words[at] == number else 0
            for number in map(self._store.number, keys)
        ]
