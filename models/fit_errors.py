"""Fits resources/errors/costs.tsv: python -m models.fit_errors DATA/train

Each row of the table is a change of one piece of a word into another. Its probability mixes three sources: counts in
real misspellings, the keyboard's geometry, and the spellings of one sound. Each source gives the chance of the change
at one place in a word that has an error.
"""

import argparse
import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from assistant.english.error_model import EMPTY_PIECE, MOST_PIECE_LETTERS, TABLE_NAME, UNLISTED_COST_NATS
from assistant.storage.folders import RESOURCES
from assistant.storage.resources import rows
from models.keyboard import NEIGHBOURS
from models.misspellings import read_misspellings

# (meant piece, typed piece) → probability
Probabilities = dict[tuple[str, str], float]

SOURCE_WEIGHTS = {"counts": 0.45, "keyboard": 0.45, "sounds": 0.1}
# A word with one error has a second less often than these rates say. Each change pays this.
FURTHER_ERROR_COST_NATS = 0.7
# What a slip costs on top, in a word that is spelt by ear.
SLIP_BY_EAR_COST_NATS = 0.5

# Counts in real misspellings.
# The listed words are about twice as long as a mistyped word in running text, with one error all the same.
LENGTH_RATIO = 1.7
# A misspelling that is further from its word is not counted, nor is a change that is rarer than this.
MOST_CHANGED_LETTERS = 3
LEAST_COUNT = 4
SMOOTHING_COUNT = 30

# The keyboard: the probability of each slip at one key. In a five-letter word with one slip, 30% drop a key, 15% swap
# two, 30% hit another and 25% add one.
DROP_PROBABILITY = 0.06
SWAP_PROBABILITY = 0.035
DOUBLE_PROBABILITY = 0.012
UNDOUBLE_PROBABILITY = 0.1
# "beter" has lost a doubling, and "beeter" has it at the wrong letter.
MISPLACED_DOUBLE_PROBABILITY = 0.03
# These two are shared among the key's neighbours.
HIT_NEIGHBOUR_PROBABILITY = 0.045
ADD_NEIGHBOUR_PROBABILITY = 0.014
# For each key of the keyboard, to be hit instead or to be added.
ANY_KEY_PROBABILITY = 0.0006
DROP_APOSTROPHE_PROBABILITY = 1.0
ADD_APOSTROPHE_PROBABILITY = 0.002
SWAP_APOSTROPHE_PROBABILITY = 0.1
# Dyslexic writers take a letter for its mirror image.
MIRROR_LETTERS = (("b", "d"), ("d", "b"), ("p", "q"), ("q", "p"))
MIRROR_PROBABILITY = 0.02

# Sounds: the probability of a sound's first spelling for another. The second has half of it, and so on.
FIRST_SPELLING_PROBABILITY = 0.35

HEADER = """\
# meant piece, typed piece, cost in nats as a slip, cost in a word spelt by ear. Made by models/fit_errors.py
# from the misspellings of client9/misspell (MIT, Nick Galbreath), the QWERTY layout and sounds.txt.
"""


class _Change(NamedTuple):
    """Where one change lies in the meant word, and in the typed one."""

    meant_start: int
    meant_end: int
    typed_start: int
    typed_end: int


def _changes(meant: str, typed: str) -> list[_Change]:
    """The changes that make the typed word. Those that touch are one, and so are the two halves of a swap."""
    changes: list[_Change] = []
    for opcode in Levenshtein.opcodes(meant, typed):
        if opcode.tag == "equal":
            continue
        change = _Change(opcode.src_start, opcode.src_end, opcode.dest_start, opcode.dest_end)
        if changes and _belong_together(changes[-1], change, meant, typed):
            changes[-1] = changes[-1]._replace(meant_end=change.meant_end, typed_end=change.typed_end)
        else:
            changes.append(change)
    return changes


def _belong_together(first: _Change, second: _Change, meant: str, typed: str) -> bool:
    letters_between = second.meant_start - first.meant_end
    if letters_between != 1:
        return letters_between == 0
    # Two letters that changed places come as two changes with a letter between.
    return sorted(meant[first.meant_start : second.meant_end]) == sorted(typed[first.typed_start : second.typed_end])


def changed_pieces(meant: str, typed: str) -> Iterator[tuple[str, str]]:
    """Each change as a meant and a typed piece: alone, and with the letter before it, after it, or both."""
    for change, before, after in itertools.product(_changes(meant, typed), (0, 1), (0, 1)):
        meant_piece = meant[change.meant_start - before : change.meant_end + after]
        typed_piece = typed[change.typed_start - before : change.typed_end + after]
        is_short_enough = max(len(meant_piece), len(typed_piece)) <= MOST_PIECE_LETTERS
        # The error model drops only one letter at a time.
        if is_short_enough and (typed_piece or len(meant_piece) == 1):
            yield meant_piece, typed_piece


def counted_probabilities(misspellings: list[tuple[str, str]]) -> Probabilities:
    """How often each change is made, out of the times that its meant piece occurs."""
    change_counts: Counter[tuple[str, str]] = Counter()
    piece_counts: Counter[str] = Counter()
    for wrong, right in misspellings:
        if Levenshtein.distance(wrong, right) <= MOST_CHANGED_LETTERS:
            word = f"^{right}$"
            change_counts.update(changed_pieces(word, f"^{wrong}$"))
            for length in range(MOST_PIECE_LETTERS + 1):
                piece_counts.update(word[start : start + length] for start in range(len(word) - length + 1))
    return {
        (meant, typed): LENGTH_RATIO * count / (piece_counts[meant] + SMOOTHING_COUNT)
        for (meant, typed), count in change_counts.items()
        if count >= LEAST_COUNT
    }


def keyboard_probabilities() -> Probabilities:
    slips: Probabilities = defaultdict(float)
    for key in ascii_lowercase:
        slips[key, ""] += DROP_PROBABILITY
        slips[key, key + key] += DOUBLE_PROBABILITY
        slips[key + key, key] += UNDOUBLE_PROBABILITY
        slips["", key] += ANY_KEY_PROBABILITY
        neighbours = NEIGHBOURS[key]
        for neighbour in neighbours:
            slips[key, neighbour] += HIT_NEIGHBOUR_PROBABILITY / len(neighbours)
            slips[key, key + neighbour] += ADD_NEIGHBOUR_PROBABILITY / len(neighbours)
            slips[key, neighbour + key] += ADD_NEIGHBOUR_PROBABILITY / len(neighbours)
        for other in ascii_lowercase.replace(key, ""):
            slips[key, other] += ANY_KEY_PROBABILITY
            slips[key + other, other + key] += SWAP_PROBABILITY
            slips[key + key + other, key + other + other] += MISPLACED_DOUBLE_PROBABILITY
            slips[key + other + other, key + key + other] += MISPLACED_DOUBLE_PROBABILITY
        slips[key + "'", "'" + key] += SWAP_APOSTROPHE_PROBABILITY
        slips["'" + key, key + "'"] += SWAP_APOSTROPHE_PROBABILITY
    slips["'", ""] += DROP_APOSTROPHE_PROBABILITY
    slips["", "'"] += ADD_APOSTROPHE_PROBABILITY
    return slips


def sound_probabilities() -> Probabilities:
    """Spellings that stand early in their line of sounds.txt are the ones that writers reach for."""
    probabilities: Probabilities = defaultdict(float)
    for spellings in rows("errors/sounds.txt"):
        for meant in spellings:
            for rank, typed in enumerate(spellings, 1):
                if typed != meant:
                    probabilities[meant, typed] = max(probabilities[meant, typed], FIRST_SPELLING_PROBABILITY / rank)
    return probabilities


def table_lines(sources: dict[str, Probabilities]) -> Iterator[str]:
    sounds = sources["sounds"]
    for pieces in sorted({pieces for source in sources.values() for pieces in source}):
        probability = sum(SOURCE_WEIGHTS[name] * source.get(pieces, 0) for name, source in sources.items())
        slip_cost = min(FURTHER_ERROR_COST_NATS - math.log(probability), UNLISTED_COST_NATS)
        by_ear_cost = slip_cost + SLIP_BY_EAR_COST_NATS
        if pieces in sounds:
            by_ear_cost = min(by_ear_cost, -math.log(sounds[pieces]))
        meant, typed = pieces
        yield f"{meant or EMPTY_PIECE}\t{typed or EMPTY_PIECE}\t{slip_cost:.1f}\t{by_ear_cost:.1f}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path, help="the folder that holds misspellings.tsv")
    misspellings = read_misspellings(parser.parse_args().train, held_out=False)
    sources = {
        "counts": counted_probabilities(misspellings),
        "keyboard": keyboard_probabilities() | dict.fromkeys(MIRROR_LETTERS, MIRROR_PROBABILITY),
        "sounds": sound_probabilities(),
    }
    (RESOURCES / TABLE_NAME).write_text(HEADER + "".join(table_lines(sources)), encoding="utf-8")


if __name__ == "__main__":
    main()
