"""The rule for "much people"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change, replacement
from assistant.correction.grammar.sentence import Token
from assistant.correction.grammar.tags import put, word_of
from assistant.correction.rules.sentence_rule import SentenceRule

# For each determiner, the one that is written in its place, and the lesson.
_CONFUSED = {
    "this": ("these", "“This” goes with one thing, and “these” with several."),
    "these": ("this", "“These” goes with several things, and “this” with one."),
    "that": ("those", "“That” goes with one thing, and “those” with several."),
    "those": ("that", "“Those” goes with several things, and “that” with one."),
    "much": ("many", "“Much” goes with what cannot be counted, and “many” with what can."),
    "many": ("much", "“Many” goes with what can be counted, and “much” with what cannot."),
    "other": ("another", "“Another” goes with one thing, and “other” with several."),
    "another": ("other", "“Another” goes with one thing, and “other” with several."),
}


class DeterminerAgreement(SentenceRule):
    """A word such as "this" or "much" that does not suit the number of its noun."""

    name = "determiner-agreement"
    kind = Kind.AGREEMENT
    lesson = "A determiner has to agree with its noun."
    examples = ("There were too [much>many] people at the party.",)
    counter_examples = ("I do not have [much] money.",)
    tags = tuple(map(put, _CONFUSED))

    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        typed, lesson = _CONFUSED[word_of(tag)]
        if token.key == typed:
            yield replacement(token, word_of(tag), lesson)
