"""How likely a writer is to type one string for another."""

import math
from collections import defaultdict
from functools import lru_cache
from os.path import commonprefix

from assistant.storage.resources import rows

LONGEST_PIECE = 4
# Inserting, dropping or replacing one letter, where the table has no rule for it.
UNLISTED_COST = 9.5
# That a writer spells a whole word by ear, after which each sound's spelling is nearly free.
BY_EAR_COST = 4.5

# typed piece → meant piece → cost
_Rules = dict[str, dict[str, float]]


class ErrorModel:
    """A noisy channel over pieces of words (Brill and Moore, 2000). models/fit_errors.py makes its table."""

    def __init__(self) -> None:
        self._slips: _Rules = defaultdict(dict)
        self._by_ear: _Rules = defaultdict(dict)
        for meant, typed, slip, by_ear in rows("errors/costs.tsv"):
            meant, typed = meant.strip("_"), typed.strip("_")
            self._slips[typed][meant] = float(slip)
            self._by_ear[typed][meant] = float(by_ear)
        self.cost = lru_cache(maxsize=20_000)(self._cost)

    def _cost(self, typed: str, meant: str) -> float:
        """-log P(typed | meant, and the word has an error), in nats, for two folded strings."""
        typed, meant = _differing_parts(f"^{typed}$", f"^{meant}$")
        slips = _cheapest(typed, meant, self._slips)
        if slips < 2 * BY_EAR_COST:
            return slips
        return min(slips, BY_EAR_COST + _cheapest(typed, meant, self._by_ear))


def _differing_parts(typed: str, meant: str) -> tuple[str, str]:
    """Both strings without their common ends, but for the letters that a rule may need around the change."""
    kept = 2
    head = max(0, len(commonprefix([typed, meant])) - kept)
    typed, meant = typed[head:], meant[head:]
    tail = max(0, min(len(commonprefix([typed[::-1], meant[::-1]])), len(typed) - kept, len(meant) - kept) - kept)
    return typed[: len(typed) - tail], meant[: len(meant) - tail]


def _cheapest(typed: str, meant: str, rules: _Rules) -> float:
    width = len(meant)
    places: dict[str, list[int]] = defaultdict(list)
    for start in range(width + 1):
        for end in range(start, min(start + LONGEST_PIECE, width) + 1):
            places[meant[start:end]].append(start)
    omissions = rules.get("", {})

    table = [[math.inf] * (width + 1) for _ in range(len(typed) + 1)]
    table[0][0] = 0.0
    for done, row in enumerate(table):
        for at, letter in enumerate(meant):
            row[at + 1] = min(row[at + 1], row[at] + omissions.get(letter, UNLISTED_COST))
        if done == len(typed):
            break
        below = table[done + 1]
        for at, letter in enumerate(meant):
            step = 0 if letter == typed[done] else UNLISTED_COST
            below[at + 1] = min(below[at + 1], row[at] + step, row[at + 1] + UNLISTED_COST)
        for end in range(done + 1, min(done + LONGEST_PIECE, len(typed)) + 1):
            if costs := rules.get(typed[done:end]):
                target = table[end]
                for piece in costs.keys() & places.keys():
                    cost, length = costs[piece], len(piece)
                    for at in places[piece]:
                        if row[at] + cost < target[at + length]:
                            target[at + length] = row[at] + cost
    return table[-1][-1]
