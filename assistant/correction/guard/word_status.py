"""What the typed string may be, if it is no slip: a word, a name or a unit.

There are three tests of a word, because a wrong answer does different harm in each place:

- `is_usually_meant` is the strictest. Such a word has a meaning that a fix can change, and gives way only to a close
  neighbour. A very rare word is left out, since it is more often a slip of another.
- `is_confirmed_word` asks for proof. It chooses how a swap is checked, and which words a rewrite may put in.
- `is_possible_word` takes any sign, and so holds for "unflushed", which no list has. It keeps autocorrect away, where
  a needless doubt costs only a key press.
"""

from assistant.correction.fix import Kind, Proposal
from assistant.correction.word_in_context import WordInContext
from assistant.english.derivation import has_prefix, has_suffix, is_form_of_unlisted_word
from assistant.english.lexicon import Lexicon, Rarity
from assistant.english.meaning import MeaningClass, meanings
from assistant.text.words import fold

# Almost every string this short stands for something, so that a list has it shows nothing.
MOST_INITIALS_LETTERS = 2
# A shorter slip of a day or a month may be a name, or another month: "Jule" is as near June as July.
_LEAST_DATE_SLIP_LETTERS = 6
_KINDS_THAT_KEEP_LETTERS = (Kind.CAPITAL, Kind.APOSTROPHE, Kind.DOUBLED)


def is_usually_meant(key: str, lexicon: Lexicon) -> bool:
    """Whether it is a word that is more often meant than mistyped."""
    return lexicon.rarity(key) < Rarity.RARE


def is_confirmed_word(key: str, lexicon: Lexicon) -> bool:
    """Whether the lexicon or a large dictionary has it, or people are seen to mean it."""
    return lexicon.knows(key) or lexicon.attested[key].is_word


def is_possible_word(key: str, lexicon: Lexicon) -> bool:
    """Whether any list has it, people are seen to mean it, or it is made from a word in a regular way."""
    if has_prefix(key, lexicon) or has_suffix(key, lexicon) or is_form_of_unlisted_word(key, lexicon):
        return True
    return len(key) > MOST_INITIALS_LETTERS and bool(lexicon.attested[key].standing)


def follows_number(word: WordInContext) -> bool:
    """Whether a digit stands before the space before it, as one does before a unit."""
    return word.before[-2:-1].isdigit()


def may_change_name(word: WordInContext, proposal: Proposal, lexicon: Lexicon) -> bool:
    """Whether the proposal may change the letters of a name."""
    old = proposal.edit.old
    if proposal.kind in _KINDS_THAT_KEEP_LETTERS or old[0].islower():
        return False
    new = fold(proposal.edit.new).split()[0]
    # These two have a capital without being a name.
    is_contraction_of_i = new.startswith("i'")
    is_slip_of_date = MeaningClass.DATE in meanings([new]) and len(old) >= _LEAST_DATE_SLIP_LETTERS
    if is_contraction_of_i or is_slip_of_date:
        return False
    if word.looks_like_name or _is_before_unknown_name(word, lexicon):
        return True
    # At a sentence's start, the capital is a name's if the word has no other use before or after the fix.
    return _is_only_a_name(word.key, lexicon) or _is_only_a_name(new, lexicon)


def _is_before_unknown_name(word: WordInContext, lexicon: Lexicon) -> bool:
    following = word.neighbour(1)
    return following is not None and following.text.istitle() and not lexicon.knows(following.text)


def _is_only_a_name(key: str, lexicon: Lexicon) -> bool:
    return lexicon.knows(key) and not lexicon.is_spelt_right(key)
