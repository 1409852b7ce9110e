"""Remembers the words that the typist has seen and typed past."""

from collections.abc import Iterable

from assistant.text.words import begun_word


class PassedWords:
    def __init__(self) -> None:
        self._before = ""
        self._passed: set[str] = set()
        self._shown: set[str] = set()

    def at(self, before: str) -> frozenset[str]:
        """The folded words to leave out now that the text is `before`."""
        if len(before) == len(self._before) + 1 and before.startswith(self._before) and begun_word(before):
            self._passed |= self._shown
        else:
            self._passed = set()
        self._before, self._shown = before, set()
        return frozenset(self._passed)

    def shown(self, keys: Iterable[str]) -> None:
        self._shown = set(keys)
