"""The last few results of some work, which may have been done ahead of the key that needs it."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(Generic[T]):
    """Unlike `lru_cache`, it can say whether a result is at hand."""

    def __init__(self, work: Callable[..., T], size: int) -> None:
        self._work, self._size = work, size
        self._results: OrderedDict[tuple[Hashable, ...], T] = OrderedDict()

    def has(self, *arguments: Hashable) -> bool:
        return arguments in self._results

    def __call__(self, *arguments: Hashable) -> T:
        if arguments not in self._results:
            self._results[arguments] = self._work(*arguments)
            if len(self._results) > self._size:
                self._results.popitem(last=False)
        self._results.move_to_end(arguments)
        return self._results[arguments]

    def clear(self) -> None:
        self._results.clear()
