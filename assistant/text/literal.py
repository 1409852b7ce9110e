"""Literals: the spans of a text that are not the writer's prose, and are never changed. `prose` finds them."""

from enum import Enum
from typing import NamedTuple


class LiteralKind(Enum):
    """What a literal is. Each value completes the sentence "This changes …"."""

    CODE = "code"
    LINK = "a link, an address or a path"
    MENTION = "a mention or a hashtag"
    IDENTIFIER = "a name or an identifier"
    NUMBER = "a number"
    UNIT = "a unit or a measurement"
    SYMBOL = "text with a symbol in it"
    EQUATION = "an equation or an assignment"
    MATHS = "maths"
    MARKUP = "markup"
    QUOTED = "quoted text"
    MAIL_HEADER = "a mail's header"
    TABLE_CELL = "a table cell"
    BROKEN_WORD = "a word that a line's end or markup breaks up"

    @property
    def description(self) -> str:
        return self.value


class Literal(NamedTuple):
    """A span that is not prose, from `start` to `end` in code points."""

    start: int
    end: int
    kind: LiteralKind
    # For one that may be long, a few characters that open another like it, such as "```\n". See `markup.window`.
    opener: str = ""
