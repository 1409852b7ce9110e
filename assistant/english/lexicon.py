"""Which words exist, in which case, and how common they are."""

import marshal
import math
import re
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum
from importlib.resources import files
from pathlib import Path
from statistics import median

from assistant.debug import log
from assistant.english.attested import AttestedWords, attested_words
from assistant.storage.checksums import verified_content, with_checksum
from assistant.storage.files import atomic_replacement
from assistant.storage.folders import RESOURCES, cache_folder
from assistant.storage.resources import rows, word_set
from assistant.storage.stale_files import remove_stale_files
from assistant.text.words import capitalise, fold


class Rarity(IntEnum):
    """How rare a word is. The values are the sizes of SCOWL, the word list that the lexicon is made from."""

    BASIC = 10
    COMMON = 20
    EVERYDAY = 35
    FAMILIAR = 40
    ORDINARY = 50
    BOOKISH = 55
    UNUSUAL = 60
    # Only large dictionaries have such a word.
    RARE = 70
    UNKNOWN = 100


# Raise this when the cached tables are built in another way.
CACHE_FORMAT = 2
_WORD_LISTS = ("words/english.txt", "words/extra.txt")
_SYMSPELL_WORD_COUNTS = "frequency_dictionary_en_82_765.txt"

# symspellpy gives every contraction one small count. These are the counts of plain words that are as common.
_CONTRACTION_COUNTS = {Rarity.BASIC: 4e8, Rarity.COMMON: 2e8, Rarity.EVERYDAY: 3e7, Rarity.FAMILIAR: 3e7}
# A listed word that symspellpy lacks gets the median count of its size. From EVERYDAY on, that is divided by this.
_UNCOUNTED_WORD_DIVISOR = 10
# The count of any other string.
_UNKNOWN_WORD_COUNT = 1e4
# A word is taken to be this many times as common as its possessive.
_WORDS_PER_POSSESSIVE = 30
# How often a word is written in another case than its usual one, beside 1 for that.
_UNUSUAL_CASE_SHARE = 0.1
# "dogs's" is no possessive, while "boss's" and "bus's" are.
_POSSESSIVE_OF_PLURAL = re.compile("[^su]s's$")


def symspell_counts(name: str) -> Iterator[tuple[str, int]]:
    """The words or word pairs in one of symspellpy's two files, with their counts."""
    with (files("symspellpy") / name).open(encoding="utf-8-sig") as lines:
        for line in lines:
            words, _, count = line.rpartition(" ")
            yield words, int(count)


class Lexicon:
    """The English words that we know, from SCOWL, with their counts from symspellpy.

    A word is stored under its key, which is its folded form. A key may have a form in small letters, a proper form
    with capitals of its own, or both: "table", "London", and "polish" with "Polish". A possessive is not stored, and
    is as rare as its word.

    A method that takes a `word` heeds its case, and one that takes a `key` does not.
    """

    def __init__(self) -> None:
        # The tables hold plain numbers and tuples, because marshal stores nothing else. A size is a Rarity's value.
        self._lower_sizes: dict[str, int] = {}
        self._proper_sizes_and_forms: dict[str, tuple[int, str]] = {}
        self._counts: dict[str, float] = {}
        self._is_cached = self._read_cache()
        if not self._is_cached:
            self._read_lists()
            self._counts = dict(symspell_counts(_SYMSPELL_WORD_COUNTS))
            self._reconcile_sources()
        self._sorted_keys: list[str] = []
        self._total_count = math.fsum(self._counts.values())
        # Informal spellings that people mean: "lol", "gonna".
        self.chat = word_set("words/chat.txt")
        offensive = word_set("words/offensive.txt")
        self.offensive = offensive.union(f"{word}s" for word in offensive)

    def rarity(self, word: str) -> Rarity:
        """How rare the word is as it is written. One that lacks a capital that it needs is unknown."""
        key = fold(word)
        is_lower = word.islower()
        rarity = Rarity(self._lower_sizes.get(key, Rarity.UNKNOWN)) if is_lower else self.key_rarity(key)
        if rarity is not Rarity.UNKNOWN or not key.endswith("'s"):
            return rarity
        if is_lower and _POSSESSIVE_OF_PLURAL.search(key):
            return Rarity.UNKNOWN
        return self.rarity(word[: -len("'s")])

    def key_rarity(self, key: str) -> Rarity:
        """The rarity of the word's most common form, in whatever case."""
        size = self._lower_sizes.get(key, Rarity.UNKNOWN)
        if key in self._proper_sizes_and_forms:
            proper_size, _ = self._proper_sizes_and_forms[key]
            size = min(size, proper_size)
        return Rarity(size)

    def is_spelt_right(self, word: str) -> bool:
        """Whether it is a word as it is written: "London" is, and "london" is not."""
        return self.rarity(word) is not Rarity.UNKNOWN

    def is_everyday(self, word: str) -> bool:
        return self.rarity(word) <= Rarity.EVERYDAY

    def knows(self, word: str) -> bool:
        """Whether it is a word in any case."""
        return self.is_spelt_right(word.upper())

    @property
    def attested(self) -> AttestedWords:
        """What people write beyond the lexicon. Only an unknown word needs it, so it is read at the first use."""
        return attested_words()

    def proper_form(self, key: str) -> str | None:
        """The form with capitals of its own, if the word has one: "Polish" for "polish"."""
        if key not in self._proper_sizes_and_forms:
            return None
        _, form = self._proper_sizes_and_forms[key]
        return form

    def usual_form(self, key: str) -> str:
        """The form that the word has inside a sentence: "London", "I'm", but "polish"."""
        lower_size = self._lower_sizes.get(key)
        if key in self._proper_sizes_and_forms:
            proper_size, form = self._proper_sizes_and_forms[key]
            is_usually_lower = lower_size is not None and lower_size <= max(proper_size, Rarity.EVERYDAY)
            return key if is_usually_lower else form
        if lower_size is None and key.endswith("'s"):
            return self.usual_form(key.removesuffix("'s")) + "'s"
        return key

    def forms(self, key: str) -> dict[str, float]:
        """The ways to write the word, each with its rough share of the word's uses."""
        usual = self.usual_form(key)
        lower = key if key in self._lower_sizes else usual
        proper = self.proper_form(key) or usual
        shares = dict.fromkeys([lower, capitalise(usual), proper], _UNUSUAL_CASE_SHARE)
        shares[usual] = 1.0
        return shares

    def frequency(self, key: str) -> float:
        """The word's share of all running words."""
        if key not in self._counts and key.endswith("'s"):
            return self.frequency(key.removesuffix("'s")) / _WORDS_PER_POSSESSIVE
        return self._counts.get(key, _UNKNOWN_WORD_COUNT) / self._total_count

    def log_frequency(self, key: str) -> float:
        return math.log(self.frequency(key))

    def common_keys(self) -> list[str]:
        """The words that are common enough to offer, in alphabetical order."""
        if not self._sorted_keys:
            self._sorted_keys = sorted(self._counts)
        return self._sorted_keys

    def keep(self) -> None:
        """Puts the tables in the cache folder, from where they load several times sooner."""
        if self._is_cached:
            return
        path = _cache_path()
        remove_stale_files(path)
        sorted_counts = dict(sorted(self._counts.items()))
        tables = (self._lower_sizes, self._proper_sizes_and_forms, sorted_counts)
        with atomic_replacement(path) as draft:
            draft.write_bytes(with_checksum(marshal.dumps(tables)))
        self._is_cached = True

    def _read_cache(self) -> bool:
        """Fills the tables from the cache folder, and returns whether that worked."""
        try:
            tables = marshal.loads(verified_content(_cache_path().read_bytes()))
            self._lower_sizes, self._proper_sizes_and_forms, self._counts = tables
        except (OSError, EOFError, ValueError, TypeError) as error:
            log.debug("The lexicon is read from its lists, since the cache gave none: %s", error)
            return False
        return True

    def _read_lists(self) -> None:
        """Reads the rarest words first, so that a word which is listed twice ends with its smaller size."""
        lines = [row for name in _WORD_LISTS for row in rows(name)]
        for size, *words in sorted(lines, reverse=True):
            letters = "".join(words)
            if letters.isascii() and letters.islower():  # Most lines, and far quicker.
                self._lower_sizes.update(dict.fromkeys(words, int(size)))
            else:
                for word in words:
                    self._add(word, int(size))

    def _add(self, word: str, size: int) -> None:
        """Adds a word. One with accents is also a rare word without them."""
        if word.islower():
            self._lower_sizes[word] = size
        else:
            # Of "US" and "Us", or "OK" and "Ok", the more common one stands.
            key = word.lower()
            size_so_far, _ = self._proper_sizes_and_forms.get(key, (Rarity.RARE, ""))
            if size <= size_so_far:
                self._proper_sizes_and_forms[key] = (size, word)
        if not word.isascii():
            unaccented = unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode()
            if not self.is_spelt_right(unaccented):
                self._add(unaccented, Rarity.RARE.value)

    def _reconcile_sources(self) -> None:
        """Makes the two sources agree: SCOWL lacks some words of the web, and symspellpy lacks US spellings."""
        counts_by_size = defaultdict(list)
        for key, count in self._counts.items():
            if key in self._lower_sizes:
                counts_by_size[self._lower_sizes[key]].append(count)
            elif key not in self._proper_sizes_and_forms:
                self._lower_sizes[key] = Rarity.RARE.value
        self._estimate_missing_counts({size: median(counts) for size, counts in counts_by_size.items()})

    def _estimate_missing_counts(self, median_by_size: dict[int, float]) -> None:
        listed = self._lower_sizes.keys() | self._proper_sizes_and_forms.keys()
        uncounted = listed - self._counts.keys()
        contractions = {key for key in listed if "'" in key}
        for key in uncounted | contractions:
            rarity = self.key_rarity(key)
            if key in contractions and rarity in _CONTRACTION_COUNTS:
                self._counts[key] = _CONTRACTION_COUNTS[rarity]
            elif key in uncounted and rarity < Rarity.RARE:
                divisor = 1 if rarity < Rarity.EVERYDAY else _UNCOUNTED_WORD_DIVISOR
                self._counts[key] = median_by_size[rarity] / divisor


def _cache_path() -> Path:
    """The name changes with the format and with every source, so an outdated file is never read."""
    sources = [*(RESOURCES / name for name in _WORD_LISTS), files("symspellpy") / _SYMSPELL_WORD_COUNTS]
    checksum = zlib.crc32(b"".join(source.read_bytes() for source in sources))
    return cache_folder() / f"{CACHE_FORMAT}-{marshal.version}-{checksum:x}.lexicon"
