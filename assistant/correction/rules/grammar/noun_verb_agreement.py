"""The rule for "my wife know"."""

from collections.abc import Iterator

from assistant.correction.rules.grammar.base import OPEN_COST, Form, GrammarContext, GrammarRule
from assistant.correction.word_in_context import WordInContext
from assistant.english.inflection import is_own_past, suffixed, with_s

# In nats. It is more than open, because the word may as well be a noun: "the bus stop".
_MISSING_S_COST = OPEN_COST + 1


class NounVerbAgreement(GrammarRule):
    """A verb that lacks its "s" after a determiner and a singular noun."""

    name = "noun-verb-agreement"
    lesson = "After a singular subject, a verb takes “-s”."
    examples = ("My wife [know>knows] him.",)
    counter_examples = ("My parents [know] him.", "My wife [knew] him.")

    def forms(self, word: WordInContext, context: GrammarContext) -> Iterator[Form]:
        if not context.follows_singular_noun or not context.takes_endings or context.stems:
            return
        is_verb = suffixed(word.key, "ing", context.lexicon) is not None
        if is_verb and not is_own_past(word.key) and context.lexicon.knows(with_s(word.key)):
            yield Form(with_s(word.key), _MISSING_S_COST)
