"""The personal dictionary: words that the user has declared right."""

import json
from collections.abc import Collection, Sequence

from assistant.errors import UserError
from assistant.personal.database import Database
from assistant.text.words import LONGEST_WORD, WORD, fold


def is_one_word(text: str) -> bool:
    return len(text) <= LONGEST_WORD and bool(WORD.fullmatch(text))


class Dictionary:
    def __init__(self, database: Database) -> None:
        self._database = database

    def among(self, keys: Collection[str]) -> dict[str, str]:
        """Those of the folded words that it has, each as the user wrote it."""
        query = "SELECT key, word FROM dictionary WHERE key IN (SELECT value FROM json_each(?))"
        return dict(self._database.read(query, json.dumps(list(keys))))

    def words(self, part: str = "", most: int = -1) -> list[str]:
        query = "SELECT word FROM dictionary WHERE instr(key, ?) ORDER BY key LIMIT ?"
        return [word for (word,) in self._database.read(query, part, most)]

    def add(self, words: Sequence[str]) -> None:
        for word in words:
            if not is_one_word(word):
                raise UserError(f"{word[:60]!r} is not a word: one has up to {LONGEST_WORD} letters and apostrophes.")
        with self._database.writing() as connection:
            connection.executemany("REPLACE INTO dictionary VALUES (?, ?)", [(fold(word), word) for word in words])

    def starting(self, prefix: str) -> list[str]:
        query = "SELECT word FROM dictionary WHERE key >= ?1 AND key < ?1 || char(65535) LIMIT 8"
        return [word for (word,) in self._database.read(query, prefix)]

    def clear(self) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM dictionary")

    def remove(self, key: str) -> bool:
        """Returns whether the folded word was there."""
        with self._database.writing() as connection:
            return bool(connection.execute("DELETE FROM dictionary WHERE key = ?", [key]).rowcount)
