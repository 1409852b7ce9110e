"""The list of real misspellings, split so that the benchmark never meets one that the error model saw."""

import zlib
from pathlib import Path


def read_misspellings(train: Path, held_out: bool) -> list[tuple[str, str]]:
    """(wrong, right) pairs. A fifth of the right words are held out, with all their misspellings."""
    lines = (train / "misspellings.tsv").read_text(encoding="utf-8-sig").lower().splitlines()
    pairs = (line.split("\t") for line in lines if line)
    return [
        (wrong, right)
        for wrong, right in pairs
        if right.replace("'", "").isalpha() and (zlib.crc32(right.encode()) % 5 == 0) == held_out
    ]
