"""The rule for "my sisters car"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind, Proposal
from assistant.correction.rules.rule import RuleContext, ScoredRule
from assistant.correction.word_in_context import WordInContext

# In nats, chosen on the tuning half of the correction benchmark.
_MISSING_APOSTROPHE_COST = 1.0
_SHORTEST_WORD_CHARACTERS = 4


class PluralForPossessive(ScoredRule):
    """A word in "s" that may be a possessive without its apostrophe."""

    name = "plural-for-possessive"
    kind = Kind.APOSTROPHE
    lesson = "An apostrophe shows whose it is."
    examples = ("I borrowed my [sisters>sister's] car.",)
    counter_examples = ("I borrowed my [sisters]' car.", "I took the [bus] home.")

    def propose(self, word: WordInContext, context: RuleContext) -> Iterator[Proposal]:
        key = word.key
        if len(key) < _SHORTEST_WORD_CHARACTERS or not key.endswith("s") or key.endswith("'s"):
            return
        if not word.is_before_apostrophe and context.lexicon.knows(key.removesuffix("s")):
            yield self.proposal(word.edit(word.text[:-1] + "'s"), _MISSING_APOSTROPHE_COST)
