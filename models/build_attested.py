"""Builds the table of attested words and the letter model: python -m models.build_attested DATA/train

It needs the extra `build`, for wordfreq, and Debian's `scowl`.
"""

import argparse
import math
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import wordfreq
from numpy.typing import NDArray

from assistant.english import attested, letters
from assistant.english.attested import FUNCTION_WORD_ZIPF, Standing
from assistant.english.error_model import ErrorModel
from assistant.english.lexicon import Lexicon
from assistant.text.words import LONGEST_WORD
from models.build_lexicon import SCOWL_FOLDER, read_sizes

# The sizes of SCOWL that count as a dictionary, and as a mere list of words.
DICTIONARY_SIZE = 80
WORD_LIST_SIZE = 95
# The shorter words of these two sizes are mostly strings that people type only by mistake.
LEAST_LETTERS_IN_DICTIONARY = 5
LEAST_LETTERS_IN_WORD_LIST = 8
# A slip that costs this much is as common as its word, at the very most. Each further nat makes it e times rarer.
COMMONEST_SLIP_COST_NATS = 1.0
# What joins a function word to a word this common lacks a space: "insteadof".
COMMON_WORD_ZIPF = 4.0
# A dictionary may have such a string for an old word, but at this Zipf value it is the habit: "aswell", "incase".
HABIT_ZIPF = 2.8
MISSPELLING_LISTS = ("misspellings.tsv", "typos.tsv", "toefl-spell.tsv")
# The weight of the next shorter n-gram of letters.
SMOOTHING_COUNT = 5.0
# The Zipf value of a word that would be all of a text.
_ZIPF_OF_ALL_WORDS = 9
_NO_STANDING = Standing(0)
# Possessives follow from a rule.
_WORD = re.compile(rf"(?!.*'s$)(?=.{{1,{LONGEST_WORD}}}$)[a-z]+(?:'[a-z]+)?")


def read_zipfs() -> dict[str, float]:
    frequencies = wordfreq.get_frequency_dict("en", "large")
    return {key: math.log10(share) + _ZIPF_OF_ALL_WORDS for key, share in frequencies.items() if _WORD.fullmatch(key)}


def listed_standings(scowl: Path, lexicon: Lexicon) -> dict[str, Standing]:
    """The words of SCOWL that count, each with the better of its two standings."""
    standings = {}
    for word, size in read_sizes(scowl, WORD_LIST_SIZE).items():
        key = word.lower()
        if not _WORD.fullmatch(key):
            continue
        if lexicon.knows(key) or (size <= DICTIONARY_SIZE and len(key) >= LEAST_LETTERS_IN_DICTIONARY):
            standings[key] = Standing.IN_DICTIONARY
        elif word.islower() and len(key) >= LEAST_LETTERS_IN_WORD_LIST:
            standings.setdefault(key, Standing.IN_WORD_LIST)
    return standings


def known_misspellings(train: Path, zipfs: dict[str, float], lexicon: Lexicon) -> set[str]:
    """The strings that are struck from the table, however often they are written."""
    # wordfreq cuts "doesn’t" in two wherever its apostrophe was garbled.
    strings = {key.removesuffix("'t") for key in zipfs if key.endswith("n't")}
    for name in MISSPELLING_LISTS:
        for line in (train / name).read_text(encoding="utf-8-sig").lower().splitlines():
            wrong, _, _ = line.partition("\t")
            strings.add(wrong)
    return {key for key in strings if not lexicon.knows(key)}


def established(zipfs: dict[str, float], right: set[str], wrong: set[str]) -> set[str]:
    """The words that are more common than a slip of any other would be. A slip of a misspelling is one too."""
    errors = ErrorModel()

    def explains(meant: str, typed: str) -> bool:
        zipf_lead = zipfs[meant] - zipfs[typed]
        if zipf_lead <= 0:
            return False
        if meant in wrong and meant not in right:
            return True
        lead_nats = zipf_lead * math.log(10)
        return lead_nats > errors.cost(typed, meant) - COMMONEST_SLIP_COST_NATS

    found: set[str] = set()
    for key in zipfs.keys() - right - wrong:
        neighbours = letters.one_slip_away(key) & zipfs.keys()
        if not _lacks_space(key, zipfs) and not any(explains(near, key) for near in neighbours):
            found.add(key)
    return found


def all_standings(zipfs: dict[str, float], scowl: Path, train: Path) -> dict[str, Standing]:
    """Every string of the table, with its standing."""
    lexicon = Lexicon()
    wrong = known_misspellings(train, zipfs, lexicon)
    seen_or_listed = dict.fromkeys(zipfs, _NO_STANDING) | listed_standings(scowl, lexicon)
    standings = {key: standing for key, standing in seen_or_listed.items() if key not in wrong}
    for key, zipf in zipfs.items():
        if zipf >= HABIT_ZIPF and key in standings and not lexicon.knows(key) and _lacks_space(key, zipfs):
            standings[key] = _NO_STANDING
    right = {key for key, standing in standings.items() if standing is Standing.IN_DICTIONARY}
    for key in established(zipfs, right, wrong):
        standings[key] |= Standing.ESTABLISHED
    return standings


def _lacks_space(key: str, zipfs: dict[str, float]) -> bool:
    """Whether it is a function word and a common word, run together. Only "a" may be a single letter: "alot"."""
    first_cut = 1 if key.startswith("a") else 2
    for cut in range(first_cut, len(key) - 1):
        rarer, commoner = sorted(zipfs.get(part, 0.0) for part in (key[:cut], key[cut:]))
        if commoner >= FUNCTION_WORD_ZIPF and rarer >= COMMON_WORD_ZIPF:
            return True
    return False


def word_arrays(zipfs: dict[str, float], standings: dict[str, Standing]) -> dict[str, NDArray[np.generic]]:
    """The table in the form that `AttestedWords` reads."""
    by_length = defaultdict(list)
    for key in sorted(standings):
        by_length[len(key)].append(key)
    arrays: dict[str, NDArray[np.generic]] = {}
    for length, keys in sorted(by_length.items()):
        facts = [(round(zipfs.get(key, 0.0) / attested.ZIPF_STEP), standings[key]) for key in keys]
        arrays[f"words{length}"] = np.array(keys, f"S{length}")
        arrays[f"facts{length}"] = np.array(facts, np.uint8)
    return arrays


def letter_surprisals(keys: Iterable[str]) -> NDArray[np.uint8]:
    """The letter model, from each word counted once. Each n-gram is smoothed toward the next shorter one."""
    counts = np.zeros([len(letters.ALPHABET)] * letters.NGRAM_LETTERS)
    ngrams = np.array([ngram for key in keys for ngram in letters.letter_ngrams(key)])
    np.add.at(counts, tuple(ngrams.T), 1)
    probabilities = np.full(len(letters.ALPHABET), 1 / len(letters.ALPHABET))
    for ignored_letters in reversed(range(letters.NGRAM_LETTERS)):
        seen = counts.sum(axis=tuple(range(ignored_letters)))
        totals = seen.sum(axis=-1, keepdims=True)
        probabilities = (seen + SMOOTHING_COUNT * probabilities) / (totals + SMOOTHING_COUNT)
    steps = np.round(-np.log(probabilities) / letters.STEP_NATS)
    table: NDArray[np.uint8] = np.minimum(steps, np.iinfo(np.uint8).max).astype(np.uint8)
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path, help="the folder that holds the lists of misspellings")
    parser.add_argument("--scowl", type=Path, default=SCOWL_FOLDER)
    options = parser.parse_args()
    zipfs = read_zipfs()
    standings = all_standings(zipfs, options.scowl, options.train)
    np.savez_compressed(attested.TABLE_PATH, allow_pickle=False, **word_arrays(zipfs, standings))
    surprisals = letter_surprisals(key for key, standing in standings.items() if standing)
    np.savez_compressed(letters.TABLE_PATH, surprisals=surprisals)


if __name__ == "__main__":
    main()
