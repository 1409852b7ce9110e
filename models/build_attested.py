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
from models.build_lexicon import SCOWL, read_sizes

DICTIONARY_SIZE = 80
WORD_LIST_SIZE = 95
# The shorter words of these two sizes are mostly strings that people type only by mistake.
SHORTEST_IN_DICTIONARY = 5
SHORTEST_IN_WORD_LIST = 8
# A slip that costs this many nats is as common as its word, at the very most. Each further nat makes it e times rarer.
COMMONEST_SLIP_COST = 1.0
# What joins a function word to a word this common lacks a space: "insteadof".
COMMON_WORD_ZIPF = 4.0
# A dictionary may have such a string for an old word, but at this Zipf value it is the habit: "aswell", "incase".
HABIT_ZIPF = 2.8
MISSPELLING_LISTS = ("misspellings.tsv", "typos.tsv", "toefl-spell.tsv")
# The weight of the next shorter run of letters, as a count.
SMOOTHING = 5.0
# Possessives follow from a rule.
_WORD = re.compile(rf"(?!.*'s$)(?=.{{1,{LONGEST_WORD}}}$)[a-z]+(?:'[a-z]+)?")


def listed_misspellings(train: Path) -> set[str]:
    texts = ((train / name).read_text(encoding="utf-8-sig") for name in MISSPELLING_LISTS)
    return {line.partition("\t")[0] for text in texts for line in text.lower().splitlines()}


def established(zipfs: dict[str, float], right: set[str], wrong: set[str]) -> set[str]:
    """The words that are more common than a slip of any other would be. A slip of a misspelling is one too."""
    errors = ErrorModel()
    found: set[str] = set()

    def explains(meant: str, typed: str) -> bool:
        lead = zipfs[meant] - zipfs[typed]
        if lead <= 0:
            return False
        if meant in wrong and meant not in right:
            return True
        return lead * math.log(10) > errors.cost(typed, meant) - COMMONEST_SLIP_COST

    for key in zipfs.keys() - right - wrong:
        neighbours = letters.one_slip_away(key) & zipfs.keys()
        if not _lacks_space(key, zipfs) and not any(explains(near, key) for near in neighbours):
            found.add(key)
    return found


def _lacks_space(key: str, zipfs: dict[str, float]) -> bool:
    for cut in range(1 if key.startswith("a") else 2, len(key) - 1):
        rarer, commoner = sorted(zipfs.get(half, 0.0) for half in (key[:cut], key[cut:]))
        if commoner >= FUNCTION_WORD_ZIPF and rarer >= COMMON_WORD_ZIPF:
            return True
    return False


def word_arrays(zipfs: dict[str, float], standings: dict[str, Standing]) -> dict[str, NDArray[np.generic]]:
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
    """Counts each word once. The chances after a run of letters are smoothed toward those after a shorter run."""
    counts = np.zeros([len(letters.ALPHABET)] * letters.ORDER)
    runs = np.array([run for key in keys for run in letters.letter_runs(key)])
    np.add.at(counts, tuple(runs.T), 1)
    chances = np.full(len(letters.ALPHABET), 1 / len(letters.ALPHABET))
    for ignored in reversed(range(letters.ORDER)):
        seen = counts.sum(axis=tuple(range(ignored)))
        chances = (seen + SMOOTHING * chances) / (seen.sum(axis=-1, keepdims=True) + SMOOTHING)
    steps: NDArray[np.uint8] = np.minimum(np.round(-np.log(chances) / letters.STEP_NATS), 255).astype(np.uint8)
    return steps


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path, help="the folder that holds the lists of misspellings")
    parser.add_argument("--scowl", type=Path, default=SCOWL)
    options = parser.parse_args()
    lexicon = Lexicon()
    frequencies = wordfreq.get_frequency_dict("en", "large")
    zipfs = {key: math.log10(share) + 9 for key, share in frequencies.items() if _WORD.fullmatch(key)}
    standings = dict.fromkeys(zipfs, Standing(0))
    for word, size in read_sizes(options.scowl, WORD_LIST_SIZE).items():
        key = word.lower()
        if not _WORD.fullmatch(key):
            continue
        if lexicon.knows(key) or (size <= DICTIONARY_SIZE and len(key) >= SHORTEST_IN_DICTIONARY):
            standings[key] = Standing.IN_DICTIONARY
        elif word.islower() and len(key) >= SHORTEST_IN_WORD_LIST and not standings.get(key):
            standings[key] = Standing.IN_WORD_LIST

    # wordfreq cuts "doesn’t" in two wherever its apostrophe was garbled.
    fragments = {key.removesuffix("'t") for key in zipfs if key.endswith("n't")}
    wrong = {key for key in listed_misspellings(options.train) | fragments if not lexicon.knows(key)}
    standings = {key: standing for key, standing in standings.items() if key not in wrong}
    for key, zipf in zipfs.items():
        if zipf >= HABIT_ZIPF and key in standings and not lexicon.knows(key) and _lacks_space(key, zipfs):
            standings[key] = Standing(0)
    right = {key for key, standing in standings.items() if standing is Standing.IN_DICTIONARY}
    for key in established(zipfs, right, wrong):
        standings[key] |= Standing.ESTABLISHED

    np.savez_compressed(attested.TABLE, allow_pickle=False, **word_arrays(zipfs, standings))
    surprisals = letter_surprisals(key for key, standing in standings.items() if standing)
    np.savez_compressed(letters.TABLE, surprisals=surprisals)


if __name__ == "__main__":
    main()
