"""The changes of meaning that no probability excuses."""

from dataclasses import dataclass

from rapidfuzz.distance import OSA

from assistant.correction.fix import Evidence, Kind, Proposal, Reading
from assistant.correction.guard.contrasts import ContrastFinder
from assistant.correction.guard.reasons import MEANING_REASONS, Reason
from assistant.correction.guard.word_status import (
    MOST_INITIALS_LETTERS,
    follows_number,
    is_confirmed_word,
    is_usually_meant,
)
from assistant.correction.speller import MOST_COST, Speller, sound
from assistant.correction.word_in_context import WordInContext
from assistant.english.dialects import without_dialect
from assistant.english.inflection import possible_lemmas
from assistant.english.lexicon import Lexicon, Rarity
from assistant.english.meaning import MeaningClass, is_drug, meanings, opposites
from assistant.text.words import fold

# These figures were chosen on the tuning half of the correction benchmark.
# A real word is only ever swapped for one that is a single slip away, or that sounds the same.
MOST_REAL_WORD_COST_NATS = 8.5
# A repair that costs more may be a far leap. At any cost a word may have one slip, and one more in so many letters.
MOST_NEAR_COST_NATS = 9.0
LETTERS_PER_FURTHER_SLIP = 5
# A reading cannot stand where another makes the passage this much likelier.
CANNOT_STAND_GAIN_NATS = 7.0


def is_far_leap(proposal: Proposal) -> bool:
    """Whether it strays in both keys and sound, as "colonel" does from "silanol", and "physics" not from "fizzics"."""
    old = fold(proposal.edit.old)
    new = fold(proposal.edit.new)
    has_few_slips = proposal.slips <= 1 + len(new) // LETTERS_PER_FURTHER_SLIP
    return proposal.cost > MOST_NEAR_COST_NATS and not has_few_slips and sound(old) != sound(new)


@dataclass(frozen=True)
class _MeaningChange:
    """A class of meaning in which the typed words and a proposal differ."""

    meaning_class: MeaningClass
    # Whether one member takes the place of another ("six", "sixty"). If not, one comes or goes ("two", "to").
    is_swap: bool


class MeaningChecks:
    """Says why a proposal would change the meaning. There are three questions, and each needs more than the last:

    - `objection` looks at the two words. "now" → "not" changes a negation in any sentence.
    - `objection_in_sentence` also reads the language model's scores. "no" → "know" changes a negation in "I have no
      time", but not in "I don't no what", where the typed word cannot stand.
    - `contrasts` compares the proposal with the word's other readings. "hypethermia" is near two opposites.

    In the private methods, `old` and `new` are the folded sides of the proposal's edit.
    """

    def __init__(self, lexicon: Lexicon, speller: Speller, family: str) -> None:
        """`family` is the language model's."""
        self._lexicon = lexicon
        self._speller = speller
        # A large gain by n-grams says only that one word is rarer than another.
        self.model_reads_sentences = family != "ngram"
        self.contrasts = ContrastFinder(lexicon, speller, self.model_reads_sentences)

    def cannot_stand(self, reading: Reading, proposal: Proposal, evidence: Evidence) -> bool:
        """Whether the sentence rules the reading out, beside the proposal. The reading None is the word as typed."""
        gain = evidence.fits[proposal].gain - evidence.fits[reading].gain
        return self.model_reads_sentences and gain >= CANNOT_STAND_GAIN_NATS

    def objection(self, word: WordInContext, proposal: Proposal) -> Reason | None:
        """Why the proposal changes the meaning in any sentence, or None if it may be a repair."""
        kind = proposal.kind
        old = fold(proposal.edit.old)
        new = fold(proposal.edit.new)
        if kind is Kind.DOUBLED:
            return _doubling_objection(new)
        if kind is Kind.CAPITAL:
            return None
        if any(key in self._lexicon.offensive for key in new.split()):
            return Reason.ADDS_OFFENSIVE_WORD
        if objection := self._class_objection(old, new, kind):
            return objection
        if kind in (Kind.GRAMMAR, Kind.APOSTROPHE, Kind.SPACING):
            return None
        if is_confirmed_word(old, self._lexicon):
            objection = self._name_or_unit_objection(word, old) or self._word_swap_objection(old, new)
        else:
            objection = _coinage_objection(old, new)
        return objection or self._cost_objection(old, proposal.cost)

    def objection_in_sentence(self, proposal: Proposal, evidence: Evidence) -> Reason | None:
        """Why it changes the meaning of this sentence, where the typed word can stand: "two" for "to"."""
        if self.cannot_stand(None, proposal, evidence) or proposal.kind is Kind.GRAMMAR:
            return None
        old = fold(proposal.edit.old)
        new = fold(proposal.edit.new)
        if old.replace("'s", "s") == new.replace("'s", "s"):
            return None  # "day's" and "days" name the same thing.
        if proposal.kind is Kind.SPACING:
            moves_prefix = self._negates_by_prefix(old, new) or self._negates_by_prefix(new, old)
            return Reason.MOVES_NEGATING_PREFIX if moves_prefix else None
        for change in self._meaning_changes(old, new):
            if change.meaning_class is not MeaningClass.PERSON:
                return MEANING_REASONS[change.meaning_class]
        return None

    def _class_objection(self, old: str, new: str, kind: Kind) -> Reason | None:
        """Objects to a negation that comes or goes, and to one member of a class in the place of another."""
        has_contracted_negation = "n't" in old or "n't" in new
        if self._speller.are_homophones(old, new) and not has_contracted_negation:
            return None  # The sentence decides those.
        for change in self._meaning_changes(old, new):
            if change.meaning_class is MeaningClass.NEGATION and not self._may_be_slip_of_negation(old):
                return Reason.CHANGES_NEGATION
            if change.is_swap and kind is not Kind.SPACING:
                return MEANING_REASONS[change.meaning_class]
        return None

    def _name_or_unit_objection(self, word: WordInContext, old: str) -> Reason | None:
        if not self._lexicon.knows(old):
            return None
        if word.looks_like_name:
            return Reason.CHANGES_NAME
        if follows_number(word) and self._lexicon.rarity(old) > Rarity.BASIC:
            return Reason.CHANGES_UNIT
        return None

    def _word_swap_objection(self, old: str, new: str) -> Reason | None:
        """Objects to a swap of a confirmed word for one that is related to it."""
        lexicon = self._lexicon
        if self._speller.are_homophones(old, new):
            return None
        if without_dialect(old) == without_dialect(new) and lexicon.knows(old):
            return Reason.SWAPS_DIALECT
        if new in opposites(old):
            return Reason.SWAPS_OPPOSITE
        if is_drug(old) and is_drug(new):
            return Reason.SWAPS_DRUG
        if is_usually_meant(old, lexicon) and possible_lemmas(old, lexicon) & possible_lemmas(new, lexicon):
            return Reason.CHANGES_INFLECTION
        return None

    def _cost_objection(self, old: str, cost: float) -> Reason | None:
        """Objects to a proposal that lies too far from the typed keys to be a repair of them."""
        if is_usually_meant(old, self._lexicon):
            return Reason.SWAPS_WORD if cost > MOST_REAL_WORD_COST_NATS else None
        return Reason.STRAYS_FROM_KEYS if cost > MOST_COST else None

    def _negates_by_prefix(self, joined: str, apart: str) -> bool:
        """Whether they are "atypical" and "a typical", or the like."""
        _, _, after_prefix = apart.partition(" ")
        return is_confirmed_word(joined, self._lexicon) and after_prefix in opposites(joined, productive_only=True)

    def _may_be_slip_of_negation(self, old: str) -> bool:
        """Whether it is one uncommon word with no class of its own, as "mot" is. The sentence then has to decide."""
        if " " in old or meanings([self._with_negations_apostrophe(old)]):
            return False
        return self._lexicon.rarity(old) > Rarity.COMMON

    def _meaning_changes(self, old: str, new: str) -> list[_MeaningChange]:
        """Lists the classes in which the two differ. A string that is no word has no meaning to change: "nto"."""
        typed = [self._with_negations_apostrophe(key) for key in old.split()]
        are_words = all(is_usually_meant(key, self._lexicon) or meanings([key]) for key in typed)
        if not are_words or self._is_rare_initials(old):
            return []
        before = meanings(typed)
        after = meanings(new.split())
        return [
            _MeaningChange(meaning_class, is_swap=meaning_class in before and meaning_class in after)
            for meaning_class in MEANING_REASONS
            if before.get(meaning_class) != after.get(meaning_class)
        ]

    def _is_rare_initials(self, key: str) -> bool:
        """Whether it is a letter or two that the lexicon has, though not as a common word."""
        return len(key) <= MOST_INITIALS_LETTERS and Rarity.COMMON < self._lexicon.key_rarity(key) < Rarity.UNKNOWN

    def _with_negations_apostrophe(self, key: str) -> str:
        """Turns "hasnt" into "hasn't", since it negates with no apostrophe too."""
        if key.endswith("nt"):
            return self._speller.contraction(key) or key
        return key


def _doubling_objection(key: str) -> Reason | None:
    """Objects where the doubled word means what it says: "twenty twenty", "not not"."""
    found = meanings([key])
    if MeaningClass.NEGATION in found:
        return Reason.CHANGES_NEGATION
    if MeaningClass.NUMBER in found:
        return Reason.CHANGES_NUMBER
    return None


def _coinage_objection(old: str, new: str) -> Reason | None:
    """Objects for a typed word that no list has, but that may be made in a regular way or be the name of a new drug."""
    if new in opposites(old, productive_only=True):
        starts_with_doubled_letter = old[0] == old[1]  # "aagain" is no "a-" before "again".
        lacks_first_letters = new.endswith(old)  # "bnormal" is no word that "abnormal" could be the opposite of.
        if not starts_with_doubled_letter and not lacks_first_letters:
            return Reason.SWAPS_OPPOSITE
    if is_drug(old) and is_drug(new) and OSA.distance(old, new) > 1:
        return Reason.SWAPS_DRUG
    return None
