"""Chooses "a" or "an" by the sound that the next word, acronym or number starts with."""

from collections.abc import Collection
from functools import cache

import regex

from assistant.english.lexicon import Lexicon
from assistant.storage.resources import rows

_A = frozenset(["a"])
_AN = frozenset(["an"])
_EITHER = _A | _AN

# The letters whose names start with a vowel: "ef", "aitch", "el".
_LETTERS_NAMED_WITH_VOWEL = "AEFHILMNORSX"
# A longer run of capitals is a word that is shouted or coined.
_MOST_ACRONYM_LETTERS = 5
# These are spelt out by some, and by others read as a word ("sequel") or in full ("New York").
_READ_TWO_WAYS = regex.compile(r"SQL|SCSI|URL|SRAM|MB|MS|FT|LB|ST|MRS?|LA|MI|MO|SA|SF|AAA|[NS][EW]|N[CHJMYZ]|NSW|NYC")
# An acronym may be read as a word if an English word could start as it does.
_SAYABLE = regex.compile(r"[AEIO]|(?:[FHLMNRSX]|F[LR]|RH|S[CHKLMNPTW]|S[CHPT]R|SPL|SCH|SQ)[AEIOUY]")

_NUMBER = regex.compile(r"[$£€]?(?P<digits>[0-9]+)(?P<fraction_bar>/?)")
_ACRONYM = regex.compile(r"(?P<capitals>[A-Z]{2,}+)s?(?!\p{L})")
# A letter that is read by its name: "X-ray", "B2B", "mRNA", "iPhone", "an F in maths".
_LETTER = regex.compile(r"[A-Za-z](?=-\w|[0-9])|[a-z](?=[A-Z]{3})|[aeio](?=[A-Z])|[B-HJ-Z](?=[\s,;])")
_WORD = regex.compile(r"\p{L}[\p{Ll}\p{M}]++")


def articles_before(text: str, lexicon: Lexicon) -> Collection[str]:
    """The articles that may stand before `text`: one, or both where speakers differ or we cannot tell."""
    if number := _NUMBER.match(text):
        if number["fraction_bar"]:  # "1/8" is "an eighth" or "one eighth".
            return _EITHER
        return _before_number(number["digits"])
    if acronym := _ACRONYM.match(text):
        return _before_capitals(acronym["capitals"], lexicon)
    if letter := _LETTER.match(text):
        return _before_letter(letter[0])
    word = _WORD.match(text)
    if word and lexicon.knows(word[0]):
        return _before_known_word(word[0].lower(), lexicon)
    return _EITHER


def _before_number(digits: str) -> frozenset[str]:
    if digits.startswith("0"):  # "zero" or "oh"
        return _EITHER
    if digits.startswith(("11", "18")):
        if len(digits) == len("1800"):  # "eighteen hundred" or "one thousand eight hundred"
            return _EITHER
        # Digits are read in threes from the right: 18 and 18000 start with "eighteen", and 180 does not.
        digits_in_first_group = len(digits) % 3
        return _AN if digits_in_first_group == len("18") else _A
    return _AN if digits.startswith("8") else _A


def _before_letter(letter: str) -> frozenset[str]:
    return _AN if letter.upper() in _LETTERS_NAMED_WITH_VOWEL else _A


def _before_capitals(capitals: str, lexicon: Lexicon) -> frozenset[str]:
    key = capitals.lower()
    if _READ_TWO_WAYS.fullmatch(capitals):
        return _EITHER
    if len(capitals) > _MOST_ACRONYM_LETTERS:
        return _by_spelling(key) if lexicon.is_spelt_right(key) else _EITHER
    spelt_out = _before_letter(capitals[0])
    if _may_be_read_as_word(capitals, lexicon):
        return spelt_out | _by_spelling(key)
    return spelt_out


def _may_be_read_as_word(capitals: str, lexicon: Lexicon) -> bool:
    is_everyday_word = lexicon.is_everyday(capitals.lower())
    if len(capitals) == len("US"):
        return is_everyday_word and capitals != "US"
    return is_everyday_word or bool(_SAYABLE.match(capitals))


def _before_known_word(key: str, lexicon: Lexicon) -> frozenset[str]:
    if not key.isascii() or not regex.search("[aeiouy]", key):  # "hr" is read as "hour", or as its letters.
        return _EITHER
    proper_form = lexicon.proper_form(key)
    if proper_form and proper_form.isupper():  # It may be an acronym in small letters: "an mri", "an led".
        return _by_spelling(key) | _before_letter(key[0])
    return _by_spelling(key)


def _by_spelling(key: str) -> frozenset[str]:
    """The articles of the longest listed start that fits the word, or else those of its first letter."""
    exceptions = _articles_by_start()
    with_end = f"{key}$"
    for length in range(len(with_end), 0, -1):
        if articles := exceptions.get(with_end[:length]):
            return articles
    return _AN if key[0] in "aeiou" else _A


@cache
def _articles_by_start() -> dict[str, frozenset[str]]:
    articles = {"a": _A, "an": _AN, "either": _EITHER}
    return {start: articles[name] for name, *starts in rows("words/article_exceptions.txt") for start in starts}
