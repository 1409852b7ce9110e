"""The rule for "tomor row"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind, Proposal
from assistant.correction.rules.rule import RuleContext, ScoredRule
from assistant.correction.rules.spacing.base import may_be_made_by_spacing, stray_space_cost
from assistant.correction.word_in_context import WordInContext


class SplitWord(ScoredRule):
    """A word with a space inside it."""

    name = "split-word"
    kind = Kind.SPACING
    lesson = "This is written as one word."
    examples = ("Do you want to come [tomor row>tomorrow]?", "I did it all by [my self>myself].")
    counter_examples = ("Do you want the [front] row?", "We met [a] Round there.")

    def propose(self, word: WordInContext, context: RuleContext) -> Iterator[Proposal]:
        lexicon = context.lexicon
        joined = word.key + word.key_at(1)
        if may_be_made_by_spacing(joined, lexicon):
            edit = word.edit(lexicon.usual_form(joined), word.neighbour(1))
            yield self.proposal(edit, stray_space_cost(word, lexicon))
