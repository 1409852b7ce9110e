"""Tells text in another language from English with errors and names.

It is a naive Bayes classifier over words. Each word gives evidence, in nats, for each language against English, and
a text is foreign once one language's sum is high enough. In "ich bin gleich da" every word speaks for German. In
"He is in a van" the last speaks for Dutch, and the others outweigh it.
"""

import mmap
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import regex

from assistant.english.letters import one_slip_away
from assistant.english.lexicon import Lexicon, Rarity
from assistant.storage.folders import RESOURCES
from assistant.text.words import LONGEST_WORD, fold

TABLE = "words/languages.txt"

# All figures are in nats. They were chosen on short model-written sentences in some 20 languages, against the tuning
# halves of the English benchmarks.
# A text is foreign from this sum on.
FOREIGN_FROM = 7.0
# The most that one word says, since any may be a loan. A name says far less: it is the same in every language.
MOST_FOR_WORD = 7.0
MOST_FOR_NAME = 1.0
# What a word says for the languages that do not list it.
FOR_BASIC_ENGLISH = -6.0
FOR_OTHER_ENGLISH = -3.0
FOR_UNKNOWN_WORD = 1.5
FOR_ENGLISH_SLIP = -2.0
FOR_UNKNOWN_WITH_ACCENT = 6.0
# Two neighbours are a foreign phrase if each says the first figure for one language, and both together the second.
PHRASE_WORD_FROM = 2.0
PHRASE_FROM = 8.0
# A word that says this much makes a phrase with any neighbour that is not English.
PLAINLY_FOREIGN_FROM = 7.0
SHORTEST_SLIP = 4

# The letters that Unicode does not take apart into a plain letter and a mark.
_PLAIN_LETTERS = str.maketrans({"ł": "l", "ı": "i", "ø": "o", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe"})  # noqa: RUF001
_MARKS = regex.compile(r"\p{M}")
# French and Italian join a short word to the next one: "j'arrive", "l'ora".
_ELISION = regex.compile(r"(?i)([cdjlmnst]|qu)['’]([aeiouyh\P{ASCII}].*)")


@dataclass(frozen=True)
class _Evidence:
    """What one word says for each language against English."""

    by_language: Mapping[str, float]
    for_any_other: float


def is_foreign(words: Sequence[str], lexicon: Lexicon) -> bool:
    """Whether a sentence, or its start, is in another language. The words are in their typed case."""
    for_any = 0.0
    # How much more the words say for each language that lists some of them.
    leads: dict[str, float] = defaultdict(float)
    is_shouted = all(map(str.isupper, words))
    for index, word in enumerate(_without_elisions(words)):
        evidence = _evidence(word.lower() if is_shouted else word, index == 0, lexicon)
        for_any += evidence.for_any_other
        for language, nats in evidence.by_language.items():
            leads[language] += nats - evidence.for_any_other
    return for_any + max([0.0, *leads.values()]) >= FOREIGN_FROM


def in_foreign_phrase(key: str, neighbours: Sequence[str], lexicon: Lexicon) -> bool:
    """Whether it is one of two foreign words side by side, as in "je ne sais quoi". A missing neighbour is ""."""
    if lexicon.is_everyday(key):
        return False
    for other in filter(None, neighbours):
        # A name says nothing of the word beside it. The lexicon also has particles, such as "De", as names.
        if len(other) > 2 and lexicon.usual_form(other).istitle():
            continue
        english_slips = [word for word in (key, other) if _is_english_slip(word, lexicon)]
        if _are_of_one_language(key, other) and len(english_slips) < 2:
            return True
        # The table has only common words, so one that is plainly foreign vouches for a rarer one.
        neither_is_english = min(lexicon.rarity(key), lexicon.rarity(other)) >= Rarity.RARE and not english_slips
        if neither_is_english and max(foreignness(key), foreignness(other)) >= PLAINLY_FOREIGN_FROM:
            return True
    return False


def foreignness(key: str) -> float:
    """How much likelier the word is in some other language than in English with its slips, in nats. At least 0."""
    return max([0.0, *_log_ratios(key).values()])


def without_accents(word: str) -> str:
    """The word as it is typed on an English keyboard, in small letters: "Grüße" is "grusse"."""
    return _MARKS.sub("", unicodedata.normalize("NFD", word.casefold())).translate(_PLAIN_LETTERS)


def _without_elisions(words: Sequence[str]) -> Iterator[str]:
    for word in words:
        elision = _ELISION.fullmatch(word)
        yield from elision.groups() if elision else [word]


@lru_cache(maxsize=512)
def _evidence(word: str, is_first: bool, lexicon: Lexicon) -> _Evidence:
    """It is cached because the whole sentence is judged again at each key."""
    key = unicodedata.normalize("NFC", fold(word))
    log_ratios = _log_ratios(key)
    unlisted = _unlisted_evidence(key, lexicon)
    least = unlisted
    most = MOST_FOR_WORD
    if key in lexicon.chat:
        most = 0.0
    elif _may_be_name(word, is_first, lexicon):
        least = max(unlisted, -MOST_FOR_NAME)
        most = MOST_FOR_NAME
    by_language = {language: min(max(nats, least), most) for language, nats in log_ratios.items()}
    return _Evidence(by_language, min(least, most))


def _may_be_name(word: str, is_first: bool, lexicon: Lexicon) -> bool:
    key = fold(word)
    if not word[:1].isupper() or key.partition("'")[0] == "i":
        return False
    if not is_first:
        return True
    # A first word's capital says nothing. It may be a name if we know it as one, or as no word of any language.
    if lexicon.is_everyday(key):
        return False
    return lexicon.proper_form(without_accents(key)) is not None or not _log_ratios(key)


def _are_of_one_language(key: str, other: str) -> bool:
    theirs = _log_ratios(other)
    pairs = ((nats, theirs.get(language, 0.0)) for language, nats in _log_ratios(key).items())
    return any(min(pair) >= PHRASE_WORD_FROM and sum(pair) >= PHRASE_FROM for pair in pairs)


def _unlisted_evidence(key: str, lexicon: Lexicon) -> float:
    rarity = lexicon.rarity(key.upper())
    if rarity is Rarity.BASIC:
        return FOR_BASIC_ENGLISH
    if rarity <= Rarity.ORDINARY or key in lexicon.chat:
        return FOR_OTHER_ENGLISH
    if rarity is not Rarity.UNKNOWN:
        return 0.0
    if not key.isascii():
        return FOR_UNKNOWN_WITH_ACCENT
    return FOR_ENGLISH_SLIP if not _log_ratios(key) and _is_english_slip(key, lexicon) else FOR_UNKNOWN_WORD


@lru_cache(maxsize=512)
def _is_english_slip(key: str, lexicon: Lexicon) -> bool:
    """Whether it is one slip from a common word, as "verry" is. Nearly every shorter string is."""
    near = one_slip_away(key) if SHORTEST_SLIP <= len(key) <= LONGEST_WORD else ()
    return any(lexicon.key_rarity(word) <= Rarity.COMMON for word in near)


@lru_cache(maxsize=512)
def _log_ratios(key: str) -> Mapping[str, float]:
    """The word's row of the table, found by binary search over the file's bytes."""
    table = _table()
    word = without_accents(key).encode(errors="replace")

    def row_at(offset: int) -> list[bytes]:
        return table[table.rfind(b"\n", 0, offset) + 1 : table.find(b"\n", offset)].split()

    listed, *entries = row_at(bisect_left(range(len(table) - 1), word, key=lambda offset: row_at(offset)[0]))
    if listed != word or not word.isalpha():
        return {}
    pairs = (entry.decode().split(":") for entry in entries)
    return {language: float(nats) for language, nats in pairs}


@cache
def _table() -> mmap.mmap:
    """Mapped, since a dictionary of it would take twenty times the memory. Its comments sort before every word."""
    with (RESOURCES / TABLE).open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
