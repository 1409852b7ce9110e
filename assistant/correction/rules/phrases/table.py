"""Makes a rule of each table of resources/rules/phrases.toml."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change
from assistant.correction.grammar.sentence import Token
from assistant.correction.rules.phrases.pattern import Pattern
from assistant.correction.rules.sentence_rule import SentenceRule
from assistant.errors import UserError
from assistant.storage.resources import table


class TableRule(SentenceRule):
    """A rule that lists its errors, each with a lesson. Its parameters are a table's fields."""

    head_start = 1.5

    def __init__(
        self,
        name: str,
        *,
        kind: str,
        lesson: str,
        examples: Sequence[str],
        counter_examples: Sequence[str],
        phrases: Mapping[str, str],
    ) -> None:
        self.name = name
        self.kind = Kind(kind)
        self.lesson = lesson
        self.examples = examples
        self.counter_examples = counter_examples
        self.patterns = [_pattern(notation, its_lesson) for notation, its_lesson in phrases.items()]
        self._by_anchor: dict[str, list[Pattern]] = defaultdict(list)
        for pattern in self.patterns:
            for key in pattern.anchors:
                self._by_anchor[key].append(pattern)

    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        return filter(None, (pattern.change_at(token) for pattern in self._by_anchor.get(token.key, ())))


def table_rules() -> list[TableRule]:
    """Returns the rules in the order of their tables."""
    rows: dict[str, dict[str, Any]] = table("rules/phrases.toml")
    return [TableRule(name, **row) for name, row in rows.items()]


def _pattern(notation: str, lesson: str) -> Pattern:
    try:
        return Pattern(notation, lesson)
    except KeyError as error:
        raise UserError(f"The phrase “{notation}” of rules/phrases.toml names an unknown set: {error}") from None
    except ValueError as error:
        raise UserError(f"The phrase “{notation}” of rules/phrases.toml is faulty: {error}") from None
