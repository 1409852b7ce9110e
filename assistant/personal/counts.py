"""The learned words and phrases, as counts for an n-gram model.

A count is the number of different sentences that an n-gram has stood in.
"""

import json
from collections.abc import Collection, Sequence

from assistant.lm.ngram.counts import Followers
from assistant.lm.ngram.tokens import is_word
from assistant.personal.database import Database
from assistant.text.words import fold

ORDER = 3
# A word or a phrase is learned once it has stood in this many.
SENTENCES_TO_LEARN = 3
# Small counts say little, so each word's share is taken as if this many more had been seen.
_PRIOR_WORDS = 300
_RECOUNT = (
    "UPDATE contexts SET (kept, kinds) = "
    "(SELECT coalesce(sum(count), 0), count(*) FROM ngrams WHERE context = contexts.context)"
)


class PersonalCounts:
    """Reads and changes what has been learned. `SentenceCounter` decides what joins it."""

    order = ORDER

    def __init__(self, database: Database) -> None:
        self._database = database

    def followers(self, history: Sequence[str]) -> list[Followers]:
        found: list[Followers] = []
        for length in range(min(len(history), ORDER - 1) + 1):
            context = " ".join(history[len(history) - length :])
            rows = self._database.read("SELECT total, kept, kinds FROM contexts WHERE context = ?", context)
            if context and not rows:
                break
            total, kept, kinds = rows[0] if rows else (0, 0, 0)
            if not context:
                total += _PRIOR_WORDS
            found.append(_Rows(self._database, context, total, kept, kinds))
        return found

    def form(self, key: str) -> str:
        rows = self._database.read("SELECT form FROM ngrams WHERE context = '' AND key = ?", key)
        return str(rows[0][0]) if rows else key

    def __contains__(self, key: object) -> bool:
        return bool(self._database.read("SELECT 1 FROM ngrams WHERE context = '' AND key = ?", key))

    def among(self, keys: Collection[str]) -> dict[str, str]:
        """Those of the folded words that have been learned, each with its written form."""
        query = "SELECT key, form FROM ngrams WHERE context = '' AND key IN (SELECT value FROM json_each(?))"
        return dict(self._database.read(query, json.dumps(list(keys))))

    def words(self, part: str = "", most: int = -1) -> list[tuple[str, int]]:
        query = "SELECT form, count FROM ngrams WHERE context = '' AND instr(key, ?) ORDER BY key LIMIT ?"
        rows = self._database.read(query, part, most)
        return [(form, count) for form, count in rows if is_word(form)]

    def ngrams(self) -> list[tuple[str, int]]:
        """Every word and phrase, with its count. A full stop stands for a sentence's start."""
        query = "SELECT ltrim(context || ' ' || form), count FROM ngrams ORDER BY context, key"
        return [(text, count) for text, count in self._database.read(query)]

    def restore(self, ngrams: Sequence[tuple[str, int]]) -> None:
        """Takes back what `ngrams` gave. Doing so twice counts nothing twice."""
        parts = [(*text.rpartition(" ")[::2], count) for text, count in ngrams]
        totals = [(fold(text), count) for text, count in ngrams if text.count(" ") < ORDER - 1]
        totals.append(("", sum(count for context, _, count in parts if not context)))
        with self._database.writing() as connection:
            connection.executemany(
                "INSERT INTO ngrams VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET count = max(count, excluded.count)",
                [(fold(context), fold(form), form, count) for context, form, count in parts],
            )
            connection.executemany(
                "INSERT INTO contexts VALUES (?, ?, 0, 0) ON CONFLICT DO UPDATE SET total = max(total, excluded.total)",
                totals,
            )
            connection.execute(_RECOUNT)

    def forget(self, key: str) -> bool:
        """Forgets a folded word or phrase, and every phrase with it. Returns whether there was any."""
        spaced = [f" {key} "]
        with self._database.writing() as connection:
            deleted = connection.execute(
                "DELETE FROM ngrams WHERE instr(' ' || context || ' ' || key || ' ', ?)", spaced
            )
            if not deleted.rowcount:
                return False
            connection.execute("DELETE FROM contexts WHERE instr(' ' || context || ' ', ?)", spaced)
            connection.execute(_RECOUNT)
        return True

    def clear(self) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM ngrams")
            connection.execute("DELETE FROM contexts")


class _Rows:
    """What has come after one context."""

    def __init__(self, database: Database, context: str, total: int, kept: int, kinds: int) -> None:
        self._database = database
        self._context = context
        # A sentence may have one context twice, with two followers.
        self.total = max(total, kept)
        self.kept = kept
        self.kinds = kinds

    def best(self, prefix: str, count: int) -> Sequence[str]:
        if not self.kinds:
            return []
        if prefix:
            # The plus keeps SQLite from the index by count, which it would have to read whole.
            rest = "AND key >= ?3 AND key < ?3 || char(65535) ORDER BY +count DESC"
        else:
            rest = "AND ?3 = '' ORDER BY count DESC"
        query = f"SELECT key FROM ngrams WHERE context = ?1 {rest} LIMIT ?2"
        return [key for (key,) in self._database.read(query, self._context, count, prefix)]

    def counts(self, keys: Sequence[str]) -> list[int]:
        query = f"SELECT key, count FROM ngrams WHERE context = ? AND key IN ({', '.join('?' * len(keys))})"
        found = dict(self._database.read(query, self._context, *keys)) if self.kinds else {}
        return [found.get(key, 0) for key in keys]
