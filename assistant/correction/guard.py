"""The guard: every fix, from any source, gets its verdict here."""

from assistant.correction.fix import Evidence, Fix, Kind, Proposal, Verdict
from assistant.correction.meaning import MeaningRules
from assistant.correction.spot import Spot
from assistant.language.lexicon import Lexicon
from assistant.text.words import fold

# The least confidence for each verdict, chosen on the tuning half of the correction benchmark.
PROPOSE_FOR_NON_WORD = 0.55
PROPOSE_FOR_REAL_WORD = 0.8
PROPOSE_FOR_NAME = 0.93
APPLY = 0.97
# Autocorrect makes only small changes: one slip, or a spelling by ear.
MOST_APPLY_COST = 9.0

_REPAIRS = {
    Kind.SPELLING: "repairs a misspelling",
    Kind.REAL_WORD: "replaces a word that does not fit here with one that looks or sounds like it",
    Kind.SPACING: "repairs the spacing",
    Kind.APOSTROPHE: "repairs an apostrophe",
    Kind.CAPITAL: "repairs a capital",
    Kind.DOUBLED: "removes a doubled word",
    Kind.GRAMMAR: "repairs the grammar",
}


class Guard:
    def __init__(self, lexicon: Lexicon, rules: MeaningRules) -> None:
        self._lexicon = lexicon
        self._rules = rules

    def judge(self, spot: Spot, proposal: Proposal, evidence: Evidence) -> Fix:
        verdict, reason = self._verdict(spot, proposal, evidence)
        edit = proposal.edit
        return Fix(edit, proposal.kind, evidence.confidence, verdict, f"“{edit.old}” → “{edit.new}” {reason}.")

    def _verdict(self, spot: Spot, proposal: Proposal, evidence: Evidence) -> tuple[Verdict, str]:
        if objection := self._rules.objection(spot, proposal):
            return Verdict.REFUSE, objection
        edit = proposal.edit
        real = all(self._lexicon.size(word) for word in edit.old.split())
        makes_name = self._lexicon.size(fold(edit.new).split()[0]) is None
        name = proposal.kind is Kind.SPELLING and (spot.looks_like_name or (makes_name and edit.old[0].isupper()))
        least = PROPOSE_FOR_NAME if name else PROPOSE_FOR_REAL_WORD if real else PROPOSE_FOR_NON_WORD
        if evidence.confidence < least:
            if evidence.rival_probability > evidence.as_typed:
                return Verdict.REFUSE, f"is a guess: “{evidence.rival}” may be meant"
            return Verdict.REFUSE, "may change a name" if name else "changes text that may be right as it is"
        certain = evidence.confidence >= APPLY and proposal.cost <= MOST_APPLY_COST and not real and not name
        return Verdict.APPLY if certain else Verdict.PROPOSE, _REPAIRS[proposal.kind]
