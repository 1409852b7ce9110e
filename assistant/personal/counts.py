"""The learned words and phrases, as counts for an n-gram model.

A count is the number of sentences that an n-gram has stood in. "the purple zebra" is the row of `ngrams`
with the context "the purple" and the key "zebra". A single word has the empty context.
"""

import json
from collections.abc import Collection, Sequence

from assistant.lm.ngram.counts import Followers
from assistant.lm.ngram.tokens import is_word
from assistant.personal.database import NO_LIMIT, Database
from assistant.text.words import fold

ORDER = 3
# A word or a phrase is learned once it has stood in this many different sentences.
SENTENCES_TO_LEARN = 3
RECOUNT_CONTEXTS = (
    "UPDATE contexts SET (kept, kinds) = "
    "(SELECT coalesce(sum(count), 0), count(*) FROM ngrams WHERE context = contexts.context)"
)


class PersonalCounts:
    """The tables of what has been learned, as the n-gram scorer reads them. `SentenceCounter` decides what joins."""

    order = ORDER

    def __init__(self, database: Database) -> None:
        self._database = database

    def followers(self, history: Sequence[str]) -> list[Followers]:
        """What has come after no context, and then after ever more of the history's end, as far as that is known."""
        found: list[Followers] = []
        for length in range(min(len(history), ORDER - 1) + 1):
            context = " ".join(history[len(history) - length :])
            rows = self._database.read("SELECT total, kept, kinds FROM contexts WHERE context = ?", context)
            if context and not rows:
                break
            total, kept, kinds = rows[0] if rows else (0, 0, 0)
            found.append(_StoredFollowers(self._database, context, total, kept, kinds))
        return found

    def form(self, key: str) -> str:
        """The folded word as the user writes it."""
        return str(
            self._database.read_value("SELECT form FROM ngrams WHERE context = '' AND key = ?", key, default=key)
        )

    def __contains__(self, key: object) -> bool:
        return bool(self._database.read("SELECT 1 FROM ngrams WHERE context = '' AND key = ?", key))

    def among(self, keys: Collection[str]) -> dict[str, str]:
        """Those of the folded words that have been learned, each with its written form."""
        query = "SELECT key, form FROM ngrams WHERE context = '' AND key IN (SELECT value FROM json_each(?))"
        return dict(self._database.read(query, json.dumps(list(keys))))

    def words(self, part: str = "", most: int = NO_LIMIT) -> list[tuple[str, int]]:
        """The learned words that hold the folded `part`, with their counts, in alphabetical order."""
        query = "SELECT form, count FROM ngrams WHERE context = '' AND instr(key, ?) ORDER BY key LIMIT ?"
        rows = self._database.read(query, part, most)
        return [(form, count) for form, count in rows if is_word(form)]

    def ngrams(self) -> list[tuple[str, int]]:
        """Every word and phrase, with its count. A full stop stands for a sentence's start."""
        query = "SELECT ltrim(context || ' ' || form), count FROM ngrams ORDER BY context, key"
        return self._database.read(query)

    def restore(self, ngrams: Sequence[tuple[str, int]]) -> None:
        """Takes back what `ngrams` gave. Doing so twice counts nothing twice."""
        ngram_rows = []
        context_totals = []
        single_word_total = 0
        for text, count in ngrams:
            context, _, form = text.rpartition(" ")
            ngram_rows.append((fold(context), fold(form), form, count))
            if len(text.split(" ")) < ORDER:
                context_totals.append((fold(text), count))
            if not context:
                single_word_total += count
        context_totals.append(("", single_word_total))
        with self._database.writing() as connection:
            connection.executemany(
                "INSERT INTO ngrams VALUES (?, ?, ?, ?, 0) "
                "ON CONFLICT DO UPDATE SET count = max(count, excluded.count)",
                ngram_rows,
            )
            connection.executemany(
                "INSERT INTO contexts VALUES (?, ?, 0, 0) ON CONFLICT DO UPDATE SET total = max(total, excluded.total)",
                context_totals,
            )
            connection.execute(RECOUNT_CONTEXTS)

    def forget(self, key: str) -> bool:
        """Forgets a folded word or phrase, and every phrase with it. Returns whether there was any."""
        whole_words = f" {key} "
        with self._database.writing() as connection:
            deleted = connection.execute(
                "DELETE FROM ngrams WHERE instr(' ' || context || ' ' || key || ' ', ?)", [whole_words]
            )
            if not deleted.rowcount:
                return False
            connection.execute("DELETE FROM contexts WHERE instr(' ' || context || ' ', ?)", [whole_words])
            connection.execute(RECOUNT_CONTEXTS)
        return True

    def clear(self) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM ngrams")
            connection.execute("DELETE FROM contexts")


class _StoredFollowers:
    """What has come after one context, read from the database as it is asked for."""

    def __init__(self, database: Database, context: str, total: int, kept: int, kinds: int) -> None:
        self._database = database
        self._context = context
        # A sentence may have one context twice, with two followers.
        self.total = max(total, kept)
        self.kept = kept
        self.kinds = kinds

    def best(self, prefix: str, count: int) -> Sequence[str]:
        """The most frequent keys that start with `prefix`."""
        if not self.kinds:
            return []
        if prefix:
            # The plus keeps SQLite from the index by count, which it would have to read whole.
            condition = "AND key >= ?3 AND key < ?3 || char(65535) ORDER BY +count DESC"
        else:
            condition = "AND ?3 = '' ORDER BY count DESC"
        query = f"SELECT key FROM ngrams WHERE context = ?1 {condition} LIMIT ?2"
        return [key for (key,) in self._database.read(query, self._context, count, prefix)]

    def counts(self, keys: Sequence[str]) -> list[int]:
        """The count of each key after this context."""
        if not self.kinds:
            return [0] * len(keys)
        placeholders = ", ".join("?" * len(keys))
        query = f"SELECT key, count FROM ngrams WHERE context = ? AND key IN ({placeholders})"
        found = dict(self._database.read(query, self._context, *keys))
        return [found.get(key, 0) for key in keys]
