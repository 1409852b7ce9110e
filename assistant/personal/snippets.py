"""Snippets: the texts that the user has stored, each under a short trigger. A snippet is only ever text."""

import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime

import regex

from assistant.errors import UserError
from assistant.personal.database import NO_LIMIT, Database
from assistant.personal.snippet_dates import before_first_date, with_dates
from assistant.text.words import fold

MOST_TRIGGER_CHARACTERS = 40
# About two pages.
MOST_SNIPPET_CHARACTERS = 5_000
# A snippet is found by up to this many of its first characters.
MOST_OPENING_CHARACTERS = 60

_LINE_BREAK = regex.compile(r"\r\n?|[\u2028\u2029]")
# What an application could take for a key or an object, and half of a character.
_NOT_TEXT = regex.compile(r"(?![\n\t])[\p{Cc}\p{Cs}\N{OBJECT REPLACEMENT CHARACTER}]")


@dataclass(frozen=True)
class Snippet:
    """A trigger, such as ":sig", and the text that it stands for. That may hold `snippet_dates`' placeholders."""

    trigger: str
    text: str

    @classmethod
    def checked(cls, trigger: str, text: str) -> "Snippet":
        """The snippet with one kind of line break. Raises a UserError that says why it cannot be stored."""
        trigger = trigger.strip()
        text = _LINE_BREAK.sub("\n", text)
        if not 0 < len(trigger) <= MOST_TRIGGER_CHARACTERS or not trigger.isprintable():
            raise UserError(f"A trigger has 1 to {MOST_TRIGGER_CHARACTERS} characters, on one line.")
        if not text.strip():
            raise UserError("The text is empty.")
        if len(text) > MOST_SNIPPET_CHARACTERS:
            raise UserError(f"The text is over the limit of {MOST_SNIPPET_CHARACTERS:,} characters.")
        if control := _NOT_TEXT.search(text):
            raise UserError(f"The text has the character U+{ord(control[0]):04X}, which cannot be typed.")
        with_dates(text, datetime.now())  # It refuses a format that it does not know.
        return cls(trigger, text)


class Snippets:
    """The table of the snippets. Two triggers that differ only in case are two snippets."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def listed(self, part: str = "", most: int = NO_LIMIT) -> list[Snippet]:
        """The snippets whose trigger or text holds the folded `part`, in the order of their triggers."""
        query = (
            "SELECT trigger, text FROM snippets WHERE instr(key, ?1) OR instr(opening, ?1) OR instr(lower(text), ?1) "
            "ORDER BY key, trigger LIMIT ?2"
        )
        return [Snippet(*row) for row in self._database.read(query, part, most)]

    def text_of(self, trigger: str) -> str | None:
        text = self._database.read_value("SELECT text FROM snippets WHERE trigger = ?", trigger, default=None)
        return None if text is None else str(text)

    def triggered_by(self, keys: Collection[str]) -> list[Snippet]:
        """The snippets whose folded trigger is one of these."""
        query = "SELECT trigger, text FROM snippets WHERE key IN (SELECT value FROM json_each(?))"
        return [Snippet(*row) for row in self._database.read(query, json.dumps(list(keys)))]

    def texts_starting(self, openings: Collection[str], most: int) -> dict[str, list[str]]:
        """For each folded opening that some texts start with, up to `most` of them."""
        return self._database.read_by_prefix("snippets", "opening", "text", openings, most)

    def add(self, snippets: Iterable[Snippet]) -> None:
        """Stores the snippets. Each takes the place of one that has its trigger."""
        rows = [(each.trigger, each.text, fold(each.trigger), _opening_of(each.text)) for each in snippets]
        with self._database.writing() as connection:
            connection.executemany("REPLACE INTO snippets VALUES (?, ?, ?, ?)", rows)

    def remove(self, trigger: str) -> bool:
        """Removes the snippet. Returns whether it was there."""
        with self._database.writing() as connection:
            return bool(connection.execute("DELETE FROM snippets WHERE trigger = ?", [trigger]).rowcount)

    def clear(self) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM snippets")


def _opening_of(text: str) -> str:
    first_line, _, _ = before_first_date(text).partition("\n")
    return fold(first_line[:MOST_OPENING_CHARACTERS])
