"""Pending words: those that have been seen, but in too few sentences to be learned.

Nothing here says which words stood together. A word of the lexicon ("listed") is counted under its own letters. Any
other may be a secret, and leaves only a short hash.
"""

import json
from collections.abc import Iterable, Sequence
from datetime import date

from assistant.personal.database import Database
from assistant.personal.hashing import Hasher

# Some 12,000 strings of eight small letters share each hash of this size, so a search cannot find a random password.
WORD_HASH_BYTES = 3
# A hash is dropped when its word has not come again for this long.
EXPIRY_DAYS = 30
# The count of a word that was found to be a misspelling.
_BARRED = -1


class PendingWords:
    """The tables that count the sentences of each pending word. Every `key` is a folded word."""

    def __init__(self, database: Database, hasher: Hasher) -> None:
        self._database = database
        self._hasher = hasher

    def add(self, key: str, is_listed: bool) -> int:
        """Counts one more sentence with the word, and returns how many that makes. A barred word stays at 0."""
        with self._database.writing() as connection:
            word_hash = self._word_hash(key)
            if self._hashed_count(word_hash) == _BARRED:
                return 0
            if is_listed:
                rows = connection.execute(
                    "INSERT INTO listed_words VALUES (?, 1) "
                    "ON CONFLICT DO UPDATE SET count = count + 1 RETURNING count",
                    [key],
                )
            else:
                rows = connection.execute(
                    "INSERT INTO hashed_words VALUES (?1, 1, ?2) "
                    "ON CONFLICT DO UPDATE SET count = count + 1, day = ?2 RETURNING count",
                    [word_hash, _today()],
                )
            (count,) = rows.fetchone()
            return int(count)

    def count_of(self, key: str) -> int:
        """How many sentences the word has stood in. It is 0 for one that is unseen, barred or already learned."""
        listed_count = self._database.read_value("SELECT count FROM listed_words WHERE key = ?", key, default=None)
        if listed_count is not None:
            return int(listed_count)
        return max(0, self._hashed_count(self._word_hash(key)))

    def listed_counts(self, keys: Sequence[str]) -> dict[str, int]:
        """The counts of those of the words that are pending and that the lexicon has."""
        query = "SELECT key, count FROM listed_words WHERE key IN (SELECT value FROM json_each(?))"
        return dict(self._database.read(query, json.dumps(keys)))

    def bar(self, key: str) -> None:
        """Marks the word as a misspelling, which is not counted until the mark expires."""
        with self._database.writing() as connection:
            self.forget(key)
            connection.execute("INSERT INTO hashed_words VALUES (?, ?, ?)", [self._word_hash(key), _BARRED, _today()])

    def forget(self, key: str) -> bool:
        """Erases the word's count. Returns whether anything was kept of it."""
        with self._database.writing() as connection:
            listed = connection.execute("DELETE FROM listed_words WHERE key = ?", [key]).rowcount
            hashed = connection.execute("DELETE FROM hashed_words WHERE hash = ?", [self._word_hash(key)]).rowcount
        return bool(listed or hashed)

    def listed(self) -> list[tuple[str, int]]:
        """The pending words that the lexicon has, with their counts."""
        return self._database.read("SELECT key, count FROM listed_words ORDER BY key")

    def restore(self, listed: Iterable[tuple[str, int]]) -> None:
        """Takes back what `listed` gave, but for words that have been learned since."""
        with self._database.writing() as connection:
            connection.executemany(
                "INSERT INTO listed_words VALUES (?, ?) ON CONFLICT DO UPDATE SET count = max(count, excluded.count)",
                listed,
            )
            connection.execute("DELETE FROM listed_words WHERE key IN (SELECT key FROM ngrams WHERE context = '')")

    def expire(self) -> None:
        """Drops the hashes that are too old. It reads first, so that it writes only where there is one."""
        last_day = _today() - EXPIRY_DAYS
        if self._database.read("SELECT 1 FROM hashed_words WHERE day <= ? LIMIT 1", last_day):
            with self._database.writing() as connection:
                connection.execute("DELETE FROM hashed_words WHERE day <= ?", [last_day])

    def clear(self) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM listed_words")
            connection.execute("DELETE FROM hashed_words")

    def _hashed_count(self, word_hash: int) -> int:
        return int(self._database.read_value("SELECT count FROM hashed_words WHERE hash = ?", word_hash, default=0))

    def _word_hash(self, key: str) -> int:
        return self._hasher.hash(key.encode(), WORD_HASH_BYTES)


def _today() -> int:
    return date.today().toordinal()
