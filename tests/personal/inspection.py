"""What someone can make of a copy of the store. They have its key, the lexicon and our source."""

import hashlib
import sqlite3
from contextlib import closing
from pathlib import Path

from assistant.lm.ngram.tokens import is_word, tokenise
from assistant.text.words import fold

RELEASED = Path(__file__).parent / "released"
WRITING = (RELEASED / "writing.txt").read_text(encoding="utf-8")
HASH_SIZES = (3, 5, 7)


def cells(path):
    """Every row of every table, whatever the format."""
    with closing(sqlite3.connect(path)) as connection:
        tables = [name for (name,) in connection.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")]
        return [row for table in tables for row in connection.execute(f"SELECT * FROM {table}")]


def rebuilt_sentences(path, lexicon):
    """Finds the words by their hashes, chains them by pairs and triples, and gives the chains that were written."""
    rows = cells(path)
    values = [value for row in rows for value in row]
    (key,) = (value for value in values if isinstance(value, bytes))
    numbers = {value for value in values if isinstance(value, int)}
    in_the_open = {value for value in values if isinstance(value, str)}
    in_the_open |= {f"{row[0]} {row[1]}" for row in rows if len(row) > 1}

    def is_known(text):
        digests = (hashlib.blake2b(text.encode(), digest_size=size, key=key).digest() for size in HASH_SIZES)
        return text in in_the_open or any(int.from_bytes(digest) in numbers for digest in digests)

    words = list(filter(is_known, lexicon.common_keys()))
    chains = [[word] for word in words]
    found = set()
    while chains:
        found.update(" ".join(chain) for chain in chains)
        longer = ([*chain, word] for chain in chains if len(chain) < 12 for word in words)
        chains = [chain for chain in longer if is_known(" ".join(chain[-3:]))]
    sentences = (" ".join(filter(is_word, tokenise(fold(line)))) for line in WRITING.splitlines())
    return [sentence for sentence in sentences if sentence in found]
