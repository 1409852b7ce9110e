"""The rule for "forbthe"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind, Proposal
from assistant.correction.rules.rule import RuleContext, ScoredRule
from assistant.correction.rules.spacing.base import may_be_made_by_spacing, spaced
from assistant.correction.word_in_context import WordInContext

# In nats, chosen on the tuning half of the correction benchmark.
_LETTER_FOR_SPACE_COST = 5.0
_KEYS_ABOVE_SPACE_BAR = "cvbnm"


class LetterForSpace(ScoredRule):
    """Two words with a letter between them that was struck for the space bar."""

    name = "letter-for-space"
    kind = Kind.SPACING
    lesson = "A letter was typed in the place of a space."
    examples = ("Thanks [forbthe>for the] update.",)
    counter_examples = ("Thanks [forqthe] update.", "We [forbid] it.")

    def propose(self, word: WordInContext, context: RuleContext) -> Iterator[Proposal]:
        if not context.is_suspect or word.looks_like_name:
            return
        key = word.key
        for at, letter in enumerate(key):
            if letter not in _KEYS_ABOVE_SPACE_BAR:
                continue
            pair = (key[:at], key[at + 1 :])
            if all(may_be_made_by_spacing(part, context.lexicon) for part in pair):
                yield self.proposal(word.edit(spaced(pair, context.lexicon)), _LETTER_FOR_SPACE_COST)
