"""The verdict on the repair of one slip in a term of the user's dictionary. It is at most proposed."""

from assistant.correction.fix import Fix, Kind, Proposal
from assistant.correction.guard.meaning_checks import MeaningChecks
from assistant.correction.guard.reasons import Reason
from assistant.correction.guard.verdicts import proposed_by_rule, refused
from assistant.correction.guard.word_status import is_confirmed_word
from assistant.correction.word_in_context import WordInContext
from assistant.english.foreign import without_accents
from assistant.english.inflection import regular_forms
from assistant.english.letters import one_slip_away
from assistant.english.lexicon import Lexicon
from assistant.english.meaning import is_drug, meanings, opposites
from assistant.text.edit import Edit
from assistant.text.markup.scanner import find_markup
from assistant.text.words import Word, find_words, fold

# Markup that is open at a term began no further back than this, unless it is a long block.
_MARKUP_REACH_CHARACTERS = 2000


class TermGuard:
    """Judges an edit that turns what was typed into a term which is one slip from it."""

    def __init__(self, lexicon: Lexicon, checks: MeaningChecks) -> None:
        self._lexicon = lexicon
        self._checks = checks

    def judge(self, text: str, edit: Edit) -> Fix:
        reason = self._objection(text, edit)
        return refused(edit, reason, Kind.SPELLING) if reason else proposed_by_rule(edit, Kind.SPELLING)

    def _objection(self, text: str, edit: Edit) -> Reason | None:
        typed = fold(edit.old)
        term = fold(edit.new)
        slip = Edit(0, typed, term).smallest()
        if any(map(str.isdigit, slip.old + slip.new)):
            return Reason.CHANGES_NUMBER
        if _is_in_markup(text, edit):
            return Reason.CHANGES_NO_WORD
        if typed in (f"{term}s", *map(fold, regular_forms(edit.new))):
            return Reason.CHANGES_INFLECTION
        if _may_name_another(edit, slip):
            return Reason.CHANGES_IDENTIFIER
        typed_keys = _words_at(typed, slip.start, slip.end)
        if not any(map(str.isalpha, slip.old + slip.new)):  # The slip is in a hyphen, a dot or a space.
            is_at_an_end = slip.start == 0 or slip.end == len(typed)  # "Priya" is no slip of "@priya".
            return Reason.CHANGES_POSSIBLE_WORD if is_at_an_end or all(map(self._lexicon.knows, typed_keys)) else None
        if all(is_confirmed_word(key, self._lexicon) for key in typed_keys):
            return Reason.CHANGES_POSSIBLE_WORD
        meant_keys = _words_at(term, slip.start, slip.start)
        return self._meaning_objection(typed_keys[0], meant_keys[0]) if meant_keys else None

    def _meaning_objection(self, typed: str, meant: str) -> Reason | None:
        """What speaks against the change of the one word that has the slip: "usafe mode" may be "unsafe mode"."""
        rivals = [key for key in one_slip_away(typed) - {meant} if self._lexicon.knows(key)]
        if any(key in opposites(meant) or is_drug(key) or meanings([key]) for key in rivals):
            return Reason.CHANGES_POSSIBLE_WORD
        word = WordInContext(typed, [Word(0, typed)], 0)
        return self._checks.objection(word, Proposal(Edit(0, typed, meant), Kind.SPELLING, cost=0.0))


def _words_at(text: str, start: int, end: int) -> list[str]:
    """The words that reach into the span, or touch it."""
    return [word.text for word in find_words(text) if word.start <= end and start <= word.end]


def _is_in_markup(text: str, edit: Edit) -> bool:
    start = max(0, edit.start - _MARKUP_REACH_CHARACTERS)
    local = edit.shifted(-start)
    nearby = text[start : edit.end + _MARKUP_REACH_CHARACTERS]
    return any(literal.start < local.end and local.start < literal.end for literal in find_markup(nearby))


def _may_name_another(edit: Edit, slip: Edit) -> bool:
    """Whether one letter may tell two names apart: "Basia" and "Kasia", "DQB1" and "DRB1", "asmith@" and "smith@".

    Two letters that are swapped do not, nor does an accent or a mark.
    """
    old = without_accents(slip.old)
    new = without_accents(slip.new)
    if sorted(filter(str.isalpha, old)) == sorted(filter(str.isalpha, new)):
        return False
    is_identifier = slip.start <= edit.old.find("@") or any(map(str.isdigit, edit.new))
    is_name = not all(word.islower() for word in _words_at(edit.new, slip.start, slip.start))
    return is_identifier or (is_name and bool(old and new))
