"""Chooses "a" or "an" by the sound that the next word, acronym or number starts with."""

from collections.abc import Collection

import regex

from assistant.english.lexicon import Lexicon

_A = frozenset(["a"])
_AN = frozenset(["an"])
_EITHER = _A | _AN

# The starts of words whose first letter misleads. The longest that fits decides, and "$" is the word's end.
# Checked against every word that both our lexicon and the CMU Pronouncing Dictionary have.
_STARTS = {
    _A: """
        eu ew once one$ ones oneness onetime oui ubi ufo uga ugr uk ulys unanim unary unesco uni unidi unimod
        ura ure uri uro uru usa use usi usu uta ute uti uto utr utu uv
    """,
    _AN: "euler heir honest honor honour hors$ hour unid unig unill unim unin unir uniss yp yt yv",
    # An h that some speakers drop before a weak syllable, and words and names that are said in two ways.
    _EITHER: """
        habitu hallucin hauteur herb heredit heroic hilari hispan histor homage horrend horrif hotel hypothe hyster
        henri mb mme nd ng nk oua rte ube uda uig ula ulu url ust uth uz x
    """,
}
_ARTICLES_BY_START = {start: articles for articles, starts in _STARTS.items() for start in starts.split()}
# The letters whose names start with a vowel: "ef", "aitch", "el".
_VOWEL_NAMES = "AEFHILMNORSX"
# A longer run of capitals is a word that is shouted or coined.
_LONGEST_ACRONYM = 5
# These are spelt out by some, and by others read as a word ("sequel") or in full ("New York").
_READ_TWO_WAYS = regex.compile(r"SQL|SCSI|URL|SRAM|MB|MS|FT|LB|ST|MRS?|LA|MI|MO|SA|SF|AAA|[NS][EW]|N[CHJMYZ]|NSW|NYC")
# An acronym may be read as a word if an English word could start as it does.
_SAYABLE = regex.compile(r"[AEIO]|(?:[FHLMNRSX]|F[LR]|RH|S[CHKLMNPTW]|S[CHPT]R|SPL|SCH|SQ)[AEIOUY]")

_NUMBER = regex.compile(r"[$£€]?([0-9]+)(/?)")
_ACRONYM = regex.compile(r"([A-Z]{2,}+)s?(?!\p{L})")
# A letter that is read by its name: "X-ray", "B2B", "mRNA", "iPhone", "an F in maths".
_LETTER = regex.compile(r"[A-Za-z](?=-\w|[0-9])|[a-z](?=[A-Z]{3})|[aeio](?=[A-Z])|[B-HJ-Z](?=[\s,;])")
_WORD = regex.compile(r"\p{L}[\p{Ll}\p{M}]++")


def articles_before(text: str, lexicon: Lexicon) -> Collection[str]:
    """The articles that may stand before `text`: one, or both where speakers differ or we cannot tell."""
    if number := _NUMBER.match(text):
        return _EITHER if number[2] else _before_number(number[1])  # "1/8" is "an eighth" or "one eighth".
    if acronym := _ACRONYM.match(text):
        return _before_capitals(acronym[1], lexicon)
    if letter := _LETTER.match(text):
        return _before_letter(letter[0])
    if (word := _WORD.match(text)) and lexicon.knows(word[0]):
        return _before_known_word(word[0].lower(), lexicon)
    return _EITHER


def _before_number(digits: str) -> frozenset[str]:
    if digits.startswith("0"):  # "zero" or "oh"
        return _EITHER
    if digits.startswith(("11", "18")):
        if len(digits) == len("1800"):  # "eighteen hundred" or "one thousand eight hundred"
            return _EITHER
        # Digits are read in threes from the right: 18 and 18000 start with "eighteen", and 180 does not.
        return _AN if len(digits) % 3 == 2 else _A
    return _AN if digits.startswith("8") else _A


def _before_letter(letter: str) -> frozenset[str]:
    return _AN if letter.upper() in _VOWEL_NAMES else _A


def _before_capitals(capitals: str, lexicon: Lexicon) -> frozenset[str]:
    key = capitals.lower()
    if _READ_TWO_WAYS.fullmatch(capitals):
        return _EITHER
    if len(capitals) > _LONGEST_ACRONYM:
        return _by_spelling(key) if lexicon.is_spelt_right(key) else _EITHER
    if len(capitals) == 2:
        may_be_word = lexicon.is_everyday(key) and capitals != "US"
    else:
        may_be_word = lexicon.is_everyday(key) or bool(_SAYABLE.match(capitals))
    spelt_out = _before_letter(capitals[0])
    return spelt_out | _by_spelling(key) if may_be_word else spelt_out


def _before_known_word(key: str, lexicon: Lexicon) -> frozenset[str]:
    if not key.isascii() or not regex.search("[aeiouy]", key):  # "hr" is read as "hour", or as its letters.
        return _EITHER
    # It may be an acronym in small letters: "an mri", "an led".
    if (lexicon.proper_form(key) or "").isupper():
        return _by_spelling(key) | _before_letter(key[0])
    return _by_spelling(key)


def _by_spelling(key: str) -> frozenset[str]:
    ended = f"{key}$"
    for length in range(len(ended), 0, -1):
        if articles := _ARTICLES_BY_START.get(ended[:length]):
            return articles
    return _AN if key[0] in "aeiou" else _A
