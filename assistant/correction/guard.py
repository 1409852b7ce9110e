"""The guard: every fix, from any source, gets its verdict here."""

from assistant.correction.fix import Evidence, Fix, Kind, Proposal, Verdict
from assistant.correction.meaning import MeaningRules
from assistant.correction.word_in_context import WordInContext
from assistant.english.inflection import may_be_word
from assistant.english.lexicon import Lexicon
from assistant.text.edit import Edit
from assistant.text.words import fold

# The least probability in the search for each verdict, chosen on the tuning half of the correction benchmark.
PROPOSE_FOR_NON_WORD = 0.5
PROPOSE_FOR_REAL_WORD = 0.55
PROPOSE_FOR_NAME = 0.8
# Added to those by the setting `boldness`. No setting lowers the bar for a name.
CAUTION = {"careful": 0.3, "normal": 0.0, "bold": -0.15}
APPLY = 0.92
# For a rare word, or one that only the largest lists have.
APPLY_TO_POSSIBLE_WORD = 0.99
# A fix must also be this many times as likely as the best rival with another meaning.
LEAD_OVER_RIVAL = 1.5
# Costs in nats. A name is repaired only of one plain slip, and autocorrect makes no far leap.
MOST_NAME_COST = 7.0
MOST_APPLY_COST = 11.0

# The search shares all its probability among the readings that it thought of. This is how often the writer's is one
# of them, by verdict, on the tuning half. A fix's confidence is the product of the two.
AMONG_THE_OPTIONS = {Verdict.APPLY: 0.97, Verdict.PROPOSE: 0.87, Verdict.REFUSE: 0.87}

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
    def __init__(self, lexicon: Lexicon, rules: MeaningRules, boldness: str = "normal") -> None:
        self._caution = CAUTION[boldness]
        self._lexicon = lexicon
        self._rules = rules

    def judge(self, word: WordInContext, proposal: Proposal, evidence: Evidence) -> Fix:
        verdict, reason = self._verdict(word, proposal, evidence)
        edit = proposal.edit
        confidence = evidence.confidence * AMONG_THE_OPTIONS[verdict]
        return Fix(edit, proposal.kind, confidence, verdict, f"“{edit.old}” → “{edit.new}” {reason}.")

    def judge_respelling(self, word: WordInContext, edit: Edit) -> Fix:
        """The other dialect's spelling is no error, so it is never changed unasked, nor in a name."""
        verdict, reason = Verdict.PROPOSE, "follows the spelling that you chose"
        if word.looks_like_name:
            verdict, reason = Verdict.REFUSE, "changes a name"
        return Fix(edit, Kind.SPELLING, AMONG_THE_OPTIONS[verdict], verdict, f"“{edit.old}” → “{edit.new}” {reason}.")

    def _verdict(self, word: WordInContext, proposal: Proposal, evidence: Evidence) -> tuple[Verdict, str]:
        if objection := self._rules.objection(word, proposal):
            return Verdict.REFUSE, objection
        name = self._may_be_name(word, proposal)
        if name and proposal.cost > MOST_NAME_COST:
            return Verdict.REFUSE, "changes a name"
        least = PROPOSE_FOR_NAME if name else PROPOSE_FOR_NON_WORD if evidence.suspect else PROPOSE_FOR_REAL_WORD
        least = max(least, PROPOSE_FOR_REAL_WORD + self._caution) if name else least + self._caution
        if evidence.confidence < max(least, LEAD_OVER_RIVAL * evidence.rival_probability):
            if evidence.rival_probability > evidence.as_typed:
                return Verdict.REFUSE, f"is a guess: “{evidence.rival}” may be meant"
            return Verdict.REFUSE, "may change a name" if name else "changes text that may be right as it is"
        certain = not name and self._is_certain(word, proposal, evidence)
        return Verdict.APPLY if certain else Verdict.PROPOSE, _REPAIRS[proposal.kind]

    def _may_be_name(self, word: WordInContext, proposal: Proposal) -> bool:
        old, new = proposal.edit.old, fold(proposal.edit.new).split()[0]
        if proposal.kind in (Kind.CAPITAL, Kind.APOSTROPHE, Kind.DOUBLED) or old[0].islower():
            return False
        if new.startswith("i'") or (self._rules.is_date(new) and len(old) > 5):  # "Jule" is as near June as July.
            return False
        following = word.neighbour(1)
        if following and following.text.istitle() and not self._lexicon.knows(following.text):
            return True
        # At a sentence's start, the capital is a name's if the word has no other use before or after the fix.
        only_a_name = any(self._lexicon.knows(key) and not self._lexicon.is_spelt_right(key) for key in (word.key, new))
        return word.looks_like_name or only_a_name

    def _is_certain(self, word: WordInContext, proposal: Proposal, evidence: Evidence) -> bool:
        """A common word is never changed unasked, however ill it fits: the writer may know better."""
        if not evidence.suspect or proposal.cost > MOST_APPLY_COST:
            return False
        possible = self._lexicon.is_spelt_right(word.key) or may_be_word(word.key, self._lexicon)
        return evidence.confidence >= (APPLY_TO_POSSIBLE_WORD if possible else APPLY)
