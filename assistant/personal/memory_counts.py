"""Counts that never reach the disk."""

from collections.abc import Hashable


class MemoryCounts:
    """A counter of bounded size, which keeps things by their hash and lets the stalest go once it is full.

    New counts go into a young table. When that is full it becomes the old one, and what was only in the old is gone.
    Python salts its hashes anew in each process.
    """

    def __init__(self, table_size: int) -> None:
        self._table_size = table_size
        self._young: dict[int, int] = {}
        self._old: dict[int, int] = {}

    def __contains__(self, thing: Hashable) -> bool:
        return hash(thing) in self._young or hash(thing) in self._old

    def count_of(self, thing: Hashable) -> int:
        return self._young.get(hash(thing)) or self._old.get(hash(thing), 0)

    def add(self, thing: Hashable) -> int:
        """Counts the thing once more, and returns its new count."""
        count = self.pop(thing) + 1
        if len(self._young) >= self._table_size:
            self._old = self._young
            self._young = {}
        self._young[hash(thing)] = count
        return count

    def pop(self, thing: Hashable) -> int:
        """Removes the thing, and returns the count that it had."""
        return self._young.pop(hash(thing), 0) or self._old.pop(hash(thing), 0)

    def clear(self) -> None:
        self._young = {}
        self._old = {}
