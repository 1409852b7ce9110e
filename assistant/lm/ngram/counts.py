"""What the scorer asks of a store of counts. Keys are folded tokens."""

from collections.abc import Sequence
from typing import Protocol


class Followers(Protocol):
    """What came after one context."""

    # How often the context stood, and how much of that is in the `kinds` followers that were kept.
    total: int
    kept: int
    kinds: int

    def best(self, prefix: str, count: int) -> Sequence[str]:
        """The most frequent keys that start with `prefix`."""

    def counts(self, keys: Sequence[str]) -> list[int]: ...


class Counts(Protocol):
    order: int

    def followers(self, history: Sequence[str]) -> list[Followers]:
        """For no context, then for ever more of the history's end, as far as that has been seen."""

    def form(self, key: str) -> str:
        """The key as it is usually written."""
