"""Capitals that follow from the writer's own habits. None is forced on a line of chat."""

from collections.abc import Sequence
from itertools import islice

import regex

from assistant.correction.fix import Fix, Kind
from assistant.correction.word_in_context import WordInContext
from assistant.english.abbreviations import may_end_in_abbreviation
from assistant.english.lexicon import Lexicon, Rarity
from assistant.text.edit import Edit
from assistant.text.sentences import at_line_start, ends_sentence, find_sentences
from assistant.text.words import WORD, Word, capitalise, fold

# Habits are read from this many characters on each side of a sentence.
NEARBY = 600
_CAPITALISED = regex.compile(r"(?<![^\s\"“(\ufeff])(?:\p{Lu}\p{Ll}|I\b|A )")
_LINE_BREAK = regex.compile(r"[\n\r\u2028\u2029]")
# "GOod", "WE're" and "I'Ve"; and what Shift types while Caps Lock is on, as in "tHANKS".
_HELD_SHIFT = regex.compile(r"\p{Lu}{2}(?:\p{Ll}+(?:['’]\p{Ll}+)?|['’](?!s)\p{Ll}+)|I['’]\p{Lu}\p{L}?")
_CAPS_LOCK = regex.compile(r"\p{Ll}\p{Lu}*(?:['’]\p{Lu}+)?(?<=\p{Lu})")
# Any other two capitals and an "s" may be the plural of an acronym, as "IDs" and "CDs" are.
_NO_PLURALS = {"has", "his", "its", "was", "yes"}
# A word that is about as common as its stem is no plural of it: "https", "kbps".
_PLURAL_RARER_BY_ZIPF = 0.5
_LONGEST_SYMBOL = 4
_COMMONER_THAN_SYMBOLS_ZIPF = 5.2
_I = regex.compile(r"i(?:['’](?:m|d|ll|ve))?")
_BEFORE_NOUN = {"the", "an", "each", "every", "of", "over", "index", "variable", "letter", "row", "column", "item"}
_AFTER_NOUN = {"is", "equals", "in", "th", "from", "to", "by"}
# `"Why?" she asked` goes on after the quote, and "3. apples" is a list.
_AFTER_SENTENCE = regex.compile(r"""(?<!\p{Lu}\p{Ll}+(?=.!)|\d ?[ap](?=m\.))(?:\p{L}[)"”’']?[.!?]+|\.["”’)])\s+\Z""")


class Habits:
    """What the text around one sentence shows of its writer."""

    def __init__(self, text: str, start: int, end: int, lexicon: Lexicon) -> None:
        before, sentence, after = (
            text[max(0, start - NEARBY) : start],
            text[start:end],
            text[end : end + NEARBY],
        )
        line = _LINE_BREAK.split(before)[-1] + sentence + _LINE_BREAK.split(after)[0]
        around = before + sentence + after
        full = ends_sentence(sentence)
        line_has_capitals = bool(_CAPITALISED.search(line))
        self._chats = chat = not line_has_capitals and any(word in lexicon.chat for word in WORD.findall(line))
        full_sentences = (1 for a, b in find_sentences(around) if ends_sentence(around[a:b]) and " " in around[a:b])
        formal = bool(_CAPITALISED.search(around)) or len(list(islice(full_sentences, 2))) == 2

        self.wants_names = not chat and (line_has_capitals or (full and formal) or sentence.endswith("."))
        follows_sentence = bool(_AFTER_SENTENCE.search(before)) and not may_end_in_abbreviation(before, lexicon)
        opens_paragraph = not before.strip("\ufeff \t\r\n") or len(_LINE_BREAK.findall(_trailing_space(before))) > 2
        opens_paragraph |= _trailing_space(before).count("\n") > 1
        goes_on = follows_sentence and not at_line_start(before) and line_has_capitals
        self.wants_opening = not chat and formal and (goes_on or (full and (follows_sentence or opens_paragraph)))

    def suited(self, fix: Fix) -> Fix | None:
        """The fix as this writer would have it, or None if it is only against their style."""
        if fix.kind is Kind.APOSTROPHE and self._chats:
            return None
        if self.wants_names or not fix.edit.old.islower():
            return fix
        return None if fix.kind is Kind.CAPITAL else fix.writing(fix.edit.new.lower())


def _trailing_space(text: str) -> str:
    return text[len(text.rstrip()) :]


def plain_capital(word: WordInContext, habits: Habits, lexicon: Lexicon) -> Edit | None:
    """The pronoun "i", a Shift held for one letter too long, Caps Lock left on, and the plural of an acronym."""
    text = word.text
    stands_alone = word.before[-1:] in ' \t\n"“' and (len(text) > 1 or regex.match(r" \p{L}|,|[ .!?]*\Z", word.after))
    if _I.fullmatch(text) and habits.wants_names and stands_alone and not is_variable(word):
        return Edit(word.start, text, capitalise(text))
    if has_shift_error(word, lexicon):
        return Edit(word.start, text, text.capitalize())
    if habits.wants_names and (plural := plural_acronym(word, lexicon)):
        return Edit(word.start, text, plural)
    return None


def plural_acronym(word: WordInContext, lexicon: Lexicon) -> str | None:
    """For "gpus" it is "GPUs". Two letters and an "s" are more often a unit, as "hrs" is."""
    stem = word.text.removesuffix("s")
    if stem == word.text or len(stem) < 3 or not stem.islower() or lexicon.rarity(word.text) < Rarity.RARE:
        return None
    is_acronym = lexicon.usual_form(stem).isupper() and not lexicon.is_spelt_right(stem)
    is_name = lexicon.proper_form(word.key) not in (None, f"{stem.upper()}s")
    plural = lexicon.attested[word.key]
    is_plural = plural.is_word and plural.zipf <= lexicon.attested[stem].zipf - _PLURAL_RARER_BY_ZIPF
    return f"{stem.upper()}s" if is_acronym and is_plural and not is_name else None


def has_shift_error(word: WordInContext, lexicon: Lexicon) -> bool:
    """Whether only its first letter was meant to be a capital, as in "GOod" and "tHANKS"."""
    return _has_held_shift(word, lexicon) or _has_caps_lock(word, lexicon)


def _has_held_shift(word: WordInContext, lexicon: Lexicon) -> bool:
    text = word.text
    if not _HELD_SHIFT.fullmatch(text) or not _is_plain_word(word.key, lexicon):
        return False
    if text.isupper():  # "I'M" is right among other words in capitals.
        others = [other.text for other in word.words if other != word.word and len(other.text) > 1]
        beside = [other.text for other in (word.neighbour(-1), word.neighbour(1)) if other and len(other.text) > 1]
        return not all(map(str.isupper, others)) and not any(map(str.isupper, beside))
    return text[2:] != "s" or (word.key in _NO_PLURALS and word.opens_sentence)


def _has_caps_lock(word: WordInContext, lexicon: Lexicon) -> bool:
    """Shift is pressed only where a capital belongs, so "cAMP" and "cURL" inside a sentence are meant.

    At its start they are meant too, unless the word is a very common one or the capitals go on.
    """
    if not _CAPS_LOCK.fullmatch(word.text) or not _is_plain_word(word.key, lexicon):
        return False
    if len(word.text) == 2:  # Most are symbols, as "pH" and "mA" are.
        return word.opens_sentence and lexicon.rarity(word.key) is Rarity.BASIC
    if len(word.text) <= _LONGEST_SYMBOL and lexicon.attested[word.key].zipf < _COMMONER_THAN_SYMBOLS_ZIPF:
        following = word.neighbour(1)
        if not (following and len(following.text) > 1 and following.text.isupper()):
            return False
    return word.opens_sentence or lexicon.usual_form(word.key)[0].isupper()


def _is_plain_word(key: str, lexicon: Lexicon) -> bool:
    """Whether it is an ordinary word or name, with no capital of its own after the first letter."""
    usual = lexicon.usual_form(key)
    return lexicon.rarity(usual) <= Rarity.ORDINARY and usual[1:].islower()


def is_variable(word: WordInContext) -> bool:
    """Whether this is an "i" or an "I" that is no pronoun."""
    previous = word.neighbour(-1)
    numbers_a_name = word.text == "I" and previous and previous.text.istitle() and word.key_at(1) in ("is", "has")
    return word.key == "i" and bool(numbers_a_name or word.key_at(-1) in _BEFORE_NOUN or word.key_at(1) in _AFTER_NOUN)


def opening_capital(start: int, words: Sequence[Word], habits: Habits, lexicon: Lexicon) -> Word | None:
    """The sentence's first word, if it lacks a capital that this writer would give it."""
    first = words[0]
    if habits.wants_opening and first.start == start and first.text.islower() and len(words) > 1:
        own_form = lexicon.usual_form(fold(first.text))
        if own_form[1:] == own_form[1:].lower():
            return first
    return None
