"""A rule of markup, and a set of them."""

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
    return "(?:" + "|".join(f"{quote}{paragraph_without(quote)}{quote}?" for quote in "\"'") + ")"


def compile_rule(pattern: str) -> regex.Pattern[str]:
    """Compiles a pattern that is tried at many places of one text."""
    # `regex` first searches the whole rest of the text for a string that the pattern needs, which would make the scan
    # quadratic. A second alternative that never matches leaves it no such string.
    return regex.compile(f"(?:{pattern}\n)|(?!)", regex.VERBOSE | regex.MULTILINE)


@dataclass(frozen=True)
class Rule:
    """One construct of a markup format, such as a Markdown fence.

    The pattern is verbose and multi-line, and sees "\\n" for every line break. To keep the scan linear, it must either
    fail early (within a bound, or by the next place where it could begin), or match however the text goes on.
    """

    kind: LiteralKind
    # The characters that it may begin with, after any indent.
    initials: str
    pattern: str
    # The literal's opener, as a template in which \g<name> stands for a group of the pattern.
    opener: str = ""

    @cached_property
    def compiled(self) -> regex.Pattern[str]:
        """Made on first use: most writers never meet most rules, and each costs time and memory."""
        return compile_rule(self.pattern)


class RuleSet:
    """Rules in order of precedence, found by their initials."""

    def __init__(self, *rules: Rule) -> None:
        self._by_initial: dict[str, list[Rule]] = {}
        for rule in rules:
            for initial in rule.initials:
                self._by_initial.setdefault(initial, []).append(rule)

    @property
    def initials(self) -> str:
        return "".join(self._by_initial)

    def match(self, initial: str, text: str, start: int, end: int) -> Literal | None:
        """The construct that begins at `start` and goes no further than `end`."""
        for rule in self._by_initial.get(initial, ()):
            if match := rule.compiled.match(text, start, end):
                return Literal(start, match.end(), rule.kind, rule.opener and match.expand(rule.opener))
        return None
