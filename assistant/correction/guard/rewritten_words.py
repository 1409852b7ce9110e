"""Checks a word that a rewrite has changed, which may be a change that no proposer of ours would make."""

from assistant.correction.capitals import has_shift_error, plural_acronym
from assistant.correction.fix import Fix, Kind, Proposal
from assistant.correction.guard.verdicts import proposed_by_rule, refused
from assistant.correction.proposers import MISSED_CAPITAL, Proposers
from assistant.correction.search import SearchSlot
from assistant.correction.spelling import Speller
from assistant.correction.word_in_context import WordInContext
from assistant.english.foreign import without_accents
from assistant.english.lexicon import Lexicon
from assistant.text.edit import Edit
from assistant.text.mistyped import has_stray_key
from assistant.text.words import capitalise, fold, plain


class RewrittenWords:
    """Gives an edit from elsewhere its kind and its cost, or at once its verdict where there is nothing to weigh."""

    def __init__(self, lexicon: Lexicon, speller: Speller, proposers: Proposers) -> None:
        self._lexicon = lexicon
        self._speller = speller
        self._proposers = proposers

    def classify(self, word: WordInContext, slot: SearchSlot, edit: Edit) -> Proposal | Fix:
        lexicon = self._lexicon
        old = fold(edit.old)
        new = fold(edit.new)
        takes_mark = old.endswith("'")
        if (edit.end > word.words[-1].end and not takes_mark) or edit.old.count(" ") > 1:
            return refused(edit, "changes more than one sentence's words")
        if old == new:
            return self._change_of_case(word, edit)
        if without_accents(old) == without_accents(new):
            return refused(edit, "changes an accent, which is the writer's choice")
        if self._proposers.is_exempt(word):
            return refused(edit, f"changes {_what_is_meant(word)}")
        ours = [p for p in slot.proposals if p.edit.old == edit.old and fold(p.edit.new) == new]
        if not self._has_fitting_case(word, edit, ours):
            return refused(edit, "changes the case as well")
        if ours:
            return Proposal(edit, ours[0].kind, ours[0].cost, ours[0].is_own_word)
        if takes_mark:
            return refused(edit, "changes punctuation, which can change the meaning")
        if has_stray_key(word.text):
            return refused(edit, "changes a name or an identifier")
        if not all(lexicon.knows(part) or lexicon.attested[part].is_word for part in new.split()):
            return refused(edit, "puts in a word that is not known")
        if " " in old and all(map(lexicon.is_spelt_right, old.split())):
            return refused(edit, "drops or merges words")
        return Proposal(
            edit, Kind.REAL_WORD if lexicon.is_spelt_right(old) else Kind.SPELLING, self._speller.cost(old, new)
        )

    def _has_fitting_case(self, word: WordInContext, edit: Edit, ours: list[Proposal]) -> bool:
        new = fold(edit.new)
        usual = word.edit(" ".join(map(self._lexicon.usual_form, new.split()))).new
        fitting = {usual, *(proposal.edit.new for proposal in ours)}
        if word.opens_sentence:
            fitting.add(capitalise(usual))
        if edit.old.islower():
            fitting.add(new)
        return plain(edit.new) in map(plain, fitting)

    def _change_of_case(self, word: WordInContext, edit: Edit) -> Proposal | Fix:
        new = plain(edit.new)
        is_held_shift = has_shift_error(word, self._lexicon) and edit.new == edit.old.capitalize()
        is_opening = word.opens_sentence and edit.new == capitalise(edit.old)
        is_needed = edit.old.islower() and new in (
            self._lexicon.usual_form(word.key),
            plural_acronym(word, self._lexicon),
        )
        if new == plain(edit.old):
            return proposed_by_rule(edit, Kind.APOSTROPHE, "changes only the shape of an apostrophe")
        if is_held_shift or is_opening or is_needed:
            return proposed_by_rule(edit, Kind.CAPITAL)
        if edit.old.islower() and edit.new == capitalise(edit.old):
            return Proposal(edit, Kind.CAPITAL, MISSED_CAPITAL)
        return refused(edit, "changes the case of a name or a unit")


def _what_is_meant(word: WordInContext) -> str:
    if word.looks_like_name:
        return "a name"
    return "a unit" if word.before[-2:-1].isdigit() else "a word that is meant"
