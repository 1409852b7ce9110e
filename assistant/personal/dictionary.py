"""The personal dictionary: words that the user has declared right."""

import json
from collections.abc import Collection, Sequence

from assistant.errors import UserError
from assistant.personal.database import NO_LIMIT, Database
from assistant.text.words import LONGEST_WORD, WORD, fold

# The most words that one prefix brings to the predictor.
MOST_COMPLETIONS = 8
# How much of a text that is no word is shown in the message about it.
_QUOTED_CHARACTERS = 60


def is_one_word(text: str) -> bool:
    """Whether the text is fit for the dictionary."""
    return len(text) <= LONGEST_WORD and bool(WORD.fullmatch(text))


class Dictionary:
    """The table of the words that the user has added, each under its folded form."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def among(self, keys: Collection[str]) -> dict[str, str]:
        """Those of the folded words that it has, each as the user wrote it."""
        query = "SELECT key, word FROM dictionary WHERE key IN (SELECT value FROM json_each(?))"
        return dict(self._database.read(query, json.dumps(list(keys))))

    def words(self, part: str = "", most: int = NO_LIMIT) -> list[str]:
        """The words that hold the folded `part`, in alphabetical order."""
        query = "SELECT word FROM dictionary WHERE instr(key, ?) ORDER BY key LIMIT ?"
        return [word for (word,) in self._database.read(query, part, most)]

    def add(self, words: Sequence[str]) -> None:
        """Adds all the words, or none if one of them is no word."""
        for word in words:
            if not is_one_word(word):
                start = word[:_QUOTED_CHARACTERS]
                raise UserError(f"{start!r} is not a word: one has up to {LONGEST_WORD} letters and apostrophes.")
        with self._database.writing() as connection:
            connection.executemany("REPLACE INTO dictionary VALUES (?, ?)", [(fold(word), word) for word in words])

    def starting(self, prefix: str) -> list[str]:
        """The first few words that start with the folded prefix."""
        query = "SELECT word FROM dictionary WHERE key >= ?1 AND key < ?1 || char(65535) LIMIT ?2"
        return [word for (word,) in self._database.read(query, prefix, MOST_COMPLETIONS)]

    def clear(self) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM dictionary")

    def remove(self, key: str) -> bool:
        """Removes the folded word. Returns whether it was there."""
        with self._database.writing() as connection:
            return bool(connection.execute("DELETE FROM dictionary WHERE key = ?", [key]).rowcount)
