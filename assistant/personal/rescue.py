"""The two things that are done with a damaged word database: reading what is left, and erasing a word from it."""

import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from assistant.debug import log
from assistant.personal.entries import Entry, checked_entry

# Each gives the fields of a line of an export. Read from both ends, a table yields all but what lies between two
# damaged pages.
_QUERIES = [
    "SELECT word AS text FROM dictionary ORDER BY key {direction}",
    "SELECT ltrim(context || ' ' || form) AS text, count AS sentences FROM ngrams "
    "ORDER BY context {direction}, key {direction}",
    "SELECT text, count AS times, after FROM lines ORDER BY after {direction}, key {direction}",
    "SELECT text, trigger FROM snippets ORDER BY rowid {direction}",
]


def readable_entries(path: Path) -> list[Entry]:
    """The terms, snippets, and learned words, phrases and lines that can still be read."""
    queries = [query.format(direction=direction) for query in _QUERIES for direction in ("ASC", "DESC")]
    entries = (checked_entry(dict(row)) for query in queries for row in _rows_before_damage(path, query))
    return list(dict.fromkeys(filter(None, entries)))


def _rows_before_damage(path: Path, query: str) -> Iterator[Any]:
    try:
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("PRAGMA writable_schema = ON")  # Or SQLite reads nothing of a file that was cut short.
            # A bad byte must not end the reading. `checked_entry` refuses its text.
            connection.text_factory = lambda data: data.decode(errors="surrogateescape")
            connection.row_factory = sqlite3.Row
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
