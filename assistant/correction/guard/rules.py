"""The guard's rules: the changes of meaning that no probability excuses."""

from collections.abc import Iterator
from dataclasses import dataclass

from rapidfuzz.distance import OSA

from assistant.correction.fix import Evidence, Kind, Proposal, Reading
from assistant.correction.guard.meaning import CLASSES, are_twins, is_drug, meanings, negated, opposites
from assistant.correction.spelling import MOST_COST, Speller, sound
from assistant.correction.word_in_context import WordInContext
from assistant.english.inflection import plain_forms, without_dialect
from assistant.english.lexicon import Lexicon, Rarity
from assistant.text.words import fold

# All figures are in nats, and were chosen on the tuning half of the correction benchmark.
# A real word is only ever swapped for one that is a single slip away, or that sounds the same.
MOST_REAL_WORD_COST = 8.5
# A repair that costs more may be a far leap. At any cost a word may have one slip, and one more in so many letters.
MOST_NEAR_COST = 9.0
LETTERS_FOR_A_SLIP = 5
# The typed word cannot stand where another makes the passage this much likelier.
CANNOT_STAND_GAIN = 7.0
# The language model prefers "safe" to "unsafe" only because more things are. Up to this much, it is not heard.
MERE_PREFERENCE = 4.0
# Two readings explain the keys alike if their costs differ by no more than this.
KEYS_LEAVE_OPEN = 1.0
# How much less likely an opposite is when nobody has been seen to write it.
UNATTESTED_OPPOSITE_COST = 3.5
SHORTEST_WITH_OPPOSITE = 5


@dataclass(frozen=True)
class Twin:
    """Another reading that suits the sentence as well as a proposal does, and that states something else."""

    text: str
    # By how many nats the typed keys favour the proposal over it.
    lead: float
    # None if the search did not think of it.
    proposal: Proposal | None = None


def is_far_leap(proposal: Proposal) -> bool:
    """Whether it strays in both keys and sound, as "colonel" does from "silanol", and "physics" not from "fizzics"."""
    old = fold(proposal.edit.old)
    new = fold(proposal.edit.new)
    has_few_slips = proposal.slips <= 1 + len(new) // LETTERS_FOR_A_SLIP
    return proposal.cost > MOST_NEAR_COST and not has_few_slips and sound(old) != sound(new)


class MeaningRules:
    """Says why a proposal would change the meaning, from the two words and from the word's other readings."""

    def __init__(self, lexicon: Lexicon, speller: Speller, family: str) -> None:
        """`family` is the language model's."""
        self._lexicon = lexicon
        self._speller = speller
        # A large gain by n-grams says only that one word is rarer than another.
        self.model_reads_sentences = family != "ngram"

    def cannot_stand(self, reading: Reading, proposal: Proposal, evidence: Evidence) -> bool:
        """Whether the sentence rules the reading out, beside the proposal."""
        gain = evidence.fits[proposal].gain - evidence.fits[reading].gain
        return self.model_reads_sentences and gain >= CANNOT_STAND_GAIN

    def objection(self, word: WordInContext, proposal: Proposal) -> str | None:
        """Why the proposal changes the meaning in any sentence, or None if it may be a repair."""
        kind = proposal.kind
        old = fold(proposal.edit.old)
        new = fold(proposal.edit.new)
        if kind is Kind.DOUBLED:  # "twenty twenty" and "not not" mean what they say.
            return next(
                (f"changes {CLASSES[name]}" for name in ("negation", "number") if name in meanings([new])), None
            )
        if kind is Kind.CAPITAL:
            return None
        if any(part in self._lexicon.offensive for part in new.split()):
            return "puts in an offensive word"
        if swapped := self._swapped_class(old, new, kind):
            return f"changes {CLASSES[swapped]}"
        if kind in (Kind.GRAMMAR, Kind.APOSTROPHE, Kind.SPACING):
            return None
        if problem := self._swap_objection(word, old, new) if self._is_word(old) else _coinage_objection(old, new):
            return problem
        if proposal.cost > (MOST_REAL_WORD_COST if self._is_real(old) else MOST_COST):
            return "swaps one word for another" if self._is_real(old) else "strays from the typed keys and their sound"
        return None

    def objection_here(self, proposal: Proposal, evidence: Evidence) -> str | None:
        """Why it changes the meaning of this sentence, where the typed word can stand: "two" for "to"."""
        old = fold(proposal.edit.old)
        new = fold(proposal.edit.new)
        if self.cannot_stand(None, proposal, evidence) or proposal.kind is Kind.GRAMMAR:
            return None
        if old.replace("'s", "s") == new.replace("'s", "s"):
            return None  # "day's" and "days" name the same thing.
        if proposal.kind is Kind.SPACING and (self._negates_by_prefix(old, new) or self._negates_by_prefix(new, old)):
            return "joins or parts a prefix that can make an opposite"
        changed = [name for name in self._changed_classes(old, new) if name != "person"]
        return f"changes {CLASSES[changed[0]]}" if changed and proposal.kind is not Kind.SPACING else None

    def twins(self, proposal: Proposal, evidence: Evidence) -> Iterator[Twin]:
        """Only the keys may choose between twins, unless one of them plainly does not fit the sentence."""
        if not evidence.is_suspect or proposal.kind is Kind.CAPITAL:
            return
        typed = fold(proposal.edit.old)
        new = fold(proposal.edit.new)
        scored = {fold(other.edit.new): other for other in evidence.proposals if other.edit.old == proposal.edit.old}
        for text, other in scored.items():
            if are_twins(new, text):
                yield Twin(other.edit.new, self._lead(proposal, other, evidence), other)
        negation = negated(new)
        is_near = OSA.distance(typed, negation.replace("'", "")) <= proposal.slips + 1
        if is_near and self._lexicon.knows(negation) and negation not in scored:
            yield Twin(negation, self._speller.cost(typed, negation) - proposal.cost)
        if len(new) < SHORTEST_WITH_OPPOSITE or not new.isalpha():
            return
        for opposite in opposites(new, productive_only=True) - scored.keys() - {typed}:
            if OSA.distance(typed, opposite) > proposal.slips:
                continue
            lead = self._speller.cost(typed, opposite) - proposal.cost
            attestation = self._lexicon.attested[opposite]
            if attestation.is_word and attestation.zipf:
                yield Twin(opposite, lead)
            # Nobody coins "derstand" from "understand", and few would coin a word with "a".
            elif not new.endswith(opposite) and opposite != f"a{new}":
                yield Twin(opposite, lead + UNATTESTED_OPPOSITE_COST)

    def _lead(self, proposal: Proposal, twin: Proposal, evidence: Evidence) -> float:
        """The sentence may settle what the keys leave open, but it never overturns them, and never chooses a drug."""
        by_keys = twin.cost - proposal.cost
        if by_keys < -KEYS_LEAVE_OPEN or not self.model_reads_sentences or is_drug(fold(proposal.edit.new)):
            return by_keys
        preference = evidence.fits[proposal].gain - evidence.fits[twin].gain
        return by_keys + preference - max(-MERE_PREFERENCE, min(preference, MERE_PREFERENCE))

    def _swap_objection(self, word: WordInContext, old: str, new: str) -> str | None:
        """For a typed word that is one."""
        if self._lexicon.knows(old):
            if word.looks_like_name:
                return "changes a name"
            if word.before[-2:-1].isdigit() and self._lexicon.rarity(old) > Rarity.BASIC:
                return "changes a unit"
        if self._speller.are_homophones(old, new):
            return None
        if without_dialect(old) == without_dialect(new) and self._lexicon.knows(old):
            return "swaps one right spelling for another"
        if new in opposites(old):
            return "swaps a word for its opposite"
        if is_drug(old) and is_drug(new):
            return "swaps one drug for another"
        if self._is_real(old) and plain_forms(old, self._lexicon) & plain_forms(new, self._lexicon):
            return "changes a tense, or one to many"
        return None

    def _is_word(self, key: str) -> bool:
        return self._lexicon.knows(key) or self._lexicon.attested[key].is_word

    def _is_real(self, key: str) -> bool:
        """Whether it is a word that is more often meant than mistyped."""
        return self._lexicon.rarity(key) < Rarity.RARE

    def _is_uncommon(self, key: str) -> bool:
        return self._lexicon.rarity(key) > Rarity.COMMON

    def _negates_by_prefix(self, joined: str, apart: str) -> bool:
        """Whether they are "atypical" and "a typical", or the like."""
        return self._is_word(joined) and apart.partition(" ")[2] in opposites(joined, productive_only=True)

    def _swapped_class(self, old: str, new: str, kind: Kind) -> str | None:
        """A negation that comes or goes, or one member of a class in the place of another."""
        if self._speller.are_homophones(old, new) and "n't" not in old + new:
            return None
        for name, has_both in self._changed_classes(old, new).items():
            # An uncommon word may be a slip of a negation, as "mot" is. The sentence has to show that.
            may_be_slip = " " not in old and not meanings([self._as_negation(old)]) and self._is_uncommon(old)
            if (name == "negation" and not may_be_slip) or (has_both and kind is not Kind.SPACING):
                return name
        return None

    def _changed_classes(self, old: str, new: str) -> dict[str, bool]:
        """Each class of meaning in which the two differ, and whether both have a member of it."""
        # A string that is no word has no meaning to change: "nto" may become "not".
        typed = [self._as_negation(part) for part in old.split()]
        is_rare_pair_of_letters = len(old) <= 2 and Rarity.COMMON < self._lexicon.key_rarity(old) < Rarity.UNKNOWN
        if not all(self._is_real(part) or meanings([part]) for part in typed) or is_rare_pair_of_letters:
            return {}
        before = meanings(typed)
        after = meanings(new.split())
        return {name: name in before and name in after for name in CLASSES if before.get(name) != after.get(name)}

    def _as_negation(self, key: str) -> str:
        """A word such as "hasnt" negates with no apostrophe too."""
        return (key.endswith("nt") and self._speller.contraction(key)) or key


def _coinage_objection(old: str, new: str) -> str | None:
    """For a typed word that no list has, but that may be made in a regular way or be the name of a new drug."""
    # "aagain" has a key struck twice, and "bnormal" is no word that "abnormal" could be the opposite of.
    if new in opposites(old, productive_only=True) and old[0] != old[1] and not new.endswith(old):
        return "swaps a word for its opposite"
    if is_drug(old) and is_drug(new) and OSA.distance(old, new) > 1:
        return "swaps one drug for another"
    return None
