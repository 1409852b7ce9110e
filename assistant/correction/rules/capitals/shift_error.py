"""The rule for "GOod" and "tHANKS"."""

import regex

from assistant.correction.fix import Kind
from assistant.correction.rules.rule import StyleContext, StyleRule
from assistant.correction.word_in_context import WordInContext
from assistant.english.lexicon import Lexicon, Rarity
from assistant.english.word_sets import words_named
from assistant.text.edit import Edit

# "GOod", "WE're" and "I'Ve".
_HELD_SHIFT = regex.compile(r"\p{Lu}{2}(?:\p{Ll}+(?:['’]\p{Ll}+)?|['’](?!s)\p{Ll}+)|I['’]\p{Lu}\p{L}?")
# What Shift types while Caps Lock is on. `has_inverted_case` goes by the shape alone, so it has to turn down "i'M" and
# any start that few English words have ("gNOME"). Here the lexicon says what is a word, and any letters will do.
_INVERTED_CASE_OF_ANY_LETTERS = regex.compile(r"\p{Ll}\p{Lu}*(?:['’]\p{Lu}+)?(?<=\p{Lu})")
_NOT_PLURAL_ACRONYMS = words_named("not-plural-acronyms")
# A string as short as "cAMP" may be a symbol, unless it is at least this common as a word.
_LONGEST_SYMBOL_LETTERS = 4
_COMMONER_THAN_SYMBOLS_ZIPF = 5.2


class ShiftError(StyleRule):
    """A word of which only the first letter was meant as a capital: Shift was held too long, or Caps Lock was on."""

    name = "shift-error"
    kind = Kind.CAPITAL
    lesson = "Shift or Caps Lock was down for the wrong letters."
    examples = ("[GOod>Good] luck", "[WE're>We're] late", "[tHANKS>Thanks] for that", "See you on [mONDAY>Monday]")
    counter_examples = ("The [IDs] are ready.", "[I'M] LATE", "[cAMP] is a messenger.", "Use [cURL] for it.")

    def edit(self, word: WordInContext, context: StyleContext) -> Edit | None:
        if not has_shift_error(word, context.lexicon):
            return None
        return Edit(word.start, word.text, word.text.capitalize())


def has_shift_error(word: WordInContext, lexicon: Lexicon) -> bool:
    """Whether only its first letter was meant to be a capital, as in "GOod" and "tHANKS"."""
    return _has_held_shift(word, lexicon) or _has_caps_lock(word, lexicon)


def _has_held_shift(word: WordInContext, lexicon: Lexicon) -> bool:
    if not _HELD_SHIFT.fullmatch(word.text) or not _is_ordinary_word(word.key, lexicon):
        return False
    if word.text.isupper():  # "I'M" is right among other words in capitals.
        return not _stands_among_capitals(word)
    if word.text[2:] == "s":  # Two capitals and an "s" may be the plural of an acronym, as "IDs" and "CDs" are.
        return word.key in _NOT_PLURAL_ACRONYMS and word.opens_sentence
    return True


def _stands_among_capitals(word: WordInContext) -> bool:
    """Whether a word beside it is in capitals, or all the others of its passage are. Single letters do not count."""
    if _neighbour_is_in_capitals(word, -1) or _neighbour_is_in_capitals(word, 1):
        return True
    return all(other.text.isupper() for other in word.words if other != word.word and len(other.text) > 1)


def _neighbour_is_in_capitals(word: WordInContext, step: int) -> bool:
    neighbour = word.neighbour(step)
    return neighbour is not None and len(neighbour.text) > 1 and neighbour.text.isupper()


def _has_caps_lock(word: WordInContext, lexicon: Lexicon) -> bool:
    """Whether it was typed with Shift while Caps Lock was on.

    Shift is pressed only where a capital belongs, so "cAMP" and "cURL" inside a sentence are meant. At its start they
    are meant too, unless the word is a very common one or the capitals go on.
    """
    if not _INVERTED_CASE_OF_ANY_LETTERS.fullmatch(word.text) or not _is_ordinary_word(word.key, lexicon):
        return False
    if len(word.text) == 2:  # Most are symbols, as "pH" and "mA" are.
        return word.opens_sentence and lexicon.rarity(word.key) is Rarity.BASIC
    is_short = len(word.text) <= _LONGEST_SYMBOL_LETTERS
    may_be_symbol = is_short and lexicon.attested[word.key].zipf < _COMMONER_THAN_SYMBOLS_ZIPF
    if may_be_symbol and not _neighbour_is_in_capitals(word, 1):
        return False
    return word.opens_sentence or lexicon.usual_form(word.key)[0].isupper()


def _is_ordinary_word(key: str, lexicon: Lexicon) -> bool:
    """Whether it is an ordinary word or name, with no capital of its own after the first letter."""
    usual = lexicon.usual_form(key)
    return lexicon.rarity(usual) <= Rarity.ORDINARY and usual[1:].islower()
