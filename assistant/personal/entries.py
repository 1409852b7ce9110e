"""The entries of the user's store as they are listed, and the lines of JSON that they are exported as."""

import json
from dataclasses import dataclass

from assistant.errors import UserError
from assistant.personal.counts import ORDER
from assistant.personal.dictionary import is_term
from assistant.personal.lines import MOST_LINE_CHARACTERS, RepeatedLine
from assistant.personal.snippets import Snippet

_MOST_COUNT = 10**9
_MOST_PHRASE_CHARACTERS = 200


@dataclass(frozen=True)
class WordEntry:
    """A term of the dictionary, or a word or a phrase that has been counted."""

    text: str
    # How many sentences it has stood in, or 0 for a term that was added to the dictionary.
    sentences: int = 0

    @property
    def origin(self) -> str:
        """Where it came from, in words for the user."""
        return f"learned from {self.sentences} sentences" if self.sentences else "added"


Entry = WordEntry | RepeatedLine | Snippet


def export_line(entry: Entry) -> str:
    details: dict[str, object]
    match entry:
        case Snippet(trigger=trigger):
            details = {"trigger": trigger}
        case RepeatedLine(times=times, after=after):
            details = {"times": times, "after": after} if after else {"times": times}
        case WordEntry(sentences=sentences):
            details = {"sentences": sentences} if sentences else {"added": True}
    return json.dumps({"text": entry.text, **details}) + "\n"


def parse_export_line(line: str) -> Entry | None:
    """The entry that `export_line` has written, or None if this is no such line."""
    try:
        return checked_entry(json.loads(line))
    except (ValueError, RecursionError):  # The caller names the line to the user.
        return None


def checked_entry(fields: object) -> Entry | None:
    """The entry that the fields describe, or None unless they are those of a line of an export."""
    match fields:
        case {"text": str(text), "trigger": str(trigger)}:
            return _snippet_or_none(trigger, text)
        case {"text": str(text), "times": int(times), **others}:
            after = str(others.get("after", ""))
            is_line = _is_line(text) and (after == "" or _is_line(after))
            return RepeatedLine(text, times, after) if is_line and 0 < times < _MOST_COUNT else None
        case {"text": str(text), "sentences": int(count)}:
            return WordEntry(text, count) if _is_ngram(text) and 0 < count < _MOST_COUNT else None
        case {"text": str(text)} if is_term(text):
            return WordEntry(text)
    return None


def _snippet_or_none(trigger: str, text: str) -> Snippet | None:
    try:
        return Snippet.checked(trigger, text)
    except UserError:  # The caller names the line to the user.
        return None


def _is_line(text: str) -> bool:
    return 0 < len(text.strip()) <= MOST_LINE_CHARACTERS and text.isprintable()


def _is_ngram(text: str) -> bool:
    """Whether the text is a few printable tokens, with one space between any two."""
    tokens = text.split(" ")
    return len(tokens) <= ORDER and all(tokens) and len(text) < _MOST_PHRASE_CHARACTERS and text.isprintable()
