"""The tables of the user's database, and the steps from each released format to the next."""

import sqlite3

FORMAT = 2

_LEARNED_TABLES = [
    "CREATE TABLE dictionary (key TEXT PRIMARY KEY, word TEXT NOT NULL) WITHOUT ROWID",
    # Learned words and phrases. `key` is the last word, and `context` the words before it. Both are folded.
    "CREATE TABLE ngrams (context TEXT, key TEXT, form TEXT, count INTEGER, PRIMARY KEY (context, key)) WITHOUT ROWID",
    "CREATE INDEX ngrams_by_count ON ngrams (context, count)",
    # How often a context stood, and the summed count and the number of its rows in `ngrams`.
    "CREATE TABLE contexts (context TEXT PRIMARY KEY, total INTEGER, kept INTEGER, kinds INTEGER) WITHOUT ROWID",
]
# Words that are not learned yet, and what else is kept as hashes. See `pending_words`, `learned_files` and `hashing`.
_PENDING_TABLES = [
    "CREATE TABLE listed_words (key TEXT PRIMARY KEY, count INTEGER) WITHOUT ROWID",
    "CREATE TABLE hashed_words (hash INTEGER PRIMARY KEY, count INTEGER, day INTEGER)",
    "CREATE TABLE learned_files (hash INTEGER PRIMARY KEY, length INTEGER, letters INTEGER)",
    "CREATE TABLE hash_key AS SELECT randomblob(16) AS secret",
]
# By the format that a file has. A new file has format 0.
_STEPS_TO_CURRENT = {
    0: [*_LEARNED_TABLES, *_PENDING_TABLES],
    # Format 1 had a hash of every phrase and sentence, from which whole sentences could be rebuilt.
    1: ["DROP TABLE sightings", "DROP TABLE hashing", *_PENDING_TABLES],
}


def format_of(connection: sqlite3.Connection) -> int:
    """The format that the file has, which is 0 for a new one."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    return int(version)


def upgrade(connection: sqlite3.Connection) -> None:
    """Brings a new or older database to the current format, in one transaction."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        steps = _STEPS_TO_CURRENT.get(format_of(connection))
        if steps:  # There are none if another process has come first.
            for statement in (*steps, f"PRAGMA user_version = {FORMAT}"):
                connection.execute(statement)
