"""The rule for "many book"."""

from collections.abc import Iterator

from assistant.correction.rules.grammar.base import OPEN_COST, Form, GrammarContext, GrammarRule
from assistant.correction.word_in_context import WordInContext
from assistant.english.inflection import with_s
from assistant.english.word_sets import words_named

_PLURAL_QUANTIFIERS = words_named("plural-quantifiers")


class PluralNoun(GrammarRule):
    """A singular noun right after a word such as "many" or "three"."""

    name = "plural-noun"
    lesson = "After a word for several, a noun is plural."
    examples = ("I have many [book>books] at home.", "They have three [child>children].")
    counter_examples = ("I have many [books] at home.", "I have one [book] at home.")

    def forms(self, word: WordInContext, context: GrammarContext) -> Iterator[Form]:
        if word.key_at(-1) not in _PLURAL_QUANTIFIERS or not context.takes_endings or context.stems:
            return
        plural = with_s(word.key)
        if context.lexicon.knows(plural):
            yield Form(plural, OPEN_COST)
