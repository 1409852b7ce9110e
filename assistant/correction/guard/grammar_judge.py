"""Decides the verdict on a candidate of the grammar check, from its meaning and from its two scores.

The scores are the tagger's log odds, and the gain that the language model gives. They are added with weights, and the
sum has to pass the threshold of the candidate's kind. No such fix is ever applied unasked.
"""

import math

from assistant.correction.fix import Fix, Kind, Proposal, Verdict
from assistant.correction.grammar.candidates import Candidate
from assistant.correction.grammar.change import Change
from assistant.correction.guard.grammar_meaning import objection_to
from assistant.correction.guard.reasons import Reason
from assistant.correction.guard.verdicts import accepted, refused
from assistant.text.words import fold

# All these figures were chosen on the tuning half of the grammar benchmark. Scores are in nats.
GAIN_WEIGHTS = {"neural": 0.8, "ngram": 0.3}
# A shorter text is likelier whatever it says. So each token that is dropped takes this much from the gain, and each
# that is added gives it.
NATS_PER_TOKEN = 1.0
# So is a commoner word. This share of what a swap gains by that alone is taken off.
FREQUENCY_SHARE = 0.6
# Past these, neither score says anything new. So the tagger alone cannot get a fix through, however sure it is.
MOST_LOG_ODDS = 2.0
MOST_GAIN_NATS = 10.0
THRESHOLDS = {
    Kind.ARTICLE: 3.5,
    Kind.PREPOSITION: 4.5,
    Kind.AGREEMENT: 3.5,
    Kind.VERB_FORM: 3.0,
    Kind.TENSE: 3.0,
    Kind.NUMBER: 2.0,
    Kind.WORD_FORM: 3.0,
    Kind.STRUCTURE: 2.5,
    Kind.PHRASE: 3.5,
    Kind.PUNCTUATION: 3.0,
}
# Both models misread the words around one that they hardly know. A listed phrase is wrong beside any.
JARGON_DOUBT_NATS = 4.0
# What the setting `boldness` adds to each threshold.
CAUTION_BY_BOLDNESS = {"careful": 1.5, "normal": 0.0, "bold": -1.0}
# The confidence of a fix at its threshold is about a half, and its log odds grow by this much with each nat of lead.
CONFIDENCE_SLOPE = 0.45


class GrammarGuard:
    """Judges a change of grammar: it refuses one that changes the meaning or is not needed, and proposes any other."""

    def __init__(self, family: str, boldness: str) -> None:
        """`family` is that of the language model."""
        self._gain_weight = GAIN_WEIGHTS[family]
        self._caution = CAUTION_BY_BOLDNESS[boldness]

    def may_pass(self, candidate: Candidate) -> bool:
        """Whether any gain could get the candidate through. Only then is it worth the language model's time."""
        return self.lead(candidate, math.inf) > 0 and objection_to(candidate) is None

    def lead(self, candidate: Candidate, gain: float) -> float:
        """Returns how far the candidate's score lies above its threshold."""
        added_tokens = len(candidate.change.new) - candidate.change.count
        fair_gain = gain + NATS_PER_TOKEN * added_tokens - FREQUENCY_SHARE * _gain_in_frequency(candidate.change)
        fair_gain = min(fair_gain, MOST_GAIN_NATS)
        score = min(candidate.log_odds, MOST_LOG_ODDS) + self._gain_weight * fair_gain
        score += candidate.rule.head_start - candidate.change.doubt
        if candidate.rule.tags and candidate.change.first.sentence.has_jargon:
            score -= JARGON_DOUBT_NATS
        return score - THRESHOLDS[candidate.rule.kind] - self._caution

    def judge(self, candidate: Candidate, gain: float, allowance: float = 0.0) -> Fix:
        """Returns the candidate as a fix, with its verdict. `allowance` lowers the threshold."""
        kind = candidate.rule.kind
        lead = self.lead(candidate, gain)
        confidence = 1 / (1 + math.exp(-CONFIDENCE_SLOPE * (lead + self._caution)))
        reason = objection_to(candidate) or (Reason.MAY_BE_RIGHT if lead + allowance <= 0 else None)
        if reason:
            fix = refused(candidate.edit, reason, kind, confidence)
        else:
            fix = accepted(Proposal(candidate.edit, kind, cost=0.0), Verdict.PROPOSE, confidence)
        return fix.credited_to(candidate.rule.name, candidate.lesson)


def _gain_in_frequency(change: Change) -> float:
    """Returns how much commoner the new word is than the old, in nats, if the change swaps one for one."""
    if change.count != 1 or len(change.new) != 1:
        return 0.0
    lexicon = change.first.sentence.lexicon
    return lexicon.log_frequency(fold(change.new[0])) - lexicon.log_frequency(change.first.key)
