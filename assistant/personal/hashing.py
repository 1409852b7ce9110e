"""Keyed hashes, which stand in the word database for what must not be readable there."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

from assistant.personal.database import Database


class Hasher:
    """BLAKE2 under the database's own random key, so that no table of hashes can be made in advance."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._held_key: bytes | None = None

    def hash(self, data: bytes, size_bytes: int) -> int:
        key = self._held_key or self._read_key()
        return int.from_bytes(hashlib.blake2b(data, digest_size=size_bytes, key=key).digest())

    @contextmanager
    def holding_key(self) -> Iterator[bytes]:
        """Reads the key once for all the hashes of a block.

        Use it only inside a transaction. At any other time, another process may replace the key.
        """
        self._held_key = self._read_key()
        try:
            yield self._held_key
        finally:
            self._held_key = None

    def replace_key(self) -> None:
        """Draws a new key, so that no earlier hash can be matched again."""
        with self._database.writing() as connection:
            connection.execute("UPDATE hash_key SET secret = randomblob(16)")

    def _read_key(self) -> bytes:
        """The key. With no file there is none, and nothing to find by it."""
        return bytes(self._database.read_value("SELECT secret FROM hash_key", default=b""))
