"""The record of the files and mails that `learn` has read, so that no part of one counts twice."""

from collections import Counter

from assistant.personal.database import Database
from assistant.personal.hashing import Hasher

SOURCE_HASH_BYTES = 7
LETTERS_HASH_BYTES = 2


class Bookmark:
    """How far one text has been learned."""

    def __init__(self, source: bytes, text: str, position: int) -> None:
        self.source = source
        self.position = position
        self.letter_counts = Counter(text[:position])
        self._text = text

    def move_to(self, position: int) -> None:
        self.letter_counts.update(self._text[self.position : position])
        self.position = max(self.position, position)


class LearnedFiles:
    """A row for each text: a hash of its source's name, its length then, and a short hash of its letters."""

    def __init__(self, database: Database, hasher: Hasher) -> None:
        self._database = database
        self._hasher = hasher

    def bookmark(self, source: bytes, text: str) -> Bookmark:
        """How much of the text has been learned before. That is none, unless it has only grown since."""
        rows = self._database.read(
            "SELECT length, letters FROM learned_files WHERE hash = ?", self._source_hash(source)
        )
        for length, letters_hash in rows:
            bookmark = Bookmark(source, text, length)
            if letters_hash == self._letters_hash(bookmark):
                return bookmark
        return Bookmark(source, text, 0)

    def save(self, bookmark: Bookmark) -> None:
        with self._database.writing() as connection:
            row = [self._source_hash(bookmark.source), bookmark.position, self._letters_hash(bookmark)]
            connection.execute("REPLACE INTO learned_files VALUES (?, ?, ?)", row)

    def clear(self) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM learned_files")

    def _source_hash(self, source: bytes) -> int:
        return self._hasher.hash(source, SOURCE_HASH_BYTES)

    def _letters_hash(self, bookmark: Bookmark) -> int:
        """A hash of how often each character stands. One of the text itself would confirm a guess at its order."""
        character_counts = sorted(bookmark.letter_counts.items())
        return self._hasher.hash(ascii(character_counts).encode(), LETTERS_HASH_BYTES)
