"""The printed form of the results: Markdown tables, ready for the docs."""

from collections.abc import Iterable, Sequence
from statistics import mean

NO_VALUE = "–"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print()
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


def percent(share: float, decimals: int = 1) -> str:
    """A share as a percentage, with no sign after it: "12.5" for 0.125."""
    return f"{100 * share:.{decimals}f}"


def percent_true(outcomes: Sequence[bool]) -> str:
    return percent(mean(outcomes)) if outcomes else NO_VALUE


def milliseconds(seconds: float, decimals: int) -> str:
    return f"{1000 * seconds:.{decimals}f}"
