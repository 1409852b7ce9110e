"""The rule for "oft he"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind, Proposal
from assistant.correction.rules.rule import RuleContext, ScoredRule
from assistant.correction.rules.spacing.base import spaced, stray_space_cost, two_word_splits
from assistant.correction.word_in_context import WordInContext


class MisplacedSpace(ScoredRule):
    """A space that came one letter early or late."""

    name = "misplaced-space"
    kind = Kind.SPACING
    lesson = "The space is in the wrong place."
    examples = ("Here is a copy [oft he>of the] letter.", "Here is [th eletter>the letter] now.")
    counter_examples = ("Here is a [copy] of the letter.", "Here is a copy [ofth] e letter.")

    def propose(self, word: WordInContext, context: RuleContext) -> Iterator[Proposal]:
        lexicon = context.lexicon
        for first, second in two_word_splits(word.key + word.key_at(1), lexicon):
            if abs(len(first) - len(word.key)) == 1:
                edit = word.edit(spaced((first, second), lexicon), word.neighbour(1))
                yield self.proposal(edit, stray_space_cost(word, lexicon))
