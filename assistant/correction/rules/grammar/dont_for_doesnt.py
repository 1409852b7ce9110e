"""The rule for "she dont"."""

from collections.abc import Iterator

from assistant.correction.rules.grammar.base import SURE_COST, Form, GrammarContext, GrammarRule
from assistant.correction.word_in_context import WordInContext
from assistant.english.word_sets import THIRD_PERSON_SINGULAR_PRONOUNS


class DontForDoesnt(GrammarRule):
    """A "dont" that lacks both its apostrophe and its agreement."""

    name = "dont-for-doesnt"
    lesson = "“He”, “she” and “it” take “doesn't”."
    examples = ("She [dont>doesn't] like it.", "It really [dont>doesn't] matter.")
    counter_examples = ("They [dont] like it.", "If you see it, [dont] touch it.")
    keys = frozenset(["dont"])

    def forms(self, word: WordInContext, context: GrammarContext) -> Iterator[Form]:
        if context.previous in THIRD_PERSON_SINGULAR_PRONOUNS:
            yield Form("doesn't", SURE_COST)
