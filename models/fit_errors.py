"""Fits resources/errors/costs.tsv: python -m models.fit_errors DATA/train

A rule's probability mixes three sources: counts in real misspellings, the keyboard's geometry, and the
spellings of one sound. Each is the chance of the rule at one place in a word that has an error.
"""

import argparse
import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase

from rapidfuzz.distance import Levenshtein

from assistant.english.error_model import LONGEST_PIECE, UNLISTED_COST
from assistant.storage.folders import RESOURCES
from assistant.storage.resources import rows
from models.keyboard import NEIGHBOURS
from models.misspellings import read_misspellings

Rules = dict[tuple[str, str], float]  # (meant, typed) → probability

WEIGHTS = {"counts": 0.45, "keyboard": 0.45, "sounds": 0.1}
# The listed words are about twice as long as a mistyped word in running text, with one error all the same.
LENGTH_RATIO = 1.7
LEAST_COUNT = 4
SMOOTHING = 30
# A word with one error has a second less often than these rates say. Each rule pays this.
FURTHER_ERROR_COST = 0.7
# What a slip costs on top, in a word that is spelt by ear.
SLIP_BY_EAR_COST = 0.5
HEADER = """\
# meant piece, typed piece, cost in nats as a slip, cost in a word spelt by ear. Made by models/fit_errors.py
# from the misspellings of client9/misspell (MIT, Nick Galbreath), the QWERTY layout and sounds.txt.
"""


def changed_pieces(meant: str, typed: str) -> Iterator[tuple[str, str]]:
    """Each change, alone and with the letter before it, after it, or both."""
    spans: list[list[int]] = []
    for op in Levenshtein.opcodes(meant, typed):
        if op.tag == "equal":
            continue
        if spans and (gap := op.src_start - spans[-1][1]) <= 1:
            start, _, typed_start, _ = spans[-1]
            # Two letters that changed places come as two changes with a letter between.
            if gap == 0 or sorted(meant[start : op.src_end]) == sorted(typed[typed_start : op.dest_end]):
                spans[-1] = [start, op.src_end, typed_start, op.dest_end]
                continue
        spans.append([op.src_start, op.src_end, op.dest_start, op.dest_end])
    for (start, end, typed_start, typed_end), left, right in itertools.product(spans, (0, 1), (0, 1)):
        piece = meant[start - left : end + right], typed[typed_start - left : typed_end + right]
        if max(map(len, piece)) <= LONGEST_PIECE and (piece[1] or len(piece[0]) == 1):
            yield piece


def counted_rules(pairs: list[tuple[str, str]]) -> Rules:
    changes: Counter[tuple[str, str]] = Counter()
    chances: Counter[str] = Counter()
    for wrong, right in pairs:
        if Levenshtein.distance(wrong, right) <= 3:
            meant = f"^{right}$"
            changes.update(changed_pieces(meant, f"^{wrong}$"))
            for length in range(LONGEST_PIECE + 1):
                chances.update(meant[start : start + length] for start in range(len(meant) - length + 1))
    return {
        rule: LENGTH_RATIO * count / (chances[rule[0]] + SMOOTHING)
        for rule, count in changes.items()
        if count >= LEAST_COUNT
    }


def keyboard_rules() -> Rules:
    """A five-letter word with one slip: 30% drop a key, 15% swap two, 30% hit another and 25% add one."""
    rules: Rules = defaultdict(float)
    for key in ascii_lowercase:
        near = NEIGHBOURS[key]
        rules[key, ""] += 0.06
        rules[key, key + key] += 0.012
        rules[key + key, key] += 0.1
        rules["", key] += 0.0006
        for other in near:
            rules[key, other] += 0.045 / len(near)
            rules[key, key + other] += 0.014 / len(near)
            rules[key, other + key] += 0.014 / len(near)
        for other in ascii_lowercase.replace(key, ""):
            rules[key, other] += 0.0006
            rules[key + other, other + key] += 0.035
            rules[key + key + other, key + other + other] += 0.03
            rules[key + other + other, key + key + other] += 0.03
        rules[key + "'", "'" + key] += 0.1
        rules["'" + key, key + "'"] += 0.1
    rules["'", ""] += 1.0
    rules["", "'"] += 0.002
    return rules


def mirror_rules() -> Rules:
    """Dyslexic writers take a letter for its mirror image."""
    return {rule: 0.02 for one, other in ("bd", "pq") for rule in ((one, other), (other, one))}


def sound_rules() -> Rules:
    """Spellings that stand early in their line are the ones that writers reach for."""
    rules: Rules = defaultdict(float)
    for spellings in rows("errors/sounds.txt"):
        for meant in spellings:
            for rank, typed in enumerate(spellings):
                if typed != meant:
                    rules[meant, typed] = max(rules[meant, typed], 0.35 / (1 + rank))
    return rules


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path, help="the folder that holds misspellings.tsv")
    sources = {
        "counts": counted_rules(read_misspellings(parser.parse_args().train, held_out=False)),
        "keyboard": keyboard_rules() | mirror_rules(),
        "sounds": sound_rules(),
    }
    lines = []
    for rule in sorted({rule for rules in sources.values() for rule in rules}):
        chance = sum(WEIGHTS[name] * rules.get(rule, 0) for name, rules in sources.items())
        slip = min(FURTHER_ERROR_COST - math.log(chance), UNLISTED_COST)
        by_ear = min(slip + SLIP_BY_EAR_COST, -math.log(sources["sounds"].get(rule, 1e-9)))
        lines.append(f"{rule[0] or '_'}\t{rule[1] or '_'}\t{slip:.1f}\t{by_ear:.1f}\n")
    (RESOURCES / "errors/costs.tsv").write_text(HEADER + "".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
