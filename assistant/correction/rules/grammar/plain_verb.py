"""The rule for "did you went"."""

from collections.abc import Iterator

from assistant.correction.rules.grammar.base import LIKELY_COST, OPEN_COST, Form, GrammarContext, GrammarRule
from assistant.correction.word_in_context import WordInContext
from assistant.english.word_sets import MODALS_AND_DO

_WANT_PLAIN_VERB = MODALS_AND_DO | {"to"}


class PlainVerb(GrammarRule):
    """A verb with an ending after a modal, "do" or "to". A noun may follow "to" as well, so there it is open."""

    name = "plain-verb"
    lesson = "After a modal, “do” or “to”, a verb has its plain form."
    examples = ("Did you [went>go] there?", "She can [swims>swim] well.", "I want to [asked>ask] you.")
    counter_examples = ("Did you [go] there?", "I look forward to [seeing] you.")

    def forms(self, word: WordInContext, context: GrammarContext) -> Iterator[Form]:
        if context.governor not in _WANT_PLAIN_VERB or word.key.endswith("ing") or not context.takes_endings:
            return
        for stem in context.stems:
            yield Form(stem, OPEN_COST if context.governor == "to" else LIKELY_COST)
