"""The rule for "new zealand"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind, Proposal
from assistant.correction.rules.capitals.missing_capital import MISSING_CAPITAL_COST
from assistant.correction.rules.rule import RuleContext, ScoredRule
from assistant.correction.word_in_context import WordInContext
from assistant.english.word_sets import words_named

# In nats. The first word is right in small letters too, so this costs a little more than one missing capital.
_PLACE_NAME_COST = MISSING_CAPITAL_COST + 1
_FIRST_WORDS = words_named("first-words-of-place-names")


class PlaceName(ScoredRule):
    """A word such as "new" or "lake" in small letters, before a name. Both words get their capitals."""

    name = "place-name"
    kind = Kind.CAPITAL
    lesson = "Each word of a place's name has a capital."
    examples = ("They moved to [new zealand>New Zealand].", "They moved to [south Africa>South Africa].")
    counter_examples = ("They moved to a [new] house.",)

    def propose(self, word: WordInContext, context: RuleContext) -> Iterator[Proposal]:
        if word.key not in _FIRST_WORDS or not word.text.islower() or not word.has_next_word_on_its_line:
            return
        second = context.lexicon.usual_form(word.key_at(1))
        if second.istitle():
            yield self.proposal(word.edit(f"{word.text.title()} {second}", word.neighbour(1)), _PLACE_NAME_COST)
