"""The files that words are exported to and imported from: JSON lines, or a list with a word on each line."""

import json
from dataclasses import dataclass
from pathlib import Path

from assistant.errors import UserError
from assistant.personal.counts import ORDER
from assistant.personal.dictionary import is_one_word
from assistant.storage.files import read_text

# An export of 200,000 learned words has 8 MB.
MOST_IMPORT_BYTES = 20_000_000
_MOST_SENTENCES = 10**9
_LONGEST_PHRASE = 200


@dataclass(frozen=True)
class Entry:
    """A word or a phrase of the user's."""

    text: str
    # How many it has stood in, or 0 for a word that was added to the dictionary.
    sentences: int = 0

    @property
    def origin(self) -> str:
        return f"learned from {self.sentences} sentences" if self.sentences else "added"

    def as_line(self) -> str:
        origin = {"sentences": self.sentences} if self.sentences else {"added": True}
        return json.dumps({"text": self.text, **origin}) + "\n"


def read_entries(path: Path) -> list[Entry]:
    """One bad line refuses the whole file."""
    entries = []
    for number, line in enumerate(read_text(path, MOST_IMPORT_BYTES).split("\n"), 1):
        if entry := _parsed(line.strip()):
            entries.append(entry)
        elif line.strip():
            raise UserError(f"Line {number} of {path} is not one word, nor a line of an export. Nothing was added.")
    return entries


def _parsed(line: str) -> Entry | None:
    try:
        return checked_entry(json.loads(line) if line.startswith("{") else {"text": line})
    except (ValueError, RecursionError):
        return None


def checked_entry(fields: object) -> Entry | None:
    """None unless the fields are those of a line of an export."""
    match fields:
        case {"text": str(text), "sentences": int(count)}:
            tokens = text.split(" ")
            fits = len(tokens) <= ORDER and all(tokens) and len(text) < _LONGEST_PHRASE and text.isprintable()
            return Entry(text, count) if fits and 0 < count < _MOST_SENTENCES else None
        case {"text": str(text)} if is_one_word(text):
            return Entry(text)
    return None
