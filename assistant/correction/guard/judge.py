"""Decides the verdict on a proposal, from the meaning checks and the odds."""

from dataclasses import dataclass
from functools import cached_property

from assistant.correction.fix import Fix, Proposal, Verdict
from assistant.correction.guard.contrasts import Contrast
from assistant.correction.guard.meaning_checks import MeaningChecks, is_far_leap
from assistant.correction.guard.odds import Odds, says_the_same
from assistant.correction.guard.plain_slips import gives_another_word, is_plain_slip
from assistant.correction.guard.reasons import Reason
from assistant.correction.guard.verdicts import accepted, refused
from assistant.correction.guard.word_status import is_possible_word, may_change_name
from assistant.correction.word_in_context import WordInContext
from assistant.english.lexicon import Lexicon, Rarity
from assistant.english.meaning import MeaningClass, is_drug, meanings
from assistant.text.words import fold

# All these figures were chosen on the tuning half of the correction benchmark.
# The least probability for each verdict.
PROPOSE_PROBABILITY = 0.48
PROPOSE_FOR_NAME_PROBABILITY = 0.7
APPLY_PROBABILITY = 0.96
# Beside a right word that the lexicon lacks, another unknown string may well be jargon too.
APPLY_AMONG_JARGON_PROBABILITY = 0.99
# A word must also be this likely to be wrong in some way, since a false alarm is worse than a wrong guess at a typo.
WRONG_PROBABILITY = 0.55
# An n-gram model sees so little of a sentence that this is its threshold for a real word.
WRONG_REAL_WORD_BY_NGRAMS_PROBABILITY = 0.97
# For a writer whose other words are seen to be misspelt, the threshold to propose is this much lower, and so is that
# for a non-word to be wrong.
WEAK_SPELLER_ALLOWANCE = 0.12
# What the setting `boldness` adds to the thresholds to propose and to be wrong. It never lowers that for a name.
CAUTION_BY_BOLDNESS = {"careful": 0.25, "normal": 0.0, "bold": -0.15}
# The lead that a fix must have over each of its contrasts, for each verdict.
PROPOSE_LEAD_NATS = 2.5
APPLY_LEAD_NATS = 6.0
# A fix must be this many times as likely as a reading with a negation, a number or a drug that it lacks.
RATIO_OVER_CRITICAL_RIVAL = 5.0
# And this many times as likely as a reading that lies nearer to the typed keys.
RATIO_OVER_NEARER_RIVAL = 3.5
# A name is repaired only of one slip, or of an error that costs at most this much. A writer who misspells may stray
# further from a common one that is all but certain: "Egnilsh".
MOST_NAME_COST_NATS = 7.0


@dataclass(frozen=True)
class _Refusal:
    """Why a proposal is refused."""

    reason: Reason
    # The other reading that the reason quotes, if it does.
    rival_text: str = ""


@dataclass(frozen=True)
class _Candidate:
    """One proposal for a word, with all that its verdict depends on."""

    word: WordInContext
    proposal: Proposal
    odds: Odds
    # The closest first.
    contrasts: list[Contrast]

    @cached_property
    def probability(self) -> float:
        return self.odds.of(self.proposal)

    @cached_property
    def ruled_out(self) -> list[Proposal]:
        """The contrasting readings over which the proposal has a clear lead."""
        return [other.proposal for other in self.contrasts if other.proposal and other.lead >= PROPOSE_LEAD_NATS]

    @cached_property
    def confidence(self) -> float:
        """The probability, and with it what the odds gave to the contrasts that are ruled out."""
        return min(1.0, self.probability + sum(self.odds.proposed[other] for other in self.ruled_out))

    def rivals(self) -> list[Proposal]:
        """The other readings that are still open, the likeliest first."""
        ruled_out = self.ruled_out
        others = (other for other in self.odds.proposed if not says_the_same(other, self.proposal))
        return sorted((other for other in others if other not in ruled_out), key=self.odds.of, reverse=True)


class Guard:
    """Judges a change of words, by three questions in turn.

    1. Does anything speak against it, however likely it is? Then it is refused.
    2. Is it too unlikely, by itself or beside a rival reading? Then it is refused too.
    3. Is it a plain slip that is all but certain? Then it is applied, and otherwise proposed.
    """

    def __init__(self, lexicon: Lexicon, checks: MeaningChecks, boldness: str) -> None:
        self._lexicon = lexicon
        self._checks = checks
        self._caution = CAUTION_BY_BOLDNESS[boldness]

    def best_fix(self, word: WordInContext, odds: Odds) -> Fix | None:
        """The likeliest proposal with its verdict, or None if the word is likelier as it is.

        The odds may favour "safe" for "usafe". The keys favour its contrast "unsafe", which is then taken.
        """
        best_fix = self.judge(word, odds.best, odds)
        if best_fix.verdict is not Verdict.REFUSE:
            return best_fix
        for contrast in self._checks.contrasts.find(odds.best, odds.evidence):
            if contrast.proposal:
                fix = self.judge(word, contrast.proposal, odds)
                if fix.verdict is not Verdict.REFUSE:
                    return fix
        return best_fix if odds.of(odds.best) > odds.as_typed else None

    def judge(self, word: WordInContext, proposal: Proposal, odds: Odds) -> Fix:
        """The verdict on one of the proposals that the odds have."""
        contrasts = sorted(self._checks.contrasts.find(proposal, odds.evidence), key=lambda contrast: contrast.lead)
        candidate = _Candidate(word, proposal, odds, contrasts)
        if refusal := self._objection(candidate) or self._doubt(candidate):
            return refused(proposal.edit, refusal.reason, proposal.kind, candidate.confidence, refusal.rival_text)
        verdict = Verdict.APPLY if self._is_certain(candidate) else Verdict.PROPOSE
        return accepted(proposal, verdict, candidate.confidence)

    def _objection(self, candidate: _Candidate) -> _Refusal | None:
        """What speaks against the proposal, however likely it is."""
        proposal = candidate.proposal
        if reason := self._checks.objection(candidate.word, proposal):
            return _Refusal(reason)
        if reason := self._checks.objection_in_sentence(proposal, candidate.odds.evidence):
            return _Refusal(reason)
        for contrast in candidate.contrasts:
            if contrast.lead < PROPOSE_LEAD_NATS:
                return _Refusal(Reason.CHOOSES_BETWEEN_MEANINGS, contrast.text)
        if self._strays_from_name(candidate):
            return _Refusal(Reason.CHANGES_NAME)
        if self._replaces_possible_word(candidate):
            return _Refusal(Reason.CHANGES_POSSIBLE_WORD)
        if is_far_leap(proposal) and not candidate.odds.writer_misspells:
            return _Refusal(Reason.IS_FAR_LEAP)
        return None

    def _strays_from_name(self, candidate: _Candidate) -> bool:
        proposal = candidate.proposal
        if proposal.cost <= MOST_NAME_COST_NATS or proposal.slips <= 1:
            return False
        is_common = self._lexicon.key_rarity(fold(proposal.edit.new)) <= Rarity.COMMON
        if is_common and candidate.odds.writer_misspells and candidate.probability >= APPLY_PROBABILITY:
            return False
        return may_change_name(candidate.word, proposal, self._lexicon)

    def _replaces_possible_word(self, candidate: _Candidate) -> bool:
        """Whether it puts another word for one that may exist and that can stand here: "memorize" for "memoize"."""
        evidence = candidate.odds.evidence
        return (
            evidence.is_suspect
            and gives_another_word(candidate.proposal)
            and is_possible_word(candidate.word.key, self._lexicon)
            and not self._checks.cannot_stand(None, candidate.proposal, evidence)
        )

    def _doubt(self, candidate: _Candidate) -> _Refusal | None:
        """Why the proposal is not likely enough, or None if it is."""
        odds = candidate.odds
        is_name = may_change_name(candidate.word, candidate.proposal, self._lexicon)
        is_unlikely = candidate.confidence < self._threshold_to_propose(odds, is_name)
        may_be_right = 1 - odds.as_typed < self._threshold_to_be_wrong(odds)
        if is_unlikely or may_be_right:
            return _likeliest_alternative(candidate, is_name)
        return self._close_rival(candidate)

    def _caution_for_writer(self, odds: Odds) -> float:
        return self._caution - WEAK_SPELLER_ALLOWANCE if odds.writer_misspells else self._caution

    def _threshold_to_propose(self, odds: Odds, is_name: bool) -> float:
        threshold = PROPOSE_PROBABILITY + self._caution_for_writer(odds)
        return max(threshold, PROPOSE_FOR_NAME_PROBABILITY) if is_name else threshold

    def _threshold_to_be_wrong(self, odds: Odds) -> float:
        if odds.evidence.is_suspect:
            return WRONG_PROBABILITY + self._caution_for_writer(odds)
        if self._checks.model_reads_sentences:
            return WRONG_PROBABILITY + self._caution
        return WRONG_REAL_WORD_BY_NGRAMS_PROBABILITY

    def _close_rival(self, candidate: _Candidate) -> _Refusal | None:
        """Refuses a proposal with too small a lead over a reading that is nearer the keys, or that matters more."""
        proposal = candidate.proposal
        odds = candidate.odds
        confidence = candidate.confidence
        for rival in candidate.rivals():
            if rival.cost < proposal.cost and RATIO_OVER_NEARER_RIVAL * odds.of(rival) > confidence:
                return _Refusal(Reason.RIVAL_MAY_BE_MEANT, rival.edit.new)
            is_as_near = rival.cost <= proposal.cost and not self._checks.cannot_stand(rival, proposal, odds.evidence)
            is_plausible = is_as_near or RATIO_OVER_CRITICAL_RIVAL * odds.of(rival) > confidence
            if is_plausible and _critical_meanings(rival) - _critical_meanings(proposal):
                return _Refusal(Reason.CHOOSES_BETWEEN_MEANINGS, rival.edit.new)
        return None

    def _is_certain(self, candidate: _Candidate) -> bool:
        """Whether autocorrect may apply it."""
        odds = candidate.odds
        threshold = APPLY_AMONG_JARGON_PROBABILITY if odds.is_among_jargon else APPLY_PROBABILITY
        return (
            candidate.probability >= threshold
            and all(contrast.lead >= APPLY_LEAD_NATS for contrast in candidate.contrasts)
            and is_plain_slip(candidate.word, candidate.proposal, odds, self._lexicon)
        )


def _likeliest_alternative(candidate: _Candidate, is_name: bool) -> _Refusal:
    """Says what else the word may be, for a proposal that is under a threshold."""
    odds = candidate.odds
    rivals = candidate.rivals()
    if rivals and odds.of(rivals[0]) > max(odds.as_typed, odds.lacking):
        return _Refusal(Reason.RIVAL_MAY_BE_MEANT, rivals[0].edit.new)
    if is_name:
        return _Refusal(Reason.MAY_CHANGE_NAME)
    if odds.evidence.is_suspect and odds.lacking > odds.as_typed:
        return _Refusal(Reason.UNKNOWN_WORD_MAY_BE_MEANT)
    return _Refusal(Reason.MAY_BE_RIGHT)


def _critical_meanings(proposal: Proposal) -> set[str]:
    """The negation, the number and the drugs in a reading, where it has them. To lose one does the most harm."""
    keys = fold(proposal.edit.new).split()
    critical = set(filter(is_drug, keys))
    for meaning_class, meaning in meanings(keys).items():
        if meaning_class in (MeaningClass.NEGATION, MeaningClass.NUMBER):
            critical.add(f"{meaning_class} {meaning}")
    return critical
