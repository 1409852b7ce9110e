"""The names in a text: the words that have a capital of their own, and are no misspellings."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache

import regex
from rapidfuzz import process
from rapidfuzz.distance import OSA

from assistant.english.lexicon import Lexicon, Rarity
from assistant.text.normal_form import normal_form
from assistant.text.sentences import ENDING_CHARACTERS, at_sentence_start
from assistant.text.words import LONGEST_WORD, fold

# A whole word with a capital and a small letter, which is no part of an address, a path or a contraction.
_CAPITALISED = regex.compile(
    r"""(?<![^\s("“‘\[*@]) (?<!\w@) (?=\p{Lu}['’]?\p{L}*\p{Ll}) (?:\p{Lu}['’])? [\p{L}\p{M}]{3,}+
    (?! [\w@/\\] | ['’](?!s\b)\p{L} | \.\p{L} )""",
    regex.VERBOSE,
)
# What may stand in front of a sentence's first word: the marks of a quoted line, a bullet or an opening mark.
_BEFORE_A_SENTENCE = ' >*-•("“‘['
# After one of these, a capital is there for a name. After "Invoice ", "Hi Tom, " or "the " it may be a title's.
_BEFORE_A_NAME = regex.compile(r"(?r)(?:\b(?!(?:the|an?|my|y?our) )(?:\p{Ll}+|Hi|Hey|Hello|Dear) |@)\Z")
# A misspelling has up to one typo for each so many letters, and up to so many in all.
_LETTERS_PER_TYPO = 3.5
_MOST_TYPOS = 3
# A shorter name is often one typo from a word by chance, as "Willem" is from "willed".
_LEAST_TELLING_LETTERS = 7
_JOINED_WORDS = regex.compile(r"(.{2,}\p{Ll})(\p{Lu}\p{Ll}*)")
# A message's first word is about this common, and the end of a product's name is not: "AcmeCloud".
_LEAST_JOINED_ZIPF = 5.0
_LEAST_OFFENSIVE_LETTERS = 4
_CACHED_WORDS = 2000


def others_names(text: str, lexicon: Lexicon) -> Iterator[str]:
    """Yields each use of a name in what another person wrote, as it is written."""
    for whole, before in _capitalised_words(text, lexicon, ""):
        word = _without_joined_word(whole, lexicon)
        meant = _words_it_may_misspell(word, lexicon)
        if _BEFORE_A_NAME.search(before):
            meant = [key for key in meant if _is_meant_despite_capital(key, word, lexicon)]
        if not (meant or _is_insult(word, lexicon)):
            yield word


def own_names(text: str, lexicon: Lexicon, prefix: str = "") -> Iterator[str]:
    """The same for the user's own text, and a folded prefix.

    The user may be a weak speller, so an unknown word that starts a sentence is never taken for a name.
    """
    for word, before in _capitalised_words(text, lexicon, prefix):
        if is_surely_right(word, lexicon) or not (_starts_sentence(before) or _words_it_may_misspell(word, lexicon)):
            yield word


def without_slips(newest_first: Sequence[str], lexicon: Lexicon) -> list[str]:
    """Leaves out each name that is one typo from an older one. A chat also shows the user's own messages."""
    names: list[str] = []
    for name in reversed(newest_first):
        may_be_slip = len(name) >= _LEAST_TELLING_LETTERS and not is_surely_right(name, lexicon)
        if not (may_be_slip and process.extractOne(name, names, scorer=OSA.distance, score_cutoff=1)):
            names.append(name)
    return names


def is_surely_right(name: str, lexicon: Lexicon) -> bool:
    """Whether the lexicon has it, or people are known to write it on purpose."""
    return lexicon.knows(name) or _is_attested(fold(name), lexicon)


def _capitalised_words(text: str, lexicon: Lexicon, prefix: str) -> Iterator[tuple[str, str]]:
    """Yields each with the text just before it. A plain word such as "Hope" counts only inside a sentence."""
    text = normal_form(text)
    for match in _CAPITALISED.finditer(text):
        word = match[0]
        key = fold(word)
        if len(word) > LONGEST_WORD or not key.startswith(prefix):
            continue
        before = text[max(0, match.start() - ENDING_CHARACTERS) : match.start()]
        if not (lexicon.knows(key) and lexicon.usual_form(key) == key and _starts_sentence(before)):
            yield word, before


def _without_joined_word(word: str, lexicon: Lexicon) -> str:
    """A page may part a sender's name from the message by a margin alone, which gives "KowalczykAre"."""
    parts = _JOINED_WORDS.fullmatch(word)
    if parts and not is_surely_right(word, lexicon) and lexicon.attested[fold(parts[2])].zipf >= _LEAST_JOINED_ZIPF:
        return parts[1]
    return word


def _is_insult(word: str, lexicon: Lexicon) -> bool:
    """Whether it is made up, and begins or ends with an offensive word."""
    key = fold(word)
    lengths = range(_LEAST_OFFENSIVE_LETTERS, len(key))
    return not lexicon.knows(word) and any({key[:length], key[-length:]} & lexicon.offensive for length in lengths)


def _starts_sentence(before: str) -> bool:
    return at_sentence_start(before.rstrip(_BEFORE_A_SENTENCE))


@lru_cache(_CACHED_WORDS)
def _is_attested(key: str, lexicon: Lexicon) -> bool:
    return lexicon.attested[key].is_word


@lru_cache(_CACHED_WORDS)
def _words_it_may_misspell(word: str, lexicon: Lexicon) -> list[str]:
    """The folded everyday words that are near it, if nothing vouches for it: "tomorrow" for "Tommorow".

    They begin with its first letter or its second, as the word behind nearly every misspelling does.
    """
    if is_surely_right(word, lexicon):
        return []
    key = fold(word)
    keys = lexicon.common_keys()
    most_typos = min(_MOST_TYPOS, max(1, int(len(key) / _LETTERS_PER_TYPO)))
    near = []
    for letter in set(key[:2]):
        with_letter = keys[bisect_left(keys, letter) : bisect_left(keys, chr(ord(letter) + 1))]
        near += process.extract(key, with_letter, scorer=OSA.distance, score_cutoff=most_typos, limit=None)
    return [other for other, *_ in near if lexicon.key_rarity(other) <= Rarity.EVERYDAY]


def _is_meant_despite_capital(key: str, word: str, lexicon: Lexicon) -> bool:
    """Whether it has a capital itself, as "Wednesday" has, or is too like the word for chance, as "received" is."""
    is_telling = len(word) >= _LEAST_TELLING_LETTERS and OSA.distance(key, fold(word)) == 1
    return is_telling or lexicon.usual_form(key) != key
