"""Makes a rule of each row of resources/rules/table.toml. That file's header describes the fields."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from assistant.correction.fix import Kind
from assistant.correction.rules.grammar.base import LIKELY_COST, OPEN_COST, SURE_COST, Form, GrammarContext, GrammarRule
from assistant.correction.word_in_context import WordInContext
from assistant.english.word_sets import words_named
from assistant.errors import UserError
from assistant.storage.resources import table

_COST_OF_CERTAINTY = {"sure": SURE_COST, "likely": LIKELY_COST, "open": OPEN_COST}
# The search compares readings over a few words only, so it would misjudge an edit of more than this many.
_MOST_TYPED_WORDS = 2

# The folded words of a phrase, in order.
_Phrase = list[str]


class TableRule(GrammarRule):
    """A rule that swaps a word or two for others, given the words around them. Its parameters are a row's fields."""

    def __init__(
        self,
        name: str,
        *,
        kind: str,
        message: str,
        typed: str,
        meant: str,
        certainty: str,
        examples: Sequence[str],
        counter_examples: Sequence[str],
        after: Sequence[str] = (),
        before: Sequence[str] = (),
        not_before: Sequence[str] = (),
        needs_next_word: bool = False,
    ) -> None:
        self._typed = typed.split()
        if not 0 < len(self._typed) <= _MOST_TYPED_WORDS:
            raise ValueError(f"The rule {name} must have one or two typed words. Put the rest in `after` or `before`.")
        self.name = name
        self.kind = Kind(kind)
        self.message = message
        self.examples = examples
        self.counter_examples = counter_examples
        self.keys = frozenset(self._typed[:1])
        self._takes_next_word = len(self._typed) > 1
        self.is_always_scored = self._takes_next_word or bool(before)
        self._meant = meant
        self._cost = _COST_OF_CERTAINTY[certainty]
        self._after = _phrases(after)
        self._before = _phrases(before)
        self._not_before = _phrases(not_before)
        self._needs_next_word = needs_next_word

    def forms(self, word: WordInContext, context: GrammarContext) -> Iterator[Form]:
        if self._takes_next_word and not word.has_next_word_on_its_line:
            return
        if _stands_at(word, 0, self._typed) and self._fits_words_before(word, context) and self._fits_words_after(word):
            yield Form(self._meant, self._cost, self._takes_next_word)

    def _fits_words_before(self, word: WordInContext, context: GrammarContext) -> bool:
        if not self._after:
            return True
        last_steps = {-1, context.previous_step}
        return any(_stands_at(word, last + 1 - len(phrase), phrase) for phrase in self._after for last in last_steps)

    def _fits_words_after(self, word: WordInContext) -> bool:
        next_step = len(self._typed)
        if self._needs_next_word and not word.neighbour(next_step):
            return False
        if any(_stands_at(word, next_step, phrase) for phrase in self._not_before):
            return False
        return not self._before or any(_stands_at(word, next_step, phrase) for phrase in self._before)


def table_rules() -> list[TableRule]:
    """Returns the table's rules in the order of its rows."""
    return [_rule_of_row(name, row) for name, row in table("rules/table.toml").items()]


def _rule_of_row(name: str, row: dict[str, Any]) -> TableRule:
    try:
        return TableRule(name, **row)
    except KeyError as error:
        raise UserError(f"The row {name} of rules/table.toml has an unknown certainty or set: {error}") from None
    except (TypeError, ValueError) as error:
        raise UserError(f"The row {name} of rules/table.toml is faulty: {error}") from None


def _phrases(entries: Iterable[str]) -> list[_Phrase]:
    """Splits each entry into its words. An entry such as "@modals" stands for every word of that set."""
    phrases = []
    for entry in entries:
        if entry.startswith("@"):
            phrases += [[key] for key in words_named(entry.removeprefix("@"))]
        else:
            phrases.append(entry.split())
    return phrases


def _stands_at(word: WordInContext, first_step: int, phrase: _Phrase) -> bool:
    """Whether the phrase starts `first_step` words on from the word."""
    return all(word.key_at(step) == key for step, key in enumerate(phrase, first_step))
