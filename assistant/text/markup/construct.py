"""A construct of markup with the pattern that finds it, and the pieces that such patterns share."""

from dataclasses import dataclass
from functools import cached_property

import regex

from assistant.text.literal import Literal, LiteralKind

# A line break that does not end the paragraph. Most constructs that are left open stop at one that does.
SOFT_BREAK = r"\n(?![ \t]*+\n)"


def paragraph_without(characters: str) -> str:
    """A pattern for the text up to one of the characters, or to the paragraph's end.

    It repeats runs of characters, since the matcher keeps about 100 bytes for each repetition of a group.
    """
    return rf"(?:[^{characters}\n]++|{SOFT_BREAK})*+"


def quoted_string() -> str:
    """A pattern for a string in single or double quotes, which may still be open."""
    either_quote = "|".join(f"{quote}{paragraph_without(quote)}{quote}?" for quote in "\"'")
    return f"(?:{either_quote})"


def compile_for_scanning(pattern: str) -> regex.Pattern[str]:
    """Compiles a pattern that is tried at many places of one text."""
    # `regex` first searches the whole rest of the text for a string that the pattern needs, which would make the scan
    # quadratic. A second alternative that never matches leaves it no such string.
    return regex.compile(f"(?:{pattern}\n)|(?!)", regex.VERBOSE | regex.MULTILINE)


@dataclass(frozen=True)
class Construct:
    """One construct of a markup format, such as a Markdown fence.

    The pattern is verbose and multi-line, and sees "\\n" for every line break. To keep the scan linear, it must either
    fail early (within a bound, or by the next place where it could begin), or match however the text goes on.
    """

    kind: LiteralKind
    # The characters that it may begin with, after any indent.
    initials: str
    pattern: str
    # The literal's opener (see `window`), as a template in which \g<name> stands for a group of the pattern.
    opener: str = ""

    @cached_property
    def compiled(self) -> regex.Pattern[str]:
        """The pattern, compiled on first use: most writers never meet most constructs, and each is costly."""
        return compile_for_scanning(self.pattern)


class ConstructSet:
    """Constructs in order of precedence, looked up by their first character."""

    def __init__(self, *constructs: Construct) -> None:
        self._by_initial: dict[str, list[Construct]] = {}
        for construct in constructs:
            for initial in construct.initials:
                self._by_initial.setdefault(initial, []).append(construct)

    @property
    def initials(self) -> str:
        """The characters that any of the constructs may begin with."""
        return "".join(self._by_initial)

    def match(self, initial: str, text: str, start: int, end: int) -> Literal | None:
        """The construct that begins at `start` and goes no further than `end`."""
        for construct in self._by_initial.get(initial, ()):
            if match := construct.compiled.match(text, start, end):
                opener = match.expand(construct.opener) if construct.opener else ""
                return Literal(start, match.end(), construct.kind, opener)
        return None
