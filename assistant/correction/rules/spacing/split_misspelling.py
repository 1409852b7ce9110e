"""The rule for "tomor ow"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind, Proposal
from assistant.correction.rules.rule import RuleContext, ScoredRule
from assistant.correction.rules.spacing.base import are_both_words, may_be_made_by_spacing, stray_space_cost
from assistant.correction.word_in_context import WordInContext


class SplitMisspelling(ScoredRule):
    """A word with a space inside it, and one slip as well."""

    name = "split-misspelling"
    kind = Kind.SPELLING
    lesson = "This is one word, and it is misspelt."
    examples = ("Do you want to come [tomor ow>tomorrow]?",)
    counter_examples = ("Do you want to come [tomor] row?", "We walked [to] get her.")

    def propose(self, word: WordInContext, context: RuleContext) -> Iterator[Proposal]:
        lexicon = context.lexicon
        next_key = word.key_at(1)
        joined = word.key + next_key
        if are_both_words(word, lexicon) or may_be_made_by_spacing(joined, lexicon):
            return
        longer_part = max(len(word.key), len(next_key))
        for meant, slip_cost in context.speller.near(joined).items():
            # A word that is about as long as one part would repair that part and drop the other.
            if len(meant) > longer_part + 1:
                edit = word.edit(lexicon.usual_form(meant), word.neighbour(1))
                yield self.proposal(edit, stray_space_cost(word, lexicon) + slip_cost)
