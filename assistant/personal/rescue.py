"""Deals with a damaged word database that has been set aside."""

import re
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from assistant.personal.word_files import Entry, checked_entry

# Each gives a text and its count. Read from both ends, a table yields all but what lies between two damaged pages.
_QUERIES = [
    "SELECT word, NULL FROM dictionary ORDER BY key ASC",
    "SELECT word, NULL FROM dictionary ORDER BY key DESC",
    "SELECT ltrim(context || ' ' || form), count FROM ngrams ORDER BY context ASC, key ASC",
    "SELECT ltrim(context || ' ' || form), count FROM ngrams ORDER BY context DESC, key DESC",
]


def readable_entries(path: Path) -> list[Entry]:
    """The added and the learned words and phrases that can still be read."""
    rows: list[Any] = []
    for query in _QUERIES:
        with suppress(sqlite3.Error), closing(sqlite3.connect(path)) as connection:
            connection.execute("PRAGMA writable_schema = ON")  # Or SQLite reads nothing of a file that was cut short.
            connection.text_factory = lambda data: data.decode(errors="surrogateescape")  # `checked_entry` refuses it.
            rows.extend(connection.execute(query))
    entries = (checked_entry({"text": text, "sentences": count}) for text, count in rows)
    return list(dict.fromkeys(filter(None, entries)))


def blank_out(path: Path, keys: Iterable[str]) -> None:
    """Overwrites the folded words in any case. SQLite cannot be asked to, and keeps no space between two values."""
    text = path.read_bytes().decode(errors="surrogateescape")
    for key in keys:
        text = re.sub(re.escape(key), lambda found: "\0" * len(found[0].encode()), text, flags=re.IGNORECASE)
    with path.open("r+b") as file:
        file.write(text.encode(errors="surrogateescape"))
