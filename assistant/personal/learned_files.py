"""The record of the files that `learn` has read, so that only the new part of a growing file counts."""

import os
from collections import Counter
from pathlib import Path

from assistant.personal.database import Database
from assistant.personal.hashing import Hasher

PATH_HASH_BYTES = 7
LETTERS_HASH_BYTES = 2


class LearnedFiles:
    """A table with a row for each file: a hash of its path, its length then, and a short hash of its letters."""

    def __init__(self, database: Database, hasher: Hasher) -> None:
        self._database = database
        self._hasher = hasher

    def learned_length(self, path: Path, text: str) -> int:
        """How much of a file's text has been learned before. That is none, unless it has only grown since."""
        rows = self._database.read("SELECT length, letters FROM learned_files WHERE hash = ?", self._path_hash(path))
        for length, letters_hash in rows:
            if letters_hash == self._letters_hash(text[:length]):
                return int(length)
        return 0

    def note_learned(self, path: Path, text: str) -> None:
        """Records that all of the file's text has been learned."""
        with self._database.writing() as connection:
            row = [self._path_hash(path), len(text), self._letters_hash(text)]
            connection.execute("REPLACE INTO learned_files VALUES (?, ?, ?)", row)

    def clear(self) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM learned_files")

    def _path_hash(self, path: Path) -> int:
        return self._hasher.hash(os.fsencode(path.resolve()), PATH_HASH_BYTES)

    def _letters_hash(self, text: str) -> int:
        """A hash of how often each character stands. One of the text itself would confirm a guess at its order."""
        character_counts = sorted(Counter(text).items())
        return self._hasher.hash(ascii(character_counts).encode(), LETTERS_HASH_BYTES)
