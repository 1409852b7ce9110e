"""The list of real misspellings, split so that the benchmark never meets one that the error model saw."""

import zlib
from pathlib import Path

_HELD_OUT_ONE_IN = 5


def read_misspellings(train: Path, held_out: bool) -> list[tuple[str, str]]:
    """Returns (wrong, right) pairs. A fifth of the right words are held out, with all their misspellings."""
    lines = (train / "misspellings.tsv").read_text(encoding="utf-8-sig").lower().splitlines()
    pairs = (line.split("\t") for line in lines if line)
    return [(wrong, right) for wrong, right in pairs if _is_one_word(right) and _is_held_out(right) == held_out]


def _is_one_word(text: str) -> bool:
    return text.replace("'", "").isalpha()


def _is_held_out(word: str) -> bool:
    return zlib.crc32(word.encode()) % _HELD_OUT_ONE_IN == 0
