"""What can be read from a copy of the word database, by someone who has its key, the lexicon and our source."""

import hashlib
import sqlite3
from contextlib import closing
from pathlib import Path

from assistant.lm.ngram.tokens import is_word, tokenise
from assistant.text.words import fold

RELEASED = Path(__file__).parent / "released"
WRITING = (RELEASED / "writing.txt").read_text(encoding="utf-8")
HASH_SIZES_BYTES = (3, 5, 7)
LONGEST_SENTENCE_WORDS = 12


def all_rows(path):
    """Every row of every table, whatever the format, but for the number of words that times the fading."""
    with closing(sqlite3.connect(path)) as connection:
        tables = [name for (name,) in connection.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")]
        return [row for table in tables if table != "fading" for row in connection.execute(f"SELECT * FROM {table}")]


def row_keys(path):
    """The first value of every row: a word, a context, a hash or the key of the hashes."""
    return [first for first, *_ in all_rows(path)]


def stored_hashes(path):
    return [key for key in row_keys(path) if isinstance(key, int)]


def rebuilt_sentences(path, lexicon):
    """Finds the words by their hashes, chains them by pairs and triples, and gives the chains that were written."""
    rows = all_rows(path)
    values = [value for row in rows for value in row]
    (key,) = (value for value in values if isinstance(value, bytes))
    numbers = {value for value in values if isinstance(value, int)}
    in_the_open = {value for value in values if isinstance(value, str)}
    in_the_open |= {f"{first} {rest[0]}" for first, *rest in rows if rest}

    def is_known(text):
        digests = (hashlib.blake2b(text.encode(), digest_size=size, key=key).digest() for size in HASH_SIZES_BYTES)
        return text in in_the_open or any(int.from_bytes(digest) in numbers for digest in digests)

    words = list(filter(is_known, lexicon.common_keys()))
    chains = [[word] for word in words]
    found = set()
    while chains:
        found.update(" ".join(chain) for chain in chains)
        longer = ([*chain, word] for chain in chains if len(chain) < LONGEST_SENTENCE_WORDS for word in words)
        chains = [chain for chain in longer if is_known(" ".join(chain[-3:]))]
    sentences = (" ".join(filter(is_word, tokenise(fold(line)))) for line in WRITING.splitlines())
    return [sentence for sentence in sentences if sentence in found]
