"""Counts the words and phrases of sentences, and decides when one is learned."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence

from assistant.lm.ngram.tokens import OTHER, is_word
from assistant.personal.counts import ORDER, SENTENCES_TO_LEARN
from assistant.personal.database import Database
from assistant.personal.memory_counts import MemoryCounts
from assistant.personal.pending_words import Sightings
from assistant.text.words import fold

# For each of `MemoryCounts`' two tables. That is the phrases of at least the last 50,000 words, in about 11 MB.
PHRASES_IN_MEMORY = 85_000
SENTENCES_IN_MEMORY = 20_000
SECRETS_IN_MEMORY = 1_000
# More rows than this fill so many pages that two words of one sentence seldom come into the same one.
_MOST_ROWS_REWRITTEN = 2000

Ngram = tuple[str, ...]


class SentenceCounter:
    """An n-gram is learned once it has stood in three different sentences.

    Until then a word is counted in `Sightings`, and a phrase in memory alone. So no text that was seen once or twice
    can be rebuilt from the file.
    """

    def __init__(self, database: Database, sightings: Sightings) -> None:
        self._database = database
        self._sightings = sightings
        self._phrases = MemoryCounts(PHRASES_IN_MEMORY)
        self._sentences = MemoryCounts(SENTENCES_IN_MEMORY)
        self._secrets = MemoryCounts(SECRETS_IN_MEMORY)
        # It changes when everything is forgotten, by any process.
        self._hash_key = b""

    def add(
        self, sentences: Iterable[Sequence[str]], is_listed: Callable[[str], bool], misspelt: Iterable[str] = ()
    ) -> None:
        """Counts the tokens of each sentence that is new, all in one transaction.

        `is_listed` says whether the lexicon has a folded word. The `misspelt` ones are not counted.
        """
        with self._database.writing() as connection:
            if (hash_key := self._sightings.hash_key()) != self._hash_key:
                self._hash_key = hash_key
                self.start_afresh()
            self._sightings.expire()
            for key in misspelt:
                self._sightings.bar(key)
            for tokens in sentences:
                if self._sentences.add(fold(" ".join(tokens))) == 1:
                    self._count_sentence(connection, tokens, is_listed)
            for table in ("listed_words", "ngrams", "contexts"):
                _hide_order(connection, table)

    def withhold(self, key: str) -> None:
        """The folded word has been given as a secret, so its count is erased, and it is not counted again."""
        self._secrets.add(key)
        if self._sightings.count_of(key):
            self._sightings.forget(key)

    def is_nearly_learned(self, key: str) -> bool:
        """Whether one more sentence would have the folded word learned."""
        return self._sightings.count_of(key) >= SENTENCES_TO_LEARN - 1

    def start_afresh(self) -> None:
        """Drops the counts that are in memory."""
        self._phrases.clear()
        self._sentences.clear()

    def _count_sentence(
        self, connection: sqlite3.Connection, tokens: Sequence[str], is_listed: Callable[[str], bool]
    ) -> None:
        keys = [fold(token) for token in tokens]
        forms = dict(zip(keys, tokens, strict=True))
        _add_to_context(connection, "", first_total=len(forms), step=len(forms))
        learned: set[Ngram] = set()
        for ngram in _ngrams(keys):
            context = " ".join(ngram[:-1])
            place = [context, ngram[-1]]
            if connection.execute("UPDATE ngrams SET count = count + 1 WHERE context = ? AND key = ?", place).rowcount:
                count = 1
                connection.execute("UPDATE contexts SET kept = kept + 1 WHERE context = ?", [context])
            elif count := self._count_to_learn(ngram, learned, is_listed):
                connection.execute("INSERT INTO ngrams VALUES (?, ?, ?, ?)", [*place, forms[ngram[-1]], count])
                query = "UPDATE contexts SET kept = kept + ?, kinds = kinds + 1 WHERE context = ?"
                connection.execute(query, [count, context])
            else:
                continue
            learned.add(ngram)
            if len(ngram) < ORDER:
                _add_to_context(connection, " ".join(ngram), first_total=count, step=1)

    def _count_to_learn(self, ngram: Ngram, learned: set[Ngram], is_listed: Callable[[str], bool]) -> int:
        """Counts an n-gram that is not learned yet. Returns its count if it now is, and otherwise 0."""
        key = ngram[0]
        if len(ngram) == 1 and is_word(key):
            count = 0 if key in self._secrets else self._sightings.count(key, is_listed(key))
            if count < SENTENCES_TO_LEARN:
                return 0
            self._sightings.forget(key)
            return count
        # A phrase waits for its parts, so a word that is misspelt or forgotten does not come back inside one.
        has_its_parts = len(ngram) == 1 or {ngram[:-1], ngram[1:]} <= learned
        return self._phrases.pop(ngram) if self._phrases.add(ngram) >= SENTENCES_TO_LEARN and has_its_parts else 0


def _ngrams(keys: Sequence[str]) -> Iterator[Ngram]:
    """Each one once, the shorter ones first. None reaches across a literal."""
    for length in range(1, ORDER + 1):
        ngrams = (tuple(keys[start : start + length]) for start in range(len(keys) - length + 1))
        yield from dict.fromkeys(ngram for ngram in ngrams if OTHER not in ngram)


def _hide_order(connection: sqlite3.Connection, table: str) -> None:
    """SQLite fills a page with rows in the order of their coming, which is the order of the writer's words."""
    ((size,),) = connection.execute(f"SELECT count(*) FROM (SELECT 1 FROM {table} LIMIT ?)", [_MOST_ROWS_REWRITTEN])
    if 0 < size < _MOST_ROWS_REWRITTEN:
        rows = sorted(connection.execute(f"SELECT * FROM {table}"))
        connection.execute(f"DELETE FROM {table}")
        connection.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' for _ in rows[0])})", rows)


def _add_to_context(connection: sqlite3.Connection, context: str, first_total: int, step: int) -> None:
    query = "INSERT INTO contexts VALUES (?, ?, 0, 0) ON CONFLICT DO UPDATE SET total = total + ?"
    connection.execute(query, [context, first_total, step])
