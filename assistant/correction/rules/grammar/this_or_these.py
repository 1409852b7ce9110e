"""The rule for "this books"."""

from collections.abc import Iterator

from assistant.correction.rules.grammar.base import OPEN_COST, Form, GrammarContext, GrammarRule
from assistant.correction.word_in_context import WordInContext
from assistant.english.word_sets import DEMONSTRATIVES, FORMS_OF_BE, NEVER_START_A_NOUN_PHRASE

# Before one of these the word stands for itself, and either may be meant: "use these to". A verb would tell.
_SHOW_NO_NUMBER = NEVER_START_A_NOUN_PHRASE - FORMS_OF_BE


class ThisOrThese(GrammarRule):
    """A "this" that may be meant as "these", or the reverse. The model tells which one the next words agree with."""

    name = "this-or-these"
    lesson = "“This” goes with one thing, and “these” with several."
    examples = ("I like [this>these] books.", "[These>This] is my house.")
    counter_examples = ("Use [these] to open it.", "I like [this].")
    keys = DEMONSTRATIVES

    def forms(self, word: WordInContext, context: GrammarContext) -> Iterator[Form]:
        next_key = word.key_at(1)
        if next_key and next_key not in _SHOW_NO_NUMBER:
            yield Form("these" if word.key == "this" else "this", OPEN_COST)
