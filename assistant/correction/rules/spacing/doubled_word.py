"""The rule for "the the"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind, Proposal
from assistant.correction.rules.rule import RuleContext, ScoredRule
from assistant.correction.rules.spacing.base import next_word_in_reach
from assistant.correction.word_in_context import WordInContext
from assistant.english.word_sets import words_named

# In nats, chosen on the tuning half of the correction benchmark.
_DOUBLED_COST = 1.0
_SOMETIMES_RIGHT_COST = 6.0
_RIGHTLY_DOUBLED = words_named("rightly-doubled")
_SOMETIMES_RIGHTLY_DOUBLED = words_named("sometimes-rightly-doubled")


class DoubledWord(ScoredRule):
    """A word that was typed twice in a row."""

    name = "doubled-word"
    kind = Kind.DOUBLED
    lesson = "The word is typed twice."
    examples = ("She sat on [the the>the] bench.", "[The the>The] bench is wet.")
    counter_examples = ("She [had] had enough.", "I think I [will] Will said.", "We saw [the]\nthe road.")

    def propose(self, word: WordInContext, context: RuleContext) -> Iterator[Proposal]:
        key = word.key
        if key != word.key_at(1) or key in _RIGHTLY_DOUBLED:
            return
        repeat = next_word_in_reach(word)
        if repeat and not repeat.text[0].isupper():
            cost = _SOMETIMES_RIGHT_COST if key in _SOMETIMES_RIGHTLY_DOUBLED else _DOUBLED_COST
            yield self.proposal(word.edit(word.text, repeat), cost)
