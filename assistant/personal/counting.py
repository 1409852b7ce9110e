"""The counting of words and phrases in the user's sentences, which decides when one is learned."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence

from assistant.lm.ngram.tokens import OTHER, is_word
from assistant.personal import fading
from assistant.personal.counts import ORDER, SENTENCES_TO_LEARN
from assistant.personal.database import Database
from assistant.personal.hashing import Hasher
from assistant.personal.lines import RepeatedLines
from assistant.personal.memory_counts import MemoryCounts
from assistant.personal.pending_words import PendingWords
from assistant.text.words import fold

# For each of `MemoryCounts`' two tables. That is the phrases of at least the last 50,000 words, in about 11 MB.
PHRASES_IN_MEMORY = 85_000
SENTENCES_IN_MEMORY = 20_000
SECRETS_IN_MEMORY = 1_000
# More rows than this fill so many pages that two words of one sentence seldom come into the same one.
_MOST_ROWS_REWRITTEN = 2000

Ngram = tuple[str, ...]


class SentenceCounter:
    """The counter that learns an n-gram once it has stood in three different sentences.

    Until then a word is counted in `PendingWords`, and a phrase in memory alone. So no text that was seen once or
    twice can be rebuilt from the file. After two sentences with "purple zebra", the file says only that each word has
    come twice. The third sentence moves "purple", "zebra" and then "purple zebra" into the table `ngrams`.
    """

    def __init__(self, database: Database, pending_words: PendingWords, lines: RepeatedLines, hasher: Hasher) -> None:
        self._database = database
        self._pending_words = pending_words
        self._lines = lines
        self._hasher = hasher
        self._phrases = MemoryCounts(PHRASES_IN_MEMORY)
        self._sentences = MemoryCounts(SENTENCES_IN_MEMORY)
        self._secrets = MemoryCounts(SECRETS_IN_MEMORY)
        # It changes when everything is forgotten, by any process.
        self._last_hash_key = b""

    def add(
        self, sentences: Sequence[Sequence[str]], is_listed: Callable[[str], bool], misspelt: Iterable[str] = ()
    ) -> None:
        """Counts the tokens of each sentence, all in one transaction. One that has come before teaches nothing new.

        `is_listed` says whether the lexicon has a folded word. The `misspelt` ones are not counted.
        """
        with self._database.writing() as connection, self._hasher.holding_key() as hash_key:
            if hash_key != self._last_hash_key:
                self._last_hash_key = hash_key
                self.clear_memory()
            self._pending_words.expire()
            for key in misspelt:
                self._pending_words.bar(key)
            for tokens in sentences:
                times_seen = self._sentences.add(fold(" ".join(tokens)))
                self._count_sentence(connection, tokens, is_listed, is_new=times_seen == 1)
            fading.count_words(connection, sum(map(len, sentences)))
            for table in ("listed_words", "ngrams", "contexts"):
                _hide_order(connection, table)

    def withhold(self, key: str) -> None:
        """Erases the count of a folded word that has been given as a secret, and does not count it again."""
        self._secrets.add(key)
        if self._pending_words.count_of(key):
            self._pending_words.forget(key)

    def is_withheld(self, key: str) -> bool:
        return key in self._secrets

    def clear_memory(self) -> None:
        """Drops the counts of phrases, sentences and lines, as a restart does. Secrets stay withheld."""
        self._phrases.clear()
        self._sentences.clear()
        self._lines.clear_memory()

    def _count_sentence(
        self, connection: sqlite3.Connection, tokens: Sequence[str], is_listed: Callable[[str], bool], is_new: bool
    ) -> None:
        keys = [fold(token) for token in tokens]
        forms = dict(zip(keys, tokens, strict=True))
        _add_to_context(connection, "", first_total=len(forms), step=len(forms))
        learned: set[Ngram] = set()
        for ngram in _ngrams(keys):
            if _increase_if_learned(connection, ngram):
                first_total = 1
            else:
                first_total = self._count_pending(ngram, learned, is_listed) if is_new else 0
                if not first_total:
                    continue
                _insert_learned(connection, ngram, forms[ngram[-1]], first_total)
            learned.add(ngram)
            if len(ngram) < ORDER:
                _add_to_context(connection, " ".join(ngram), first_total, step=1)

    def _count_pending(self, ngram: Ngram, learned: set[Ngram], is_listed: Callable[[str], bool]) -> int:
        """Counts an n-gram that is not learned yet. Returns its count if that is enough to learn it, and else 0."""
        if len(ngram) == 1 and is_word(ngram[0]):
            return self._count_pending_word(ngram[0], is_listed)
        count = self._phrases.add(ngram)
        # A phrase waits for its parts, so a word that is misspelt or forgotten does not come back inside one.
        has_its_parts = len(ngram) == 1 or {ngram[:-1], ngram[1:]} <= learned
        if count < SENTENCES_TO_LEARN or not has_its_parts:
            return 0
        return self._phrases.pop(ngram)

    def _count_pending_word(self, key: str, is_listed: Callable[[str], bool]) -> int:
        if key in self._secrets:
            return 0
        count = self._pending_words.add(key, is_listed(key))
        if count < SENTENCES_TO_LEARN:
            return 0
        self._pending_words.forget(key)
        return count


def _ngrams(keys: Sequence[str]) -> Iterator[Ngram]:
    """The sentence's n-grams, each once, the shorter ones first. None reaches across a literal."""
    for length in range(1, ORDER + 1):
        ngrams = (tuple(keys[start : start + length]) for start in range(len(keys) - length + 1))
        yield from dict.fromkeys(ngram for ngram in ngrams if OTHER not in ngram)


def _increase_if_learned(connection: sqlite3.Connection, ngram: Ngram) -> bool:
    """Counts one more sentence for the n-gram, if it has been learned. Returns whether it has."""
    context = " ".join(ngram[:-1])
    query = "UPDATE ngrams SET count = count + 1, idle_rounds = 0 WHERE context = ? AND key = ?"
    if not connection.execute(query, [context, ngram[-1]]).rowcount:
        return False
    connection.execute("UPDATE contexts SET kept = kept + 1 WHERE context = ?", [context])
    return True


def _insert_learned(connection: sqlite3.Connection, ngram: Ngram, last_form: str, count: int) -> None:
    context = " ".join(ngram[:-1])
    connection.execute("INSERT INTO ngrams VALUES (?, ?, ?, ?, 0)", [context, ngram[-1], last_form, count])
    connection.execute("UPDATE contexts SET kept = kept + ?, kinds = kinds + 1 WHERE context = ?", [count, context])


def _add_to_context(connection: sqlite3.Connection, context: str, first_total: int, step: int) -> None:
    """Adds `step` to how often the context has stood. A new context begins at `first_total`."""
    query = "INSERT INTO contexts VALUES (?, ?, 0, 0) ON CONFLICT DO UPDATE SET total = total + ?"
    connection.execute(query, [context, first_total, step])


def _hide_order(connection: sqlite3.Connection, table: str) -> None:
    """Writes a small table afresh, in sorted order.

    SQLite fills a page with rows in the order of their coming, which is the order of the writer's words.
    """
    count_query = f"SELECT count(*) FROM (SELECT 1 FROM {table} LIMIT ?)"
    (row_count,) = connection.execute(count_query, [_MOST_ROWS_REWRITTEN]).fetchone()
    if 0 < row_count < _MOST_ROWS_REWRITTEN:
        rows = sorted(connection.execute(f"SELECT * FROM {table}"))
        placeholders = ", ".join("?" for _ in rows[0])
        connection.execute(f"DELETE FROM {table}")
        connection.executemany(f"INSERT INTO {table} VALUES ({placeholders})", rows)
