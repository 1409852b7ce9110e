"""Tells a plain slip, which autocorrect may repair, from a string that may be a word or a name."""

from itertools import groupby

from assistant.correction.fix import Kind, Proposal
from assistant.correction.guard.meaning import is_drug, meanings
from assistant.correction.guard.odds import Odds
from assistant.correction.guard.rules import is_far_leap
from assistant.correction.word_in_context import WordInContext
from assistant.english.derivation import has_prefix, has_suffix, is_form_of_unlisted_word, is_new_form, swaps_prefix
from assistant.english.lexicon import Lexicon, Rarity
from assistant.text.mistyped import has_stray_key
from assistant.text.words import fold

# Two slips are repaired unasked only in a word this long. A shorter one lies near too many others.
LONG_WORD = 7
# A short string that people write, and that no list has as a misspelling, may be slang or dialect: "brang".
LONGEST_SLANG = 5


def is_plain_slip(word: WordInContext, proposal: Proposal, odds: Odds, lexicon: Lexicon) -> bool:
    """Whether a string that is no word lies close to one ordinary word. Nothing else is changed unasked."""
    new = fold(proposal.edit.new)
    if not odds.evidence.is_suspect or lexicon.is_spelt_right(word.text):
        return False
    if has_stray_key(word.text) or word.is_mentioned:
        return False
    if proposal.kind is Kind.CAPITAL:
        return lexicon.key_rarity(new) <= Rarity.FAMILIAR
    if may_be_word(word.key, lexicon) or may_be_name(word, proposal, lexicon) or is_drug(word.key) or is_drug(new):
        return False
    may_be_slang = len(word.key) <= 2 or (len(word.key) <= LONGEST_SLANG and lexicon.attested[word.key].zipf > 0)
    if is_another_word(proposal) and (may_be_slang or is_new_form(word.key, lexicon) or swaps_prefix(word.key, new)):
        return False
    is_ordinary = all(lexicon.key_rarity(part) <= Rarity.ORDINARY for part in new.split())
    return is_ordinary and _is_nearest(proposal, odds)


def may_be_word(key: str, lexicon: Lexicon) -> bool:
    """Whether some list has it, people are seen to mean it, or it is made from a word in a regular way.

    Almost every pair of letters stands for something, so a list says nothing of those.
    """
    is_derived = has_prefix(key, lexicon) or has_suffix(key, lexicon) or is_form_of_unlisted_word(key, lexicon)
    return is_derived or (len(key) > 2 and bool(lexicon.attested[key].standing))


def may_be_name(word: WordInContext, proposal: Proposal, lexicon: Lexicon) -> bool:
    """Whether the proposal may change the letters of a name."""
    old = proposal.edit.old
    new = fold(proposal.edit.new).split()[0]
    if proposal.kind in (Kind.CAPITAL, Kind.APOSTROPHE, Kind.DOUBLED) or old[0].islower():
        return False
    if new.startswith("i'") or ("date" in meanings([new]) and len(old) > 5):  # "Jule" is as near June as July.
        return False
    following = word.neighbour(1)
    if following and following.text.istitle() and not lexicon.knows(following.text):
        return True
    # At a sentence's start, the capital is a name's if the word has no other use before or after the fix.
    only_a_name = any(lexicon.knows(key) and not lexicon.is_spelt_right(key) for key in (word.key, new))
    return word.looks_like_name or only_a_name


def is_another_word(proposal: Proposal) -> bool:
    """A space, an apostrophe or a doubled letter leaves the word itself as it was: "untill"."""
    old, new = ([letter for letter, _ in groupby(fold(text))] for text in (proposal.edit.old, proposal.edit.new))
    return proposal.kind in (Kind.SPELLING, Kind.REAL_WORD) and old != new


def _is_nearest(proposal: Proposal, odds: Odds) -> bool:
    """Whether it is one slip away, or two in a long word that is no negation, and no other reading is fewer."""
    is_negation = "negation" in meanings(fold(proposal.edit.new).split())
    most = 2 if len(proposal.edit.old) >= LONG_WORD and not is_negation else 1
    return not is_far_leap(proposal) and proposal.slips <= min(most, *(other.slips for other in odds.proposed))
