"""The personal model's counts, in SQLite.

A count is the number of different sentences that an n-gram has stood in. Until that is three, and for sentences
always, only a short keyed hash is kept, so the store holds no text that could be pieced together.
"""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Collection, Iterable, Sequence

from assistant.language.ngram.counts import Followers
from assistant.language.ngram.tokens import OTHER, is_word
from assistant.storage.database import Database
from assistant.text.words import fold

ORDER = 3
LEAST_SENTENCES = 3
# Stands in `sightings` for a word that was found to be a misspelling.
_BARRED = -1
# Small counts say little, so each word's share is taken as if this many more had been seen.
_PRIOR_WORDS = 300
_RECOUNT = (
    "UPDATE contexts SET (kept, kinds) = "
    "(SELECT coalesce(sum(count), 0), count(*) FROM ngrams WHERE context = contexts.context)"
)


class PersonalCounts:
    order = ORDER

    def __init__(self, database: Database) -> None:
        self._database = database

    def followers(self, history: Sequence[str]) -> list[Followers]:
        found: list[Followers] = []
        for length in range(min(len(history), ORDER - 1) + 1):
            context = " ".join(history[len(history) - length :])
            rows = self._database.read("SELECT total, kept, kinds FROM contexts WHERE context = ?", context)
            if length and not rows:
                break
            total, kept, kinds = rows[0] if rows else (0, 0, 0)
            found.append(_Rows(self._database, context, total + _PRIOR_WORDS * (not length), kept, kinds))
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

    def nearly_learned(self, key: str) -> bool:
        """Whether one more sentence would make the word count."""
        secret = self._database.read("SELECT secret FROM hashing")
        rows = secret and self._database.read("SELECT count FROM sightings WHERE hash = ?", _hasher(secret[0][0])(key))
        return bool(rows) and rows[0][0] >= LEAST_SENTENCES - 1

    def add(self, sentences: Iterable[Sequence[str]], misspelt: Iterable[str] = ()) -> None:
        """Counts the tokens of each sentence that is new, all in one transaction. `misspelt` keys never count."""
        with self._database.writing() as connection:
            digest = _hasher(connection.execute("SELECT secret FROM hashing").fetchone()[0])
            connection.executemany("REPLACE INTO sightings VALUES (?, ?)", [(digest(k), _BARRED) for k in misspelt])
            for tokens in sentences:
                whole = digest("\n" + fold(" ".join(tokens)))
                if connection.execute("INSERT OR IGNORE INTO sightings VALUES (?, 1)", [whole]).rowcount:
                    _count(connection, digest, tokens)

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

    def forget(self, word: str) -> bool:
        """Forgets the word and every phrase with it. Returns whether it was learned."""
        key = fold(word)
        if key not in self:
            return False
        with self._database.writing() as connection:
            in_context = "instr(' ' || context || ' ', ' ' || :key || ' ')"
            connection.execute(f"DELETE FROM ngrams WHERE key = :key OR {in_context}", {"key": key})
            connection.execute(f"DELETE FROM contexts WHERE {in_context}", {"key": key})
            connection.execute(_RECOUNT)
        return True

    def forget_all(self) -> None:
        with self._database.writing() as connection:
            for table in ("ngrams", "contexts", "sightings"):
                connection.execute(f"DELETE FROM {table}")


def _hasher(secret: bytes) -> Callable[[str], int]:
    return lambda text: int.from_bytes(hashlib.blake2b(text.encode(), digest_size=5, key=secret).digest())


def _count(connection: sqlite3.Connection, digest: Callable[[str], int], tokens: Sequence[str]) -> None:
    keys = list(map(fold, tokens))
    forms = dict(zip(keys, tokens, strict=True))
    # An n-gram is counted only where all its words have come to count, so a forgotten word stays forgotten.
    counting: set[tuple[str, ...]] = set()
    connection.execute("UPDATE contexts SET total = total + ? WHERE context = ''", [len(forms)])
    connection.execute("INSERT OR IGNORE INTO contexts VALUES ('', ?, 0, 0)", [len(forms)])
    for length in range(1, ORDER + 1):
        for ngram in dict.fromkeys(tuple(keys[at : at + length]) for at in range(len(keys) - length + 1)):
            if OTHER in ngram:
                continue
            text, context = " ".join(ngram), " ".join(ngram[:-1])
            step = 1
            place = [context, ngram[-1]]
            if not connection.execute(
                "UPDATE ngrams SET count = count + 1 WHERE context = ? AND key = ?", place
            ).rowcount:
                (step,) = connection.execute(
                    "INSERT INTO sightings VALUES (?, 1) ON CONFLICT DO UPDATE SET count = count + (count > 0) "
                    "RETURNING count",
                    [digest(text)],
                ).fetchone()
                if step < LEAST_SENTENCES or (length > 1 and not {ngram[:-1], ngram[1:]} <= counting):
                    continue
                connection.execute("DELETE FROM sightings WHERE hash = ?", [digest(text)])
                connection.execute("INSERT INTO ngrams VALUES (?, ?, ?, ?)", [*place, forms[ngram[-1]], step])
            counting.add(ngram)
            connection.execute(
                "UPDATE contexts SET kept = kept + ?, kinds = kinds + ? WHERE context = ?", [step, step > 1, context]
            )
            if length < ORDER:
                connection.execute(
                    "INSERT INTO contexts VALUES (?, ?, 0, 0) ON CONFLICT DO UPDATE SET total = total + 1", [text, step]
                )


class _Rows:
    def __init__(self, database: Database, context: str, total: int, kept: int, kinds: int) -> None:
        self._database, self._context = database, context
        # A sentence may have one context twice, with two followers.
        self.total, self.kept, self.kinds = max(total, kept), kept, kinds

    def best(self, prefix: str, count: int) -> Sequence[str]:
        if not self.kinds:
            return []
        # With no prefix, the index by count has the answer at its head.
        among = "AND key >= ?3 AND key < ?3 || char(65535)" if prefix else "AND ?3 = ''"
        query = f"SELECT key FROM ngrams WHERE context = ?1 {among} ORDER BY {'+' * bool(prefix)}count DESC LIMIT ?2"
        return [key for (key,) in self._database.read(query, self._context, count, prefix)]

    def counts(self, keys: Sequence[str]) -> list[int]:
        query = f"SELECT key, count FROM ngrams WHERE context = ? AND key IN ({', '.join('?' * len(keys))})"
        found = dict(self._database.read(query, self._context, *keys)) if self.kinds else {}
        return [found.get(key, 0) for key in keys]
