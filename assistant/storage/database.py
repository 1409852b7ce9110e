"""The user's database. The tray and the commands may have it open at the same time."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from assistant.errors import UserError
from assistant.storage.folders import data_folder

FORMAT = 1
_SCHEMA = [
    "CREATE TABLE dictionary (key TEXT PRIMARY KEY, word TEXT NOT NULL) WITHOUT ROWID",
    # The rest is the personal model's: see assistant.language.ngram.personal.
    "CREATE TABLE ngrams (context TEXT, key TEXT, form TEXT, count INTEGER, PRIMARY KEY (context, key)) WITHOUT ROWID",
    "CREATE INDEX ngrams_by_count ON ngrams (context, count)",
    "CREATE TABLE contexts (context TEXT PRIMARY KEY, total INTEGER, kept INTEGER, kinds INTEGER) WITHOUT ROWID",
    "CREATE TABLE sightings (hash INTEGER PRIMARY KEY, count INTEGER)",
    "CREATE TABLE hashing AS SELECT randomblob(16) AS secret",
]


class Database:
    """Makes no file until something is written. With `in_memory`, it makes none at all."""

    def __init__(self, in_memory: bool = False) -> None:
        self.path = None if in_memory else data_folder() / "words.sqlite3"
        self._lock = threading.RLock()
        self._connection: sqlite3.Connection | None = None

    def read(self, query: str, *parameters: object) -> list[Any]:
        if not self._connection and not (self.path and self.path.exists()):
            return []
        with self._connected() as connection:
            return connection.execute(query, parameters).fetchall()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction: all of it is kept, or none."""
        with self._connected() as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock:
                self._connection = self._connection or self._open()
                yield self._connection
        except (sqlite3.Error, OSError) as error:
            raise UserError(f"Cannot use your words in {self.path}: {error}. The file has not been changed.") from None

    def _open(self) -> sqlite3.Connection:
        if self.path and not self.path.exists():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.touch(0o600)
        connection = sqlite3.connect(self.path or ":memory:", timeout=30, isolation_level=None, check_same_thread=False)
        try:
            connection.execute("PRAGMA secure_delete = ON")  # A forgotten word leaves no trace in the file.
            if _format(connection) == 0:
                _create(connection)
            if _format(connection) != FORMAT:
                raise sqlite3.DatabaseError("a newer Typing Assistant wrote it, so upgrade this one")
        except sqlite3.Error:
            connection.close()
            raise
        return connection


def _format(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _create(connection: sqlite3.Connection) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        if _format(connection) == 0:  # Another process may have come first.
            for statement in (*_SCHEMA, f"PRAGMA user_version = {FORMAT}"):
                connection.execute(statement)
