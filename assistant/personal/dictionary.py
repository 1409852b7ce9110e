"""The personal dictionary: the terms that the user has declared right, such as "Okafor", "C++" or "sua sponte"."""

import json
from collections.abc import Collection, Sequence

from assistant.errors import UserError, quoted
from assistant.personal.database import NO_LIMIT, Database
from assistant.personal.schema import IS_MORE_THAN_LETTERS
from assistant.text.normal_form import normal_form
from assistant.text.terms import MOST_TERM_CHARACTERS, MOST_TERM_WORDS
from assistant.text.words import fold

# The most terms that one prefix brings to the predictor.
MOST_COMPLETIONS = 8


def as_term(text: str) -> str:
    """The text as the dictionary keeps it: in normal form, and with one space between any two words."""
    return " ".join(normal_form(text).split())


def is_term(text: str) -> bool:
    """Whether the text is fit for the dictionary."""
    term = as_term(text)
    is_short = len(term) <= MOST_TERM_CHARACTERS and len(term.split()) <= MOST_TERM_WORDS
    is_one_line = "\t" not in text and len(text.splitlines()) == 1
    return is_short and is_one_line and term.isprintable() and any(map(str.isalnum, term))


class Dictionary:
    """The table of the terms that the user has added, each under its folded form."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def among(self, keys: Collection[str]) -> dict[str, str]:
        """Those of the folded terms that it has, each as the user wrote it."""
        query = "SELECT key, word FROM dictionary WHERE key IN (SELECT value FROM json_each(?))"
        return dict(self._database.read(query, json.dumps(list(keys))))

    def words(self, part: str = "", most: int = NO_LIMIT) -> list[str]:
        """The terms that hold the folded `part`, in alphabetical order."""
        query = "SELECT word FROM dictionary WHERE instr(key, ?) ORDER BY key LIMIT ?"
        return [word for (word,) in self._database.read(query, part, most)]

    def add(self, texts: Sequence[str]) -> None:
        """Adds all the terms, or none if one of them is no term."""
        for text in texts:
            if not is_term(text):
                raise UserError(
                    f"{quoted(text)} is not a term. One has a letter or a digit, and up to "
                    f"{MOST_TERM_WORDS} words and {MOST_TERM_CHARACTERS} characters on one line. "
                    "Make a longer text a snippet."
                )
        rows = [(fold(term), term) for term in map(as_term, texts)]
        with self._database.writing() as connection:
            connection.executemany("REPLACE INTO dictionary VALUES (?, ?)", rows)

    def starting(self, prefix: str) -> list[str]:
        """The first few terms that start with the folded prefix."""
        return self.terms_starting([prefix], MOST_COMPLETIONS).get(prefix, [])

    def terms_starting(self, prefixes: Collection[str], most: int) -> dict[str, list[str]]:
        """For each folded prefix that some terms start with, the first `most` of them."""
        return self._database.read_by_prefix("dictionary", "key", "word", prefixes, most)

    def resembling(self, key: str) -> list[str]:
        """The terms of more than plain letters that may be one slip from the folded text.

        A slip changes the length by one at most, and leaves the first two characters or the last two as they are.
        """
        similar = f"SELECT word FROM dictionary WHERE {IS_MORE_THAN_LETTERS} AND length(key) IN (?1 - 1, ?1, ?1 + 1)"
        query = f"{similar} AND substr(key, 1, 2) = ?2 UNION {similar} AND substr(key, -2) = ?3"
        return [word for (word,) in self._database.read(query, len(key), key[:2], key[-2:])]

    def has_more_than_words(self) -> bool:
        """Whether any term is more than a run of plain letters."""
        query = f"SELECT 1 FROM dictionary INDEXED BY terms_by_start WHERE {IS_MORE_THAN_LETTERS} LIMIT 1"
        return bool(self._database.read(query))

    def clear(self) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM dictionary")

    def remove(self, key: str) -> bool:
        """Removes the folded term. Returns whether it was there."""
        with self._database.writing() as connection:
            return bool(connection.execute("DELETE FROM dictionary WHERE key = ?", [key]).rowcount)
