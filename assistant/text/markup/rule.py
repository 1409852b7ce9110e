"""A rule of markup, and a set of them."""

from dataclasses import dataclass
from functools import cached_property

import regex

from assistant.text.literal import Literal, LiteralKind

# A line break that does not end the paragraph. Most constructs that are left open stop at one that does.
SOFT_BREAK = r"\n(?![ \t]*+\n)"
IN_PARAGRAPH = rf"(?:.|{SOFT_BREAK})"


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
        return regex.compile(self.pattern, regex.VERBOSE | regex.MULTILINE)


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
