"""Checks a word that a rewrite has changed, which may be a change that no proposer of ours would make."""

from assistant.correction.fix import Fix, Kind, Proposal
from assistant.correction.guard.reasons import Reason
from assistant.correction.guard.verdicts import proposed_by_rule, refused
from assistant.correction.guard.word_status import follows_number, is_confirmed_word
from assistant.correction.proposers import Proposers
from assistant.correction.rules.capitals.missing_capital import MISSING_CAPITAL_COST
from assistant.correction.rules.capitals.plural_acronym import plural_acronym
from assistant.correction.rules.capitals.shift_error import has_shift_error
from assistant.correction.search_slot import SearchSlot
from assistant.correction.speller import Speller
from assistant.correction.word_in_context import WordInContext
from assistant.english.foreign import without_accents
from assistant.english.lexicon import Lexicon
from assistant.text.edit import Edit
from assistant.text.mistyped import has_stray_key
from assistant.text.words import capitalise, fold, unify_typography


class RewrittenWords:
    """Turns an edit from elsewhere into a proposal to be weighed, or gives its verdict where that needs no model."""

    def __init__(self, lexicon: Lexicon, speller: Speller, proposers: Proposers) -> None:
        self._lexicon = lexicon
        self._speller = speller
        self._proposers = proposers

    def classify(self, word: WordInContext, slot: SearchSlot, edit: Edit) -> Proposal | Fix:
        """Gives the edit a kind and a cost, or else a verdict. `slot` has our own proposals for the word."""
        old = fold(edit.old)
        new = fold(edit.new)
        if _reaches_too_far(word, edit):
            return refused(edit, Reason.SPANS_SENTENCES)
        if old == new:
            return self._classify_change_of_case(word, edit)
        if without_accents(old) == without_accents(new):
            return refused(edit, Reason.CHANGES_ACCENT)
        if self._proposers.is_exempt(word):
            return refused(edit, _reason_for_exempt(word))
        ours = [own for own in slot.proposals if own.edit.old == edit.old and fold(own.edit.new) == new]
        if not self._has_fitting_case(word, edit, ours):
            return refused(edit, Reason.CHANGES_CASE_TOO)
        if ours:
            return Proposal(edit, ours[0].kind, ours[0].cost, ours[0].is_own_word)
        return self._classify_unproposed(word, edit)

    def _classify_unproposed(self, word: WordInContext, edit: Edit) -> Proposal | Fix:
        """Classifies a change of letters that none of our own proposals makes."""
        lexicon = self._lexicon
        old = fold(edit.old)
        new = fold(edit.new)
        if _takes_in_apostrophe(edit):
            return refused(edit, Reason.CHANGES_PUNCTUATION)
        if has_stray_key(word.text):
            return refused(edit, Reason.CHANGES_IDENTIFIER)
        if not all(is_confirmed_word(key, lexicon) for key in new.split()):
            return refused(edit, Reason.ADDS_UNKNOWN_WORD)
        if " " in old and all(map(lexicon.is_spelt_right, old.split())):
            return refused(edit, Reason.DROPS_OR_MERGES_WORDS)
        kind = Kind.REAL_WORD if lexicon.is_spelt_right(old) else Kind.SPELLING
        return Proposal(edit, kind, self._speller.cost(old, new))

    def _has_fitting_case(self, word: WordInContext, edit: Edit, ours: list[Proposal]) -> bool:
        """Whether the new words have only the capitals of the typed one, of their own, or of a sentence's start."""
        new = fold(edit.new)
        usual = word.edit(" ".join(map(self._lexicon.usual_form, new.split()))).new
        fitting = {usual, *(proposal.edit.new for proposal in ours)}
        if word.opens_sentence:
            fitting.add(capitalise(usual))
        if edit.old.islower():
            fitting.add(new)
        return unify_typography(edit.new) in map(unify_typography, fitting)

    def _classify_change_of_case(self, word: WordInContext, edit: Edit) -> Proposal | Fix:
        if unify_typography(edit.new) == unify_typography(edit.old):
            return proposed_by_rule(edit, Kind.APOSTROPHE, Reason.RESHAPES_APOSTROPHE)
        if self._repairs_capitals(word, edit):
            return proposed_by_rule(edit, Kind.CAPITAL)
        if edit.old.islower() and edit.new == capitalise(edit.old):
            return Proposal(edit, Kind.CAPITAL, MISSING_CAPITAL_COST)
        return refused(edit, Reason.CHANGES_CASE_OF_NAME)

    def _repairs_capitals(self, word: WordInContext, edit: Edit) -> bool:
        """Whether it repairs "THe", a sentence's first letter, or a word that needs capitals: "london", "gpus"."""
        if has_shift_error(word, self._lexicon) and edit.new == edit.old.capitalize():
            return True
        if word.opens_sentence and edit.new == capitalise(edit.old):
            return True
        right_forms = (self._lexicon.usual_form(word.key), plural_acronym(word, self._lexicon))
        return edit.old.islower() and unify_typography(edit.new) in right_forms


def _reaches_too_far(word: WordInContext, edit: Edit) -> bool:
    """Whether the edit covers more than two words, or runs past the passage's last word."""
    runs_past_passage = edit.end > word.words[-1].end and not _takes_in_apostrophe(edit)
    return runs_past_passage or edit.old.count(" ") > 1


def _takes_in_apostrophe(edit: Edit) -> bool:
    """Whether the edit ends in an apostrophe after the word, as that of "wasnt'" does."""
    return fold(edit.old).endswith("'")


def _reason_for_exempt(word: WordInContext) -> Reason:
    if word.looks_like_name:
        return Reason.CHANGES_NAME
    if follows_number(word):
        return Reason.CHANGES_UNIT
    return Reason.CHANGES_EXEMPT_WORD
