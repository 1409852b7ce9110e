"""Turns a proposal, the rules and the odds into a verdict with its reason."""

from assistant.correction.fix import Fix, Kind, Proposal, Verdict
from assistant.correction.guard.meaning import is_drug, meanings
from assistant.correction.guard.odds import Odds, says_the_same
from assistant.correction.guard.plain_slips import is_another_word, is_plain_slip, may_be_name, may_be_word
from assistant.correction.guard.rules import MeaningRules, Twin, is_far_leap
from assistant.correction.word_in_context import WordInContext
from assistant.english.lexicon import Lexicon, Rarity
from assistant.text.edit import Edit
from assistant.text.words import fold

# All figures were chosen on the tuning half of the correction benchmark.
# The least probability for each verdict.
PROPOSE = 0.48
PROPOSE_FOR_NAME = 0.7
APPLY = 0.96
# Beside a right word that the lexicon lacks, another unknown string may well be jargon too.
APPLY_AMONG_JARGON = 0.99
# A word must also be this likely to be wrong in some way, since a false alarm is worse than a wrong guess at a typo.
WRONG = 0.55
# An n-gram model sees so little of a sentence that this is its bar for a real word.
WRONG_REAL_WORD_BY_NGRAMS = 0.97
# For a writer whose other words are seen to be misspelt, PROPOSE is this much lower, and so is WRONG for a non-word.
ALLOWANCE = 0.12
# Added to PROPOSE and WRONG by the setting `boldness`. No setting lowers the bar for a name.
CAUTION = {"careful": 0.25, "normal": 0.0, "bold": -0.15}
# The nats by which the keys must favour a fix over its twin, for each verdict.
PROPOSE_LEAD_OVER_TWIN = 2.5
APPLY_LEAD_OVER_TWIN = 6.0
# A fix must be this many times as likely as a reading with a negation, a number or a drug that it lacks.
LEAD_OVER_WEIGHTY_RIVAL = 5.0
# And this many times as likely as a reading that lies nearer to the typed keys.
LEAD_OVER_NEARER_RIVAL = 3.5
# A name is repaired only of one slip, or of an error that costs at most this many nats. A writer who misspells may
# stray further from a common one that is all but certain: "Egnilsh".
MOST_NAME_COST = 7.0
# For a change of form that follows from a rule and that no model weighs: plainly harmless, yet not for autocorrect.
FORM_CONFIDENCE = 0.9

_REPAIRS = {
    Kind.SPELLING: "repairs a misspelling",
    Kind.REAL_WORD: "replaces a word that does not fit here with one that looks or sounds like it",
    Kind.SPACING: "repairs the spacing",
    Kind.APOSTROPHE: "repairs an apostrophe",
    Kind.CAPITAL: "repairs a capital",
    Kind.DOUBLED: "removes a doubled word",
    Kind.GRAMMAR: "repairs the grammar",
}


def refused(edit: Edit, reason: str, kind: Kind = Kind.SPACING, confidence: float = 0.0) -> Fix:
    return _fix(edit, kind, confidence, Verdict.REFUSE, reason)


def proposed_by_rule(edit: Edit, kind: Kind, reason: str = "") -> Fix:
    """For a change that leaves the words as they are, such as a capital or a last full stop."""
    return _fix(edit, kind, FORM_CONFIDENCE, Verdict.PROPOSE, reason or _REPAIRS[kind])


def judge_spaces(edit: Edit, keeps_layout: bool) -> Fix:
    """For a rewrite whose words agree, as an edit of the whole text."""
    if keeps_layout:
        return Fix(edit, Kind.SPACING, FORM_CONFIDENCE, Verdict.PROPOSE, "The space between words changes.")
    return Fix(edit, Kind.SPACING, 0.0, Verdict.REFUSE, "A line break, a tab or the space in code changes.")


def judge_respelling(word: WordInContext, edit: Edit) -> Fix:
    """The other dialect's spelling is no error, so it is never changed unasked, nor in a name."""
    if word.looks_like_name:
        return refused(edit, "changes a name", Kind.SPELLING)
    return proposed_by_rule(edit, Kind.SPELLING, "follows the spelling that you chose")


class Guard:
    """Judges a change of words. The rules speak first, and then the odds."""

    def __init__(self, lexicon: Lexicon, rules: MeaningRules, boldness: str) -> None:
        self._lexicon = lexicon
        self._rules = rules
        self._caution = CAUTION[boldness]
        self._bar_for_real_word = WRONG + self._caution if rules.model_reads_sentences else WRONG_REAL_WORD_BY_NGRAMS

    def best_fix(self, word: WordInContext, odds: Odds) -> Fix | None:
        """The likeliest proposal with its verdict, or None if the word is likelier as it is.

        The odds may favour "safe" for "usafe". The keys favour its twin "unsafe", which is then taken.
        """
        best = odds.best
        twins = [twin.proposal for twin in self._rules.twins(best, odds.evidence) if twin.proposal]
        fixes = [self.judge(word, proposal, odds) for proposal in (best, *twins)]
        for fix in fixes:
            if fix.verdict is not Verdict.REFUSE:
                return fix
        return fixes[0] if odds.of(best) > odds.as_typed else None

    def judge(self, word: WordInContext, proposal: Proposal, odds: Odds) -> Fix:
        twins = sorted(self._rules.twins(proposal, odds.evidence), key=lambda twin: twin.lead)
        # What the odds gave to a twin that the keys rule out belongs to this reading.
        beaten = [twin.proposal for twin in twins if twin.proposal and twin.lead >= PROPOSE_LEAD_OVER_TWIN]
        confidence = min(1.0, odds.of(proposal) + sum(odds.proposed[twin] for twin in beaten))
        objection = self._objection(word, proposal, odds, twins) or self._doubt(
            word, proposal, odds, confidence, beaten
        )
        if objection:
            return refused(proposal.edit, objection, proposal.kind, confidence)
        has_no_twin = all(twin.lead >= APPLY_LEAD_OVER_TWIN for twin in twins)
        least = APPLY_AMONG_JARGON if odds.others and odds.others.unlisted > 0.5 else APPLY
        is_certain = odds.of(proposal) >= least and has_no_twin and is_plain_slip(word, proposal, odds, self._lexicon)
        verdict = Verdict.APPLY if is_certain else Verdict.PROPOSE
        return _fix(proposal.edit, proposal.kind, confidence, verdict, _REPAIRS[proposal.kind])

    def _objection(self, word: WordInContext, proposal: Proposal, odds: Odds, twins: list[Twin]) -> str | None:
        """What speaks against the proposal however likely it is."""
        rules = self._rules
        if objection := rules.objection(word, proposal) or rules.objection_here(proposal, odds.evidence):
            return objection
        if twins and twins[0].lead < PROPOSE_LEAD_OVER_TWIN:
            return f"chooses between two meanings: “{twins[0].text}” may be meant"
        is_large = proposal.cost > MOST_NAME_COST and proposal.slips > 1
        is_common = self._lexicon.key_rarity(fold(proposal.edit.new)) <= Rarity.COMMON
        is_expected = is_common and odds.writer_misspells and odds.of(proposal) >= APPLY
        if is_large and not is_expected and may_be_name(word, proposal, self._lexicon):
            return "changes a name"
        is_possible_word = (
            odds.evidence.is_suspect and is_another_word(proposal) and may_be_word(word.key, self._lexicon)
        )
        if is_possible_word and not rules.cannot_stand(None, proposal, odds.evidence):
            return "changes a word that may be meant"
        if is_far_leap(proposal) and not odds.writer_misspells:
            return "is a far leap, and the other words are spelt right"
        return None

    def _doubt(
        self, word: WordInContext, proposal: Proposal, odds: Odds, confidence: float, beaten: list[Proposal]
    ) -> str | None:
        """Why the proposal is not likely enough, or None if it is."""
        is_name = may_be_name(word, proposal, self._lexicon)
        rivals = [other for other in odds.proposed if not says_the_same(other, proposal) and other not in beaten]
        rivals.sort(key=odds.of, reverse=True)
        caution = self._caution - (ALLOWANCE if odds.writer_misspells else 0)
        least = max(PROPOSE + caution, PROPOSE_FOR_NAME if is_name else 0)
        least_wrong = WRONG + caution if odds.evidence.is_suspect else self._bar_for_real_word
        if confidence < least or 1 - odds.as_typed < least_wrong:
            if rivals and odds.of(rivals[0]) > max(odds.as_typed, odds.lacking):
                return f"is a guess: “{rivals[0].edit.new}” may be meant"
            if is_name:
                return "may change a name"
            if odds.evidence.is_suspect and odds.lacking > odds.as_typed:
                return "is a guess: some other word may be meant"
            return "changes text that may be right as it is"
        for rival in rivals:
            if rival.cost < proposal.cost and LEAD_OVER_NEARER_RIVAL * odds.of(rival) > confidence:
                return f"is a guess: “{rival.edit.new}” may be meant"
            is_as_near = rival.cost <= proposal.cost and not self._rules.cannot_stand(rival, proposal, odds.evidence)
            is_plausible = is_as_near or LEAD_OVER_WEIGHTY_RIVAL * odds.of(rival) > confidence
            if is_plausible and _weighty(rival) - _weighty(proposal):
                return f"chooses between two meanings: “{rival.edit.new}” may be meant"
        return None


def _weighty(proposal: Proposal) -> set[str]:
    """The negation, the number and the drug in a reading, where it has them."""
    parts = fold(proposal.edit.new).split()
    found = {f"{name} {member}" for name, member in meanings(parts).items() if name in ("negation", "number")}
    return found | set(filter(is_drug, parts))


def _fix(edit: Edit, kind: Kind, confidence: float, verdict: Verdict, reason: str) -> Fix:
    return Fix(edit, kind, confidence, verdict, f"“{edit.old}” → “{edit.new}” {reason}.")
