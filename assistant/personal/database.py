"""The SQLite file of the user's words. The tray and the commands may have it open at the same time."""

import json
import sqlite3
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from assistant.debug import log
from assistant.errors import UserError
from assistant.personal import schema

# How long to wait for another process's transaction.
LOCK_TIMEOUT_S = 30
# SQLite takes a negative LIMIT for none.
NO_LIMIT = -1
_ONLY_FOR_OWNER = 0o600


class _DamagedError(sqlite3.DatabaseError):
    """The error for a file that has failed SQLite's own check."""


class Database:
    """A connection that any thread may use. It makes no file until something is written.

    Every failure comes out as a `UserError` that names the file.
    """

    def __init__(self, path: Path | None, on_damage: Callable[[Path], None]) -> None:
        """Opens nothing yet. With no path, the database is in memory.

        A damaged file is renamed, an empty one takes its place, and `on_damage` is given the old one's new path.
        """
        self.path = path
        self._on_damage = on_damage
        self._lock = threading.RLock()
        self._connection: sqlite3.Connection | None = None
        # The file that the connection has open, which another process may since have set aside.
        self._opened_inode: int | None = None

    def read(self, query: str, *parameters: object) -> list[Any]:
        """The query's rows. There are none while there is no file."""
        if self.path and not self._connection and self._current_inode() is None:
            return []
        with self._connected() as connection:
            return connection.execute(query, parameters).fetchall()

    def read_value(self, query: str, *parameters: object, default: object) -> Any:
        """The one value that the query selects, or `default` if it finds no row."""
        for (value,) in self.read(query, *parameters):
            return value
        return default

    def read_by_prefix(
        self, table: str, key_column: str, column: str, prefixes: Collection[str], most: int
    ) -> dict[str, list[str]]:
        """For each prefix that some keys start with, the column's value in the first `most` of those rows."""
        in_range = f"{key_column} >= prefix.value AND {key_column} < prefix.value || char(1114111)"
        rows = f"SELECT {column} FROM {table} WHERE {in_range} ORDER BY {key_column} LIMIT ?2"
        query = f"SELECT value, (SELECT json_group_array({column}) FROM ({rows})) FROM json_each(?1) AS prefix"
        found = self.read(query, json.dumps(list(prefixes)), most) if prefixes else []
        return {prefix: json.loads(values) for prefix, values in found if values != "[]"}

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Runs the block as one transaction: all of it is kept, or none. Inside another, it is a part of that one."""
        with self._connected() as connection:
            if connection.in_transaction:
                yield connection
                return
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                yield connection

    def compact(self) -> None:
        """Writes the file afresh, so that no stale copy of a deleted row is left in a page's unused space."""
        with self._connected() as connection:
            _compact(connection)

    def damaged_copies(self) -> list[Path]:
        """The files that have been set aside."""
        return list(self.path.parent.glob(f"{self.path.stem}-damaged-*")) if self.path else []

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        """Lends the connection to one thread. If the block meets damage, the file is replaced and the block fails."""
        with self._lock:
            if self._connection and self._connection.in_transaction:
                yield self._connection  # The use that began the transaction deals with any error.
                return
            with self._errors_for_user():
                connection = self._current_connection()
                try:
                    yield connection
                except sqlite3.Error as error:
                    if not _is_damage(error):
                        raise
                    log.debug("The word database failed in use: %s", error)
                    self._replace_damaged()
                    raise UserError("Your words could not be used just now. Try again.") from None

    @contextmanager
    def _errors_for_user(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise UserError(f"Cannot use your words in {self.path}: {_cause(error)}. Nothing was changed.") from None

    def _current_connection(self) -> sqlite3.Connection:
        """A connection to the file that has the path at this moment."""
        if self._opened_inode != self._current_inode():
            self.close()
        try:
            return self._connection or self._open()
        except sqlite3.Error as error:
            if not _is_damage(error):
                raise
            log.debug("The word database failed to open: %s", error)
        return self._replace_damaged()

    def _current_inode(self) -> int | None:
        """The number of the file that has the path, or None if there is none."""
        try:
            return self.path.stat().st_ino if self.path else None
        except OSError:
            return None

    def _open(self) -> sqlite3.Connection:
        if self.path and not self.path.exists():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.touch(_ONLY_FOR_OWNER)
        self._opened_inode = self._current_inode()
        connection = sqlite3.connect(
            self.path or ":memory:", timeout=LOCK_TIMEOUT_S, isolation_level=None, check_same_thread=False
        )
        try:
            _prepare(connection)
        except sqlite3.Error:
            connection.close()
            raise
        self._connection = connection
        return connection

    def _replace_damaged(self) -> sqlite3.Connection:
        """Sets the damaged file aside, and opens a new one."""
        self.close()
        if not self.path or self._opened_inode != self._current_inode():
            return self._open()  # Another process has come first.
        timestamp = f"{datetime.now():%Y%m%d-%H%M%S-%f}"
        aside = self.path.rename(self.path.with_stem(f"{self.path.stem}-damaged-{timestamp}"))
        connection = self._open()
        self._on_damage(aside)
        return connection


def _prepare(connection: sqlite3.Connection) -> None:
    """Checks the file, and brings it to the current format."""
    connection.execute("PRAGMA secure_delete = ON")  # What is deleted is overwritten with zeros.
    connection.execute("PRAGMA temp_store = MEMORY")  # No copy of a word goes into the system's temporary folder.
    stored_format = schema.format_of(connection)
    if stored_format > schema.FORMAT:
        raise sqlite3.DatabaseError("a newer Typing Assistant wrote it, so upgrade this one")
    if connection.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
        raise _DamagedError
    if stored_format < schema.FORMAT:
        log.debug("Bringing the word database from format %s to %s", stored_format, schema.FORMAT)
        schema.upgrade(connection)
        _compact(connection)


def _compact(connection: sqlite3.Connection) -> None:
    try:
        connection.execute("VACUUM")
    except sqlite3.OperationalError as error:
        # It needs room on the disk for a second copy. Without that, the zeros of `secure_delete` must do.
        log.debug("The word database was not compacted: %s", error)


def _cause(error: Exception) -> str:
    """The error in words for the user. SQLite's own "disk I/O error" may mean only that a quota is reached."""
    is_failed_write = getattr(error, "sqlite_errorname", "") == "SQLITE_IOERR_WRITE"
    return "it cannot be written, and the disk may be full" if is_failed_write else str(error)


def _is_damage(error: Exception) -> bool:
    name = getattr(error, "sqlite_errorname", "")
    is_bad_text = str(error).startswith("Could not decode")  # Python's own error, which has no name.
    return isinstance(error, _DamagedError) or is_bad_text or name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))
