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
_MOST_PHRASE_CHARACTERS = 200


@dataclass(frozen=True)
class WordEntry:
    """A word or a phrase of the user's, as it is listed, exported and imported."""

    text: str
    # How many sentences it has stood in, or 0 for a word that was added to the dictionary.
    sentences: int = 0

    @property
    def origin(self) -> str:
        """Where it came from, in words for the user."""
        return f"learned from {self.sentences} sentences" if self.sentences else "added"

    def as_line(self) -> str:
        """Its line of an export."""
        origin = {"sentences": self.sentences} if self.sentences else {"added": True}
        return json.dumps({"text": self.text, **origin}) + "\n"


def read_entries(path: Path) -> list[WordEntry]:
    """The entries of an export or of a list of words. One bad line refuses the whole file."""
    entries = []
    for number, line in enumerate(read_text(path, MOST_IMPORT_BYTES).split("\n"), 1):
        if entry := _parsed(line.strip()):
            entries.append(entry)
        elif line.strip():
            raise UserError(f"Line {number} of {path} is not one word, nor a line of an export. Nothing was added.")
    return entries


def _parsed(line: str) -> WordEntry | None:
    try:
        fields = json.loads(line) if line.startswith("{") else {"text": line}
        return checked_entry(fields)
    except (ValueError, RecursionError):  # The caller names the line to the user.
        return None


def checked_entry(fields: object) -> WordEntry | None:
    """The entry that the fields describe, or None unless they are those of a line of an export."""
    match fields:
        case {"text": str(text), "sentences": int(count)}:
            return WordEntry(text, count) if _is_ngram(text) and 0 < count < _MOST_SENTENCES else None
        case {"text": str(text)} if is_one_word(text):
            return WordEntry(text)
    return None


def _is_ngram(text: str) -> bool:
    """Whether the text is a few printable tokens, with one space between any two."""
    tokens = text.split(" ")
    return len(tokens) <= ORDER and all(tokens) and len(text) < _MOST_PHRASE_CHARACTERS and text.isprintable()
