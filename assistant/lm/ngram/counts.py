"""The interface between the n-gram scorer and a store of counts. A key is a folded token."""

from collections.abc import Sequence
from typing import Protocol


class Followers(Protocol):
    """The tokens that came after one context, with their counts."""

    # How often the context stood.
    total: int
    # How much of that total is in the followers that were kept.
    kept: int
    # How many different followers were kept.
    kinds: int

    def best(self, prefix: str, count: int) -> Sequence[str]:
        """Returns the most frequent keys that start with `prefix`."""

    def counts(self, keys: Sequence[str]) -> list[int]:
        """Returns how often each key followed the context."""


class Counts(Protocol):
    """A store of n-gram counts."""

    # The tokens in its longest n-grams.
    order: int

    def followers(self, history: Sequence[str]) -> list[Followers]:
        """Returns the followers of no context, then of ever more of the history's end, as far as that has been seen."""

    def form(self, key: str) -> str:
        """Returns the key as it is usually written."""
