"""The rule for "insteadof" and "letmeknow"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind, Proposal
from assistant.correction.rules.rule import RuleContext, ScoredRule
from assistant.correction.rules.spacing.base import (
    BETWEEN_REAL_WORDS_COST,
    may_be_made_by_spacing,
    spaced,
    two_word_splits,
)
from assistant.correction.word_in_context import WordInContext
from assistant.english.lexicon import Lexicon, Rarity

# In nats, chosen on the tuning half of the correction benchmark.
_MISSING_SPACE_COST = 3.5


class MissingSpace(ScoredRule):
    """Two words that were run together, or three where the string is suspect."""

    name = "missing-space"
    kind = Kind.SPACING
    lesson = "These are separate words."
    examples = ("Take the train [insteadof>instead of] the bus.", "Please [letmeknow>let me know] soon.")
    counter_examples = ("We drove to [Newport] today.", "Take the [train] home.")

    def propose(self, word: WordInContext, context: RuleContext) -> Iterator[Proposal]:
        if word.looks_like_name:
            return
        lexicon = context.lexicon
        cost = _MISSING_SPACE_COST if context.is_suspect else _MISSING_SPACE_COST + BETWEEN_REAL_WORDS_COST
        for pair in two_word_splits(word.key, lexicon):
            yield self.proposal(word.edit(spaced(pair, lexicon)), cost)
        if context.is_suspect:
            for triple in _three_word_splits(word.key, lexicon):
                yield self.proposal(word.edit(spaced(triple, lexicon)), 2 * _MISSING_SPACE_COST)


def _three_word_splits(key: str, lexicon: Lexicon) -> Iterator[tuple[str, str, str]]:
    """Yields splits into common words only, since almost any long string is three rare ones."""
    for cut in range(1, len(key) - 1):
        first = key[:cut]
        if not may_be_made_by_spacing(first, lexicon):
            continue
        for second, third in two_word_splits(key[cut:], lexicon):
            if all(lexicon.key_rarity(part) <= Rarity.COMMON for part in (first, second, third)):
                yield first, second, third
