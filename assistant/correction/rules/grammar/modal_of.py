"""The rule for "could of"."""

from collections.abc import Iterator

from assistant.correction.rules.grammar.base import LIKELY_COST, Form, GrammarContext, GrammarRule
from assistant.correction.word_in_context import WordInContext
from assistant.english.word_sets import MODALS

# These are nouns too: "a can of beans".
_MODALS_BEFORE_HAVE = MODALS - {"can", "will", "may"}


class ModalOf(GrammarRule):
    """An "of" for the "have" that sounds like it after a modal."""

    name = "modal-of"
    lesson = "After a modal, what sounds like “of” is “have”."
    examples = ("You could [of>have] told me.", "I would never [of>have] guessed.")
    counter_examples = ("You could [of] course tell me.", "Open a can [of] beans.", "You could [of]")
    keys = frozenset(["of"])

    def forms(self, word: WordInContext, context: GrammarContext) -> Iterator[Form]:
        if context.previous in _MODALS_BEFORE_HAVE and word.key_at(1) not in ("", "course"):
            yield Form("have", LIKELY_COST)
