"""The rule for "she can has"."""

from collections.abc import Iterator

from assistant.correction.rules.grammar.base import LIKELY_COST, Form, GrammarContext, GrammarRule
from assistant.correction.word_in_context import WordInContext
from assistant.english.word_sets import PLURAL_OF_AUXILIARY


class PlainAuxiliary(GrammarRule):
    """A "has" or a "does" after a modal, "do" or "to", which want the plain form."""

    name = "plain-auxiliary"
    lesson = "After a modal, “do” or “to”, a verb has its plain form."
    examples = ("She must [has>have] left.", "Does she [has>have] two dogs?", "He wants to [does>do] it.")
    counter_examples = ("She [has] two dogs.",)
    keys = frozenset(["has", "does"])

    def forms(self, word: WordInContext, context: GrammarContext) -> Iterator[Form]:
        if context.follows_modal_or_to:
            yield Form(PLURAL_OF_AUXILIARY[word.key], LIKELY_COST)
