"""The tables of the user's database, and the steps from each format to the next."""

import sqlite3

FORMAT = 3
# The condition for a term of the dictionary that has an accent, a digit, a symbol or a space.
IS_MORE_THAN_LETTERS = "key GLOB '*[^a-z'']*'"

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
_OWN_TEXT_TABLES = [
    # `key` is the folded trigger, and `opening` the folded start of the text.
    "CREATE TABLE snippets (trigger TEXT PRIMARY KEY, text TEXT NOT NULL, key TEXT, opening TEXT)",
    "CREATE INDEX snippets_by_key ON snippets (key)",
    "CREATE INDEX snippets_by_opening ON snippets (opening)",
    # `after` is the key of the line before, or empty. See `lines`.
    "CREATE TABLE lines (after TEXT, key TEXT, text TEXT, count INTEGER, idle_rounds INTEGER, "
    "PRIMARY KEY (after, key)) WITHOUT ROWID",
    f"CREATE INDEX terms_by_start ON dictionary (length(key), substr(key, 1, 2)) WHERE {IS_MORE_THAN_LETTERS}",
    f"CREATE INDEX terms_by_end ON dictionary (length(key), substr(key, -2)) WHERE {IS_MORE_THAN_LETTERS}",
]
# See `fading`.
_FADING_TABLES = [
    "ALTER TABLE ngrams ADD COLUMN idle_rounds INTEGER DEFAULT 0",
    "CREATE TABLE fading (words_in_round INTEGER)",
]
_STEPS_FROM_2 = [*_OWN_TEXT_TABLES, *_FADING_TABLES]
# By the format that a file has. A new file has format 0.
_STEPS_TO_CURRENT = {
    0: [*_LEARNED_TABLES, *_PENDING_TABLES, *_STEPS_FROM_2],
    # Format 1 had a hash of every phrase and sentence, from which whole sentences could be rebuilt.
    1: ["DROP TABLE sightings", "DROP TABLE hashing", *_PENDING_TABLES, *_STEPS_FROM_2],
    2: _STEPS_FROM_2,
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
