"""What the disk holds of words that are not learned yet. Nothing here says which words stood together.

A word of the lexicon is counted under its own letters. Any other may be a secret, and leaves only a short hash.
"""

import hashlib
import os
from collections import Counter
from collections.abc import Iterable
from datetime import date
from pathlib import Path

from assistant.personal.database import Database

# Some 12,000 strings of eight small letters share each hash of this size, so a search cannot find a random password.
WORD_HASH_BYTES = 3
PATH_HASH_BYTES = 7
LETTERS_HASH_BYTES = 2
# A hash is dropped when its word has not come again for this long.
EXPIRY_DAYS = 30
# The count of a word that was found to be a misspelling.
_BARRED = -1


class Sightings:
    """Keys are folded words."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def count(self, key: str, is_listed: bool) -> int:
        """Counts one more sentence with the word, and returns how many that makes. A barred word stays at 0."""
        with self._database.writing() as connection:
            digest = self._word_hash(key)
            if self._hashed_count(digest) == _BARRED:
                return 0
            if is_listed:
                query = "INSERT INTO listed_words VALUES (?, 1) ON CONFLICT DO UPDATE SET count = count + 1"
                rows = connection.execute(f"{query} RETURNING count", [key])
            else:
                query = "INSERT INTO hashed_words VALUES (?1, 1, ?2) ON CONFLICT DO UPDATE SET count = count + 1"
                rows = connection.execute(f"{query}, day = ?2 RETURNING count", [digest, _today()])
            return int(rows.fetchone()[0])

    def count_of(self, key: str) -> int:
        listed = self._database.read("SELECT count FROM listed_words WHERE key = ?", key)
        return int(listed[0][0]) if listed else max(0, self._hashed_count(self._word_hash(key)))

    def bar(self, key: str) -> None:
        """The word is a misspelling, and does not count."""
        with self._database.writing() as connection:
            self.forget(key)
            connection.execute("INSERT INTO hashed_words VALUES (?, ?, ?)", [self._word_hash(key), _BARRED, _today()])

    def forget(self, key: str) -> bool:
        """Returns whether anything was kept of the word."""
        with self._database.writing() as connection:
            listed = connection.execute("DELETE FROM listed_words WHERE key = ?", [key]).rowcount
            hashed = connection.execute("DELETE FROM hashed_words WHERE hash = ?", [self._word_hash(key)]).rowcount
        return bool(listed or hashed)

    def listed(self) -> list[tuple[str, int]]:
        """The lexicon's words, with their counts."""
        return self._database.read("SELECT key, count FROM listed_words ORDER BY key")

    def restore(self, listed: Iterable[tuple[str, int]]) -> None:
        """Takes back what `listed` gave, but for words that have been learned since."""
        with self._database.writing() as connection:
            query = (
                "INSERT INTO listed_words VALUES (?, ?) ON CONFLICT DO UPDATE SET count = max(count, excluded.count)"
            )
            connection.executemany(query, listed)
            connection.execute("DELETE FROM listed_words WHERE key IN (SELECT key FROM ngrams WHERE context = '')")

    def expire(self) -> None:
        last_day = _today() - EXPIRY_DAYS
        if self._database.read("SELECT 1 FROM hashed_words WHERE day <= ? LIMIT 1", last_day):
            with self._database.writing() as connection:
                connection.execute("DELETE FROM hashed_words WHERE day <= ?", [last_day])

    def learned_length(self, path: Path, text: str) -> int:
        """How much of a file's text has been learned before. That is none, unless it has only grown since."""
        rows = self._database.read("SELECT length, letters FROM learned_files WHERE hash = ?", self._path_hash(path))
        return next((length for length, letters in rows if letters == self._letters_hash(text[:length])), 0)

    def note_learned(self, path: Path, text: str) -> None:
        with self._database.writing() as connection:
            row = [self._path_hash(path), len(text), self._letters_hash(text)]
            connection.execute("REPLACE INTO learned_files VALUES (?, ?, ?)", row)

    def clear(self) -> None:
        with self._database.writing() as connection:
            for table in ("listed_words", "hashed_words", "learned_files"):
                connection.execute(f"DELETE FROM {table}")
            connection.execute("UPDATE hash_key SET secret = randomblob(16)")

    def hash_key(self) -> bytes:
        """With no file there is none, and nothing to find by it."""
        rows = self._database.read("SELECT secret FROM hash_key")
        return bytes(rows[0][0]) if rows else b""

    def _hashed_count(self, digest: int) -> int:
        rows = self._database.read("SELECT count FROM hashed_words WHERE hash = ?", digest)
        return int(rows[0][0]) if rows else 0

    def _word_hash(self, key: str) -> int:
        return self._hash(key.encode(), WORD_HASH_BYTES)

    def _path_hash(self, path: Path) -> int:
        return self._hash(os.fsencode(path.resolve()), PATH_HASH_BYTES)

    def _letters_hash(self, text: str) -> int:
        """Of how often each character stands. A hash of the text itself would confirm a guess at its order."""
        return self._hash(ascii(sorted(Counter(text).items())).encode(), LETTERS_HASH_BYTES)

    def _hash(self, data: bytes, size: int) -> int:
        return int.from_bytes(hashlib.blake2b(data, digest_size=size, key=self.hash_key()).digest())


def _today() -> int:
    return date.today().toordinal()
