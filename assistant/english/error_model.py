"""How likely a writer is to type one string for another."""

import math
from collections import defaultdict
from functools import lru_cache
from os.path import commonprefix

from assistant.storage.resources import rows

TABLE_NAME = "errors/costs.tsv"
# Stands in the table for a piece with no letters.
EMPTY_PIECE = "_"
MOST_PIECE_LETTERS = 4
# The cost of inserting, dropping or replacing one letter, where the table has no row for it.
UNLISTED_COST_NATS = 9.5
# The cost of spelling a whole word by ear, after which each sound's spelling is nearly free.
BY_EAR_COST_NATS = 4.5
# Slips that cost less than this explain a word well enough, so spelling by ear is not tried.
_LEAST_COST_TO_TRY_BY_EAR_NATS = 2 * BY_EAR_COST_NATS
# A piece may take in this many unchanged letters on either side of a change.
_CONTEXT_LETTERS = 2
_MOST_CACHED_COSTS = 20_000

# typed piece → meant piece → cost
_PieceCosts = dict[str, dict[str, float]]


class ErrorModel:
    """A noisy channel over pieces of words (Brill and Moore, 2000). models/fit_errors.py makes its table.

    Each row of the table is the cost of typing one piece of a word for another, such as "f" for "ph". "^" and "$" are
    the word's ends. A string's cost is that of the cheapest way to cut both words into pairs of pieces: "fone" for
    "phone" is "f" for "ph", and three letters that stay as they are for nothing.

    A row has two costs. One is for a slip, and the other for a word that is spelt by ear throughout, as "fizzics" is.
    """

    def __init__(self) -> None:
        self._slip_costs: _PieceCosts = defaultdict(dict)
        self._by_ear_costs: _PieceCosts = defaultdict(dict)
        for meant_field, typed_field, slip_cost, by_ear_cost in rows(TABLE_NAME):
            meant = meant_field.strip(EMPTY_PIECE)
            typed = typed_field.strip(EMPTY_PIECE)
            self._slip_costs[typed][meant] = float(slip_cost)
            self._by_ear_costs[typed][meant] = float(by_ear_cost)
        self.cost = lru_cache(maxsize=_MOST_CACHED_COSTS)(self._cost)

    def _cost(self, typed: str, meant: str) -> float:
        """Returns -log P(typed | meant, and the word has an error), in nats, for two folded strings."""
        typed, meant = _differing_parts(f"^{typed}$", f"^{meant}$")
        as_slips = _cheapest_alignment(typed, meant, self._slip_costs)
        if as_slips < _LEAST_COST_TO_TRY_BY_EAR_NATS:
            return as_slips
        by_ear = BY_EAR_COST_NATS + _cheapest_alignment(typed, meant, self._by_ear_costs)
        return min(as_slips, by_ear)


def _differing_parts(typed: str, meant: str) -> tuple[str, str]:
    """Both strings without their common ends, but for the letters that a piece may need around the change."""
    common_start = len(commonprefix([typed, meant]))
    cut_at_start = max(0, common_start - _CONTEXT_LETTERS)
    typed = typed[cut_at_start:]
    meant = meant[cut_at_start:]

    common_end = len(commonprefix([typed[::-1], meant[::-1]]))
    # The common end may reach back into the letters that were kept at the start, as in "aab" and "ab".
    common_end = min(common_end, len(typed) - _CONTEXT_LETTERS, len(meant) - _CONTEXT_LETTERS)
    cut_at_end = max(0, common_end - _CONTEXT_LETTERS)
    return typed[: len(typed) - cut_at_end], meant[: len(meant) - cut_at_end]


def _cheapest_alignment(typed: str, meant: str, piece_costs: _PieceCosts) -> float:
    """An edit distance in which a step may cover several letters.

    `table[i][j]` is the least cost of typing `typed[:i]` for `meant[:j]`. Each row is finished in turn, and then
    lowers the costs that one more step can reach in the rows below.
    """
    piece_starts = _piece_starts(meant)
    omission_costs = piece_costs.get("", {})
    table = [[math.inf] * (len(meant) + 1) for _ in range(len(typed) + 1)]
    table[0][0] = 0.0
    for done, row in enumerate(table):
        for at, letter in enumerate(meant):
            row[at + 1] = min(row[at + 1], row[at] + omission_costs.get(letter, UNLISTED_COST_NATS))
        if done == len(typed):
            break
        _step_by_letter(row, table[done + 1], typed[done], meant)
        for end in range(done + 1, min(done + MOST_PIECE_LETTERS, len(typed)) + 1):
            if costs := piece_costs.get(typed[done:end]):
                _step_by_piece(row, table[end], costs, piece_starts)
    return table[-1][-1]


def _piece_starts(meant: str) -> dict[str, list[int]]:
    """Each piece of the string, the empty one too, with the positions at which it starts."""
    starts: dict[str, list[int]] = defaultdict(list)
    length = len(meant)
    for start in range(length + 1):
        for end in range(start, min(start + MOST_PIECE_LETTERS, length) + 1):
            starts[meant[start:end]].append(start)
    return starts


def _step_by_letter(row: list[float], next_row: list[float], typed_letter: str, meant: str) -> None:
    """Lowers `next_row` by one typed letter that is right, that replaces another, or that is inserted."""
    for at, letter in enumerate(meant):
        replacement_cost = 0 if letter == typed_letter else UNLISTED_COST_NATS
        next_row[at + 1] = min(next_row[at + 1], row[at] + replacement_cost, row[at + 1] + UNLISTED_COST_NATS)


def _step_by_piece(
    row: list[float], later_row: list[float], costs: dict[str, float], piece_starts: dict[str, list[int]]
) -> None:
    """Lowers `later_row` by one typed piece. `costs` has each meant piece that it may stand for."""
    for piece in costs.keys() & piece_starts.keys():
        cost = costs[piece]
        length = len(piece)
        for at in piece_starts[piece]:
            if row[at] + cost < later_row[at + length]:
                later_row[at + length] = row[at] + cost
