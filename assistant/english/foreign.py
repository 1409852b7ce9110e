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

TABLE_NAME = "words/languages.txt"

# These figures were chosen on short model-written sentences in some 20 languages, against the tuning halves of the
# English benchmarks.
# A text is foreign from this sum on.
FOREIGN_TEXT_NATS = 7.0
# The most that one word counts for, since any may be a loan. A name counts far less: it is alike in every language.
MOST_WORD_NATS = 7.0
MOST_NAME_NATS = 1.0
# What a word counts for the languages that do not list it.
BASIC_ENGLISH_NATS = -6.0
OTHER_ENGLISH_NATS = -3.0
ENGLISH_SLIP_NATS = -2.0
UNKNOWN_WORD_NATS = 1.5
UNKNOWN_WITH_ACCENT_NATS = 6.0
# Two neighbours are a foreign phrase if each counts the first figure for one language, and both together the second.
PHRASE_WORD_NATS = 2.0
PHRASE_NATS = 8.0
# A word that counts this much makes a phrase with any neighbour that is not English.
PLAINLY_FOREIGN_NATS = 7.0

# Nearly every shorter string is one slip from a common word.
_LEAST_SLIP_LETTERS = 4
# The lexicon has particles such as "De" as names.
_MOST_PARTICLE_LETTERS = 2
# The whole sentence is judged again at each key press, so what is known of its words is cached.
_MOST_CACHED_WORDS = 512

# The letters that Unicode does not take apart into a plain letter and a mark.
_PLAIN_LETTERS = str.maketrans({"ł": "l", "ı": "i", "ø": "o", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe"})  # noqa: RUF001
_MARKS = regex.compile(r"\p{M}")
# French and Italian join a short word to the next one: "j'arrive", "l'ora".
_ELISION = regex.compile(r"(?i)([cdjlmnst]|qu)['’]([aeiouyh\P{ASCII}].*)")


@dataclass(frozen=True)
class _LanguageScores:
    """What one word counts for each language against English, in nats."""

    by_language: Mapping[str, float]
    for_any_other: float


def is_foreign(words: Sequence[str], lexicon: Lexicon) -> bool:
    """Whether a sentence, or its start, is in another language. The words are in their typed case."""
    return foreign_nats(words, lexicon) >= FOREIGN_TEXT_NATS


def foreign_nats(words: Sequence[str], lexicon: Lexicon) -> float:
    """The evidence for the likeliest other language. It is below 0 where the words speak for English."""
    for_any_language = 0.0
    # How much more the words count for each language that lists some of them.
    leads: dict[str, float] = defaultdict(float)
    is_shouted = all(map(str.isupper, words))
    for index, word in enumerate(_split_elisions(words)):
        scores = _language_scores(word.lower() if is_shouted else word, index == 0, lexicon)
        for_any_language += scores.for_any_other
        for language, nats in scores.by_language.items():
            leads[language] += nats - scores.for_any_other
    greatest_lead = max([0.0, *leads.values()])
    return for_any_language + greatest_lead


def in_foreign_phrase(key: str, neighbours: Sequence[str], lexicon: Lexicon) -> bool:
    """Whether it is one of two foreign words side by side, as in "je ne sais quoi". A missing neighbour is ""."""
    if lexicon.is_everyday(key):
        return False
    return any(_is_foreign_pair(key, neighbour, lexicon) for neighbour in neighbours if neighbour)


def foreignness(key: str) -> float:
    """How much likelier the word is in some other language than in English with its slips, in nats. At least 0."""
    return max([0.0, *_log_ratios(key).values()])


def without_accents(word: str) -> str:
    """The word as it is typed on an English keyboard, in small letters: "Grüße" is "grusse"."""
    decomposed = unicodedata.normalize("NFD", word.casefold())
    return _MARKS.sub("", decomposed).translate(_PLAIN_LETTERS)


def _split_elisions(words: Sequence[str]) -> Iterator[str]:
    for word in words:
        if elision := _ELISION.fullmatch(word):
            yield from elision.groups()
        else:
            yield word


@lru_cache(maxsize=_MOST_CACHED_WORDS)
def _language_scores(word: str, is_first: bool, lexicon: Lexicon) -> _LanguageScores:
    """The word's row of the table, held between the least and the most that such a word may count."""
    key = unicodedata.normalize("NFC", fold(word))
    least = _nats_where_unlisted(key, lexicon)
    most = MOST_WORD_NATS
    if key in lexicon.chat:
        most = 0.0
    elif _may_be_international_name(word, is_first, lexicon):
        least = max(least, -MOST_NAME_NATS)
        most = MOST_NAME_NATS
    by_language = {language: min(max(nats, least), most) for language, nats in _log_ratios(key).items()}
    return _LanguageScores(by_language, for_any_other=min(least, most))


def _may_be_international_name(word: str, is_first: bool, lexicon: Lexicon) -> bool:
    key = fold(word)
    is_pronoun_i = key == "i" or key.startswith("i'")
    if not word[:1].isupper() or is_pronoun_i:
        return False
    if not is_first:
        return True
    # A first word's capital shows nothing. It may be a name if we know it as one, or as no word of any language.
    if lexicon.is_everyday(key):
        return False
    return lexicon.proper_form(without_accents(key)) is not None or not _log_ratios(key)


def _is_foreign_pair(key: str, neighbour: str, lexicon: Lexicon) -> bool:
    if len(neighbour) > _MOST_PARTICLE_LETTERS and lexicon.usual_form(neighbour).istitle():
        return False  # A name shows nothing about the word beside it.
    are_slips = [_is_english_slip(key, lexicon), _is_english_slip(neighbour, lexicon)]
    if _are_of_one_language(key, neighbour) and not all(are_slips):
        return True
    # The table has only common words, so one that is plainly foreign is evidence for a rarer one.
    are_rare = min(lexicon.rarity(key), lexicon.rarity(neighbour)) >= Rarity.RARE
    neither_is_english = are_rare and not any(are_slips)
    return neither_is_english and max(foreignness(key), foreignness(neighbour)) >= PLAINLY_FOREIGN_NATS


def _are_of_one_language(key: str, other: str) -> bool:
    other_ratios = _log_ratios(other)
    for language, nats in _log_ratios(key).items():
        other_nats = other_ratios.get(language, 0.0)
        if min(nats, other_nats) >= PHRASE_WORD_NATS and nats + other_nats >= PHRASE_NATS:
            return True
    return False


def _nats_where_unlisted(key: str, lexicon: Lexicon) -> float:
    """What the word counts for a language whose list lacks it."""
    rarity = lexicon.rarity(key.upper())  # In capitals, a word is found in whatever case the lexicon has it.
    if rarity is Rarity.BASIC:
        return BASIC_ENGLISH_NATS
    if rarity <= Rarity.ORDINARY or key in lexicon.chat:
        return OTHER_ENGLISH_NATS
    if rarity is not Rarity.UNKNOWN:
        return 0.0
    if not key.isascii():
        return UNKNOWN_WITH_ACCENT_NATS
    if not _log_ratios(key) and _is_english_slip(key, lexicon):
        return ENGLISH_SLIP_NATS
    return UNKNOWN_WORD_NATS


@lru_cache(maxsize=_MOST_CACHED_WORDS)
def _is_english_slip(key: str, lexicon: Lexicon) -> bool:
    """Whether it is one slip from a common word, as "verry" is."""
    if not _LEAST_SLIP_LETTERS <= len(key) <= LONGEST_WORD:
        return False
    return any(lexicon.key_rarity(near) <= Rarity.COMMON for near in one_slip_away(key))


@lru_cache(maxsize=_MOST_CACHED_WORDS)
def _log_ratios(key: str) -> Mapping[str, float]:
    """How much likelier the word is in each language that lists it than in English, in nats.

    A row of the table reads "aa fi:0 hi:4 tr:0". It is found by binary search over the file's bytes, in which each
    byte stands for the word that its row starts with.
    """
    table = _table()
    word = without_accents(key).encode(errors="replace")

    def row_at(offset: int) -> list[bytes]:
        start = table.rfind(b"\n", 0, offset) + 1
        end = table.find(b"\n", offset)
        return table[start:end].split()

    found_at = bisect_left(range(len(table) - 1), word, key=lambda offset: row_at(offset)[0])
    listed, *entries = row_at(found_at)
    if listed != word or not word.isalpha():
        return {}
    pairs = (entry.decode().split(":") for entry in entries)
    return {language: float(nats) for language, nats in pairs}


@cache
def _table() -> mmap.mmap:
    """Maps the file, since a dictionary of it would take twenty times the memory. Its comments sort before any word."""
    with (RESOURCES / TABLE_NAME).open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
