"""The rule for "two apple's"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind, Proposal
from assistant.correction.rules.rule import RuleContext, ScoredRule
from assistant.correction.word_in_context import WordInContext

# In nats, chosen on the tuning half of the correction benchmark.
_STRAY_APOSTROPHE_COST = 2.0
_SHORTEST_WORD_CHARACTERS = 4


class PossessiveForPlural(ScoredRule):
    """A word in "'s" that may be a plural."""

    name = "possessive-for-plural"
    kind = Kind.APOSTROPHE
    lesson = "A plural takes no apostrophe."
    examples = ("We saw two [otter's>otters] there.",)
    counter_examples = ("The [children's] room is here.", "Mind your [p's] and q's.")

    def propose(self, word: WordInContext, context: RuleContext) -> Iterator[Proposal]:
        key = word.key
        if len(key) < _SHORTEST_WORD_CHARACTERS or not key.endswith("'s") or word.is_before_apostrophe:
            return
        plural = key.removesuffix("'s") + "s"
        if context.lexicon.is_spelt_right(plural):
            yield self.proposal(word.edit(plural), _STRAY_APOSTROPHE_COST)
