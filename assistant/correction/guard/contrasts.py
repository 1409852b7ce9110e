"""Finds the readings that would suit the sentence as well as a proposal does, and that state something else.

A language model cannot choose between "safe" and "unsafe", "sixty" and "sixteen", or two drugs: it prefers whichever
is commoner. So only the typed keys may choose between such readings, unless one of them plainly does not fit.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from rapidfuzz.distance import OSA

from assistant.correction.fix import Evidence, Kind, Proposal
from assistant.correction.speller import Speller
from assistant.english.lexicon import Lexicon
from assistant.english.meaning import are_contrasting, is_drug, negated, opposites
from assistant.text.words import fold

# These figures were chosen on the tuning half of the correction benchmark.
# The language model prefers "safe" to "unsafe" only because more things are. This much of a preference is ignored.
MERE_PREFERENCE_NATS = 4.0
# Two readings explain the keys alike if their costs differ by no more than this.
EQUAL_COST_MARGIN_NATS = 1.0
# How much less likely an opposite is when nobody has been seen to write it.
UNATTESTED_OPPOSITE_COST_NATS = 3.5
# No opposite is coined for a shorter word.
LEAST_LETTERS_FOR_OPPOSITE = 5


@dataclass(frozen=True)
class Contrast:
    """Another reading that suits the sentence as well as a proposal does, and that states something else."""

    text: str
    # By how many nats the proposal is favoured over it.
    lead: float
    # None if the search did not think of it.
    proposal: Proposal | None = None


class ContrastFinder:
    """Lists a proposal's contrasts, both among the search's readings and beyond them."""

    def __init__(self, lexicon: Lexicon, speller: Speller, model_reads_sentences: bool) -> None:
        self._lexicon = lexicon
        self._speller = speller
        self._model_reads_sentences = model_reads_sentences

    def find(self, proposal: Proposal, evidence: Evidence) -> Iterator[Contrast]:
        if not evidence.is_suspect or proposal.kind is Kind.CAPITAL:
            return
        new = fold(proposal.edit.new)
        scored = {fold(other.edit.new): other for other in evidence.proposals if other.edit.old == proposal.edit.old}
        for key, other in scored.items():
            if are_contrasting(new, key):
                yield Contrast(other.edit.new, self._lead_over_scored(proposal, other, evidence), other)
        yield from self._unscored_negation(proposal, scored)
        yield from self._unscored_opposites(proposal, scored)

    def _lead_over_scored(self, proposal: Proposal, other: Proposal, evidence: Evidence) -> float:
        """The sentence may settle what the keys leave open, but it never overturns them, and never chooses a drug.

        If the keys favour the proposal by 2 nats and the model by 7, of which 4 are a mere preference, it leads by 5.
        """
        by_keys = other.cost - proposal.cost
        keys_favour_other = by_keys < -EQUAL_COST_MARGIN_NATS
        if keys_favour_other or not self._model_reads_sentences or is_drug(fold(proposal.edit.new)):
            return by_keys
        preference = evidence.fits[proposal].gain - evidence.fits[other].gain
        ignored = max(-MERE_PREFERENCE_NATS, min(preference, MERE_PREFERENCE_NATS))
        return by_keys + preference - ignored

    def _unscored_negation(self, proposal: Proposal, scored: Collection[str]) -> Iterator[Contrast]:
        """Yields "doesn't" beside "does", where it is at most one slip further from the typed string."""
        typed = fold(proposal.edit.old)
        negation = negated(fold(proposal.edit.new))
        is_near = OSA.distance(typed, negation.replace("'", "")) <= proposal.slips + 1
        if is_near and self._lexicon.knows(negation) and negation not in scored:
            yield Contrast(negation, self._speller.cost(typed, negation) - proposal.cost)

    def _unscored_opposites(self, proposal: Proposal, scored: Collection[str]) -> Iterator[Contrast]:
        """Yields the opposites that a writer could coin, where they are no further from the typed string."""
        typed = fold(proposal.edit.old)
        new = fold(proposal.edit.new)
        if len(new) < LEAST_LETTERS_FOR_OPPOSITE or not new.isalpha():
            return
        for opposite in opposites(new, productive_only=True).difference(scored, [typed]):
            if OSA.distance(typed, opposite) > proposal.slips:
                continue
            lead = self._speller.cost(typed, opposite) - proposal.cost
            attestation = self._lexicon.attested[opposite]
            if attestation.is_word and attestation.zipf:
                yield Contrast(opposite, lead)
            elif _may_be_coined(opposite, new):
                yield Contrast(opposite, lead + UNATTESTED_OPPOSITE_COST_NATS)


def _may_be_coined(opposite: str, word: str) -> bool:
    """Nobody coins "derstand" from "understand", and few would coin a word with "a"."""
    return not word.endswith(opposite) and opposite != f"a{word}"
