"""Tells a plain slip, which autocorrect may repair, from a string that may be a word or a name."""

from itertools import groupby

from assistant.correction.fix import Kind, Proposal
from assistant.correction.guard.meaning_checks import is_far_leap
from assistant.correction.guard.odds import Odds
from assistant.correction.guard.word_status import MOST_INITIALS_LETTERS, is_possible_word, may_change_name
from assistant.correction.word_in_context import WordInContext
from assistant.english.derivation import is_new_form, swaps_prefix
from assistant.english.lexicon import Lexicon, Rarity
from assistant.english.meaning import MeaningClass, is_drug, meanings
from assistant.text.mistyped import has_stray_key
from assistant.text.words import fold

# Two slips are repaired unasked only in a word this long. A shorter one lies near too many others.
LEAST_LETTERS_FOR_TWO_SLIPS = 7
# A short string that people write, and that no list has as a misspelling, may be slang or dialect: "brang".
MOST_SLANG_LETTERS = 5


def is_plain_slip(word: WordInContext, proposal: Proposal, odds: Odds, lexicon: Lexicon) -> bool:
    """Whether a string that is no word lies close to one ordinary word. Nothing else is changed unasked."""
    is_misspelt = odds.evidence.is_suspect and not lexicon.is_spelt_right(word.text)
    if not is_misspelt or _may_be_typed_on_purpose(word):
        return False
    if proposal.kind is Kind.CAPITAL:
        return _gives_familiar_name(proposal, lexicon)
    return (
        not is_possible_word(word.key, lexicon)
        and not may_change_name(word, proposal, lexicon)
        and not _involves_drug(word, proposal)
        and not _may_replace_coinage(word, proposal, lexicon)
        and _gives_ordinary_words(proposal, lexicon)
        and _is_small_repair(proposal)
        and _is_nearest_reading(proposal, odds)
    )


def gives_another_word(proposal: Proposal) -> bool:
    """Whether it changes more than a space, an apostrophe or the doubling of a letter, as in "untill"."""
    if proposal.kind not in (Kind.SPELLING, Kind.REAL_WORD):
        return False
    return _without_doubled_letters(proposal.edit.old) != _without_doubled_letters(proposal.edit.new)


def _may_be_typed_on_purpose(word: WordInContext) -> bool:
    """Whether it may be an identifier, as "y0ur" may, or the text may be about the misspelling itself."""
    return has_stray_key(word.text) or word.is_mentioned


def _gives_familiar_name(proposal: Proposal, lexicon: Lexicon) -> bool:
    return lexicon.key_rarity(fold(proposal.edit.new)) <= Rarity.FAMILIAR


def _involves_drug(word: WordInContext, proposal: Proposal) -> bool:
    return is_drug(word.key) or is_drug(fold(proposal.edit.new))


def _may_replace_coinage(word: WordInContext, proposal: Proposal, lexicon: Lexicon) -> bool:
    """Whether it puts another word for what may be slang, or a new word: "whiteboarded", "precrastinate"."""
    if not gives_another_word(proposal):
        return False
    key = word.key
    return _may_be_slang(key, lexicon) or is_new_form(key, lexicon) or swaps_prefix(key, fold(proposal.edit.new))


def _may_be_slang(key: str, lexicon: Lexicon) -> bool:
    if len(key) <= MOST_INITIALS_LETTERS:
        return True
    return len(key) <= MOST_SLANG_LETTERS and lexicon.attested[key].zipf > 0


def _gives_ordinary_words(proposal: Proposal, lexicon: Lexicon) -> bool:
    return all(lexicon.key_rarity(key) <= Rarity.ORDINARY for key in fold(proposal.edit.new).split())


def _is_small_repair(proposal: Proposal) -> bool:
    """Whether it undoes one slip, or two in a long word that is no negation."""
    is_long = len(proposal.edit.old) >= LEAST_LETTERS_FOR_TWO_SLIPS
    is_negation = MeaningClass.NEGATION in meanings(fold(proposal.edit.new).split())
    most_slips = 2 if is_long and not is_negation else 1
    return proposal.slips <= most_slips and not is_far_leap(proposal)


def _is_nearest_reading(proposal: Proposal, odds: Odds) -> bool:
    """Whether no other reading is fewer slips from the typed string."""
    return proposal.slips <= min(other.slips for other in odds.proposed)


def _without_doubled_letters(text: str) -> list[str]:
    return [letter for letter, _ in groupby(fold(text))]
