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

from assistant.english.attested import AttestedWords, attested_words
from assistant.storage.checksums import sealed, unsealed
from assistant.storage.files import replacing
from assistant.storage.folders import RESOURCES, cache_folder
from assistant.storage.resources import rows, word_set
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


# symspellpy gives every contraction one small count. These are the counts of plain words that are as common.
_CONTRACTION_COUNTS = {10: 4e8, 20: 2e8, 35: 3e7, 40: 3e7}
_LISTS, _COUNTS = ("words/english.txt", "words/extra.txt"), "frequency_dictionary_en_82_765.txt"
# Raise this when the tables are built in another way.
FORMAT = 2


def _cached() -> Path:
    sources = [*(RESOURCES / name for name in _LISTS), files("symspellpy") / _COUNTS]
    stamp = zlib.crc32(b"".join(source.read_bytes() for source in sources))
    return cache_folder() / f"{FORMAT}-{marshal.version}-{stamp:x}.lexicon"


def symspell_counts(name: str) -> Iterator[tuple[str, int]]:
    """The words or word pairs in one of symspellpy's two files, with their counts."""
    with (files("symspellpy") / name).open(encoding="utf-8-sig") as lines:
        for line in lines:
            words, _, count = line.rpartition(" ")
            yield words, int(count)


class Lexicon:
    """A `key` is a folded word. It may have a lower-case form, a form with capitals of its own, or both."""

    def __init__(self) -> None:
        self._lower: dict[str, int] = {}
        self._proper: dict[str, tuple[int, str]] = {}
        self._counts: dict[str, float] = {}
        self._is_kept = True
        try:
            self._lower, self._proper, self._counts = marshal.loads(unsealed(_cached().read_bytes()))
        except (OSError, EOFError, ValueError, TypeError):
            self._read_lists()
            self._is_kept = False
        self._keys: list[str] = []
        self._total = math.fsum(self._counts.values())
        self.chat = word_set("words/chat.txt")
        self.offensive = frozenset(word + s for word in word_set("words/offensive.txt") for s in ("", "s"))

    def keep(self) -> None:
        """Puts the tables in the cache folder, from where they load several times sooner."""
        if not self._is_kept:
            path = _cached()
            for stale in path.parent.glob("*.lexicon"):
                stale.unlink(missing_ok=True)
            with replacing(path) as draft:
                tables = self._lower, self._proper, dict(sorted(self._counts.items()))
                draft.write_bytes(sealed(marshal.dumps(tables)))
            self._is_kept = True

    def _read_lists(self) -> None:
        for size, *words in sorted((row for name in _LISTS for row in rows(name)), reverse=True):
            if (line := "".join(words)).isascii() and line.islower():  # Most lines, and far quicker.
                self._lower.update(dict.fromkeys(words, int(size)))
                continue
            for word in words:
                self._add(word, int(size))
        self._counts = dict(symspell_counts(_COUNTS))
        self._fill_gaps()

    def _add(self, word: str, size: int) -> None:
        if word.islower():
            self._lower[word] = size
        # Of "US" and "Us", or "OK" and "Ok", the more common one stands.
        elif (size, word.isupper()) <= (self._proper.get(key := word.lower(), (Rarity.RARE,))[0], True):
            self._proper[key] = size, word
        if not word.isascii():
            bare = unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode()
            if not self.is_spelt_right(bare):
                self._add(bare, Rarity.RARE.value)

    def _fill_gaps(self) -> None:
        """Makes the two sources agree: symspellpy lacks US spellings, and SCOWL some words of the web."""
        by_size = defaultdict(list)
        for key, count in self._counts.items():
            if key in self._lower:
                by_size[self._lower[key]].append(count)
            elif key not in self._proper:
                self._lower[key] = Rarity.RARE.value
        typical = {size: median(counts) for size, counts in by_size.items()}
        listed = self._lower.keys() | self._proper.keys()
        for key in (listed - self._counts.keys()).union(key for key in listed if "'" in key):
            size = self.key_rarity(key)
            if "'" in key and size in _CONTRACTION_COUNTS:
                self._counts[key] = _CONTRACTION_COUNTS[size]
            elif key not in self._counts and size < Rarity.RARE:
                self._counts[key] = typical[size] / (1 if size < Rarity.EVERYDAY else 10)

    def rarity(self, word: str) -> Rarity:
        """How rare the word is as it is written. One that lacks a capital that it needs is unknown."""
        key = fold(word)
        rarity = Rarity(self._lower.get(key, Rarity.UNKNOWN)) if word.islower() else self.key_rarity(key)
        is_possessive = key.endswith("'s") and not (word.islower() and re.search("[^su]s's$", key))
        if rarity is Rarity.UNKNOWN and is_possessive:
            return self.rarity(word[:-2])
        return rarity

    def key_rarity(self, key: str) -> Rarity:
        """The rarity of the word's most common form, in whatever case."""
        as_name = self._proper[key][0] if key in self._proper else Rarity.UNKNOWN
        return Rarity(min(as_name, self._lower.get(key, Rarity.UNKNOWN)))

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
        """What people write beyond the lexicon. Only correction needs it, so it is read at the first use."""
        return attested_words()

    def proper_form(self, key: str) -> str | None:
        return self._proper[key][1] if key in self._proper else None

    def usual_form(self, key: str) -> str:
        """The form that the word has inside a sentence: "London", "I'm", but "polish"."""
        if key not in self._proper:
            stem = key.removesuffix("'s")
            return key if key in self._lower or stem == key else self.usual_form(stem) + "'s"
        size, form = self._proper[key]
        lower = self._lower.get(key)
        return key if lower is not None and (lower <= size or lower <= Rarity.EVERYDAY) else form

    def forms(self, key: str) -> dict[str, float]:
        """The ways to write the word, each with its rough share of the word's uses."""
        usual = self.usual_form(key)
        others = [key if key in self._lower else usual, capitalise(usual), self.proper_form(key) or usual]
        return dict.fromkeys(others, 0.1) | {usual: 1.0}

    def frequency(self, key: str) -> float:
        """The word's share of all running words."""
        if key not in self._counts and key.endswith("'s"):
            return self.frequency(key[:-2]) / 30
        return self._counts.get(key, 1e4) / self._total

    def log_frequency(self, key: str) -> float:
        return math.log(self.frequency(key))

    def common_keys(self) -> list[str]:
        """The words that are common enough to offer, in order."""
        self._keys = self._keys or sorted(self._counts)
        return self._keys
