"""The first stage of correction, which runs the rules on one word and gathers their proposals."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from assistant.correction.exemptions import Exemptions
from assistant.correction.fix import Proposal
from assistant.correction.rules.order import PROPOSERS, STRAY_KEY_PROPOSERS
from assistant.correction.rules.rule import RuleContext
from assistant.correction.speller import Speller
from assistant.correction.vocabulary import Vocabulary
from assistant.correction.word_in_context import WordInContext
from assistant.english.lexicon import Lexicon, Rarity
from assistant.english.short_words import is_strictly_everyday
from assistant.text.edit import Edit
from assistant.text.mistyped import has_stray_key

# The lexicon has nearly every string of up to this many letters, so being listed says nothing for one.
_ALWAYS_LISTED_LETTERS = 2


@dataclass(frozen=True)
class Findings:
    """What the rules make of one word. None of the proposals is weighed yet."""

    proposals: Sequence[Proposal] = ()
    is_suspect: bool = False


class Proposers:
    """All the rules that make proposals, set up for one writer's vocabulary."""

    def __init__(self, lexicon: Lexicon, speller: Speller, vocabulary: Vocabulary) -> None:
        self._lexicon = lexicon
        self._speller = speller
        self._vocabulary = vocabulary
        self._exemptions = Exemptions(lexicon, speller, vocabulary)

    def is_exempt(self, word: WordInContext) -> bool:
        """Whether the word is taken as meant, however it is spelt."""
        return self._exemptions.cover(word)

    def is_suspect(self, word: WordInContext) -> bool:
        """Whether the word may well be wrong in any context: it is unknown, or so rare that most uses are slips."""
        return self._is_unknown_or_rare(word) and not self.is_exempt(word)

    def examine(self, word: WordInContext) -> Findings:
        """Returns the word's other readings in the rules' order, and whether it is suspect."""
        if self.is_exempt(word):
            return Findings()
        is_suspect = self._is_unknown_or_rare(word)
        context = RuleContext(self._lexicon, self._speller, self._vocabulary, is_suspect)
        proposers = STRAY_KEY_PROPOSERS if has_stray_key(word.text) else PROPOSERS
        proposals = (proposal for proposer in proposers for proposal in proposer.propose(word, context))
        return Findings(_distinct_changes(proposals), is_suspect)

    def _is_unknown_or_rare(self, word: WordInContext) -> bool:
        if is_strictly_everyday(word.key, self._lexicon):
            return False
        if word.looks_like_name:
            return not self._lexicon.is_spelt_right(word.text)
        return self._lexicon.rarity(word.text) >= Rarity.RARE or len(word.key) <= _ALWAYS_LISTED_LETTERS


def _distinct_changes(proposals: Iterable[Proposal]) -> list[Proposal]:
    """Returns one proposal for each edit that changes something: the first one made, at the lowest cost."""
    by_edit: dict[Edit, Proposal] = {}
    for proposal in proposals:
        first = by_edit.setdefault(proposal.edit, proposal)
        if proposal.cost < first.cost:
            by_edit[proposal.edit] = replace(first, cost=proposal.cost)
    return [proposal for edit, proposal in by_edit.items() if edit.new != edit.old]
