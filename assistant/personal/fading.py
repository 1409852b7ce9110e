"""The fading of old habits, which also bounds the size of what is learned.

Time is counted in the words that the user has written, so nothing is lost over a holiday. After each round of them,
every count is halved, but a learned one never falls below what it takes to be learned. A word, phrase or line that is
down to that, and has not come for two whole rounds, is dropped.
"""

import sqlite3

from assistant.debug import log
from assistant.personal.counts import RECOUNT_CONTEXTS, SENTENCES_TO_LEARN
from assistant.personal.lines import TIMES_TO_LEARN

# Someone who types all day writes this many in about two months.
WORDS_PER_ROUND = 100_000
MOST_IDLE_ROUNDS = 2


def count_words(connection: sqlite3.Connection, words: int) -> None:
    """Notes that so many more words have been learned from, and ends the round if it is full."""
    (in_round,) = connection.execute(
        "INSERT INTO fading (rowid, words_in_round) VALUES (1, ?1) "
        "ON CONFLICT DO UPDATE SET words_in_round = words_in_round + ?1 RETURNING words_in_round",
        [words],
    ).fetchone()
    if in_round >= WORDS_PER_ROUND:
        log.debug("A round has ended, so the learned counts fade")
        _fade(connection)
        start_afresh(connection)


def start_afresh(connection: sqlite3.Connection) -> None:
    connection.execute("DELETE FROM fading")


def _fade(connection: sqlite3.Connection) -> None:
    for table, least in (("ngrams", SENTENCES_TO_LEARN), ("lines", TIMES_TO_LEARN)):
        connection.execute(f"DELETE FROM {table} WHERE idle_rounds >= ? AND count <= ?", [MOST_IDLE_ROUNDS, least])
        connection.execute(f"UPDATE {table} SET count = max(count / 2, ?), idle_rounds = idle_rounds + 1", [least])
    connection.execute("DELETE FROM lines WHERE after != '' AND after NOT IN (SELECT key FROM lines WHERE after = '')")
    connection.execute(
        "DELETE FROM contexts WHERE context != '' AND context NOT IN (SELECT ltrim(context || ' ' || key) FROM ngrams)"
    )
    connection.execute("UPDATE contexts SET total = max(total / 2, ?)", [SENTENCES_TO_LEARN])
    connection.execute(RECOUNT_CONTEXTS)
    for table in ("listed_words", "hashed_words"):
        connection.execute(f"DELETE FROM {table} WHERE count = 1")
        connection.execute(f"UPDATE {table} SET count = count / 2 WHERE count > 0")
