"""The two things that are done with a damaged word database: reading what is left, and erasing a word from it."""

import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from assistant.debug import log
from assistant.personal.word_files import WordEntry, checked_entry

# Each gives a text and its count. Read from both ends, a table yields all but what lies between two damaged pages.
_QUERIES = [
    "SELECT word, NULL FROM dictionary ORDER BY key ASC",
    "SELECT word, NULL FROM dictionary ORDER BY key DESC",
    "SELECT ltrim(context || ' ' || form), count FROM ngrams ORDER BY context ASC, key ASC",
    "SELECT ltrim(context || ' ' || form), count FROM ngrams ORDER BY context DESC, key DESC",
]


def readable_entries(path: Path) -> list[WordEntry]:
    """The added and the learned words and phrases that can still be read."""
    rows = (row for query in _QUERIES for row in _rows_before_damage(path, query))
    entries = (checked_entry({"text": text, "sentences": count}) for text, count in rows)
    return list(dict.fromkeys(filter(None, entries)))


def _rows_before_damage(path: Path, query: str) -> Iterator[Any]:
    try:
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("PRAGMA writable_schema = ON")  # Or SQLite reads nothing of a file that was cut short.
            # A bad byte must not end the reading. `checked_entry` refuses its text.
            connection.text_factory = lambda data: data.decode(errors="surrogateescape")
            yield from connection.execute(query)
    except sqlite3.Error as error:
        log.debug("A table of the damaged word database was not read to its end: %s", error)


def blank_out(path: Path, keys: Iterable[str]) -> None:
    """Overwrites the folded words with zeros in the file's bytes, in any case and even inside longer words.

    SQLite cannot be asked to change a damaged file, and it keeps no space between two values.
    """
    text = path.read_bytes().decode(errors="surrogateescape")
    for key in keys:
        text = re.sub(re.escape(key), lambda found: "\0" * len(found[0].encode()), text, flags=re.IGNORECASE)
    with path.open("r+b") as file:
        file.write(text.encode(errors="surrogateescape"))
