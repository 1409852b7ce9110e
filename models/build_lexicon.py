"""Builds the word lists in resources/words from Debian's `scowl`: python -m models.build_lexicon"""

import argparse
import textwrap
from collections import defaultdict
from pathlib import Path

from assistant.english.inflection import without_dialect
from assistant.english.lexicon import Rarity
from assistant.storage.folders import RESOURCES
from assistant.text.words import WORD

SCOWL = Path("/usr/share/dict/scowl")
# A second spelling that dictionaries list is right, but it is not the one to suggest.
VARIANT_SIZE = 60
HEADER = """\
# English words in US and UK spelling, from SCOWL by Kevin Atkinson (see SCOWL-COPYRIGHT).
# Built by models/build_lexicon.py. Each line is a SCOWL size, 10 for the most common words, then words.
"""
DIALECT_HEADER = (
    "# A dialect, a word that is wrong in it, and its spelling there. From SCOWL, by models/build_lexicon.py.\n"
)


def read_sizes(folder: Path, largest: int) -> dict[str, int]:
    """Each word up to the size `largest`, with the smallest size that has it."""
    sizes: dict[str, int] = {}
    for path in folder.iterdir():
        dialect, _, category = path.stem.partition("-")
        size = int(path.suffix[1:])
        if size > largest or dialect == "special" or dialect.endswith("variant_3"):
            continue
        if "variant" in dialect or dialect in ("australian", "canadian"):
            size = max(size, VARIANT_SIZE)
        for word in path.read_text(encoding="utf-8").split():
            # Possessives follow from a rule.
            if WORD.fullmatch(word) and (category == "contractions" or not word.endswith("'s")):
                sizes[word] = min(size, sizes.get(word, size))
    return sizes


def dialect_lines(folder: Path) -> list[str]:
    """A word that one dialect alone has is paired with the other's word that differs from it only as dialects do."""

    def words(*names: str) -> set[str]:
        paths = (
            path for name in names for path in folder.glob(f"{name}-words.*") if int(path.suffix[1:]) < VARIANT_SIZE
        )
        return {word for path in paths for word in path.read_text(encoding="utf-8").split() if word.isalpha()}

    us, uk, both = words("american"), words("british"), words("english")
    lines = []
    for dialect, right, wrong in (("us", us, uk), ("uk", uk, us)):
        twins = defaultdict(list)
        for word in right | both:
            twins[without_dialect(word)].append(word)
        for word in sorted(wrong - right - both):
            if len(found := twins[without_dialect(word)]) == 1:
                lines.append(f"{dialect} {word} {found[0]}\n")
    return lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scowl", type=Path, default=SCOWL)
    by_size = defaultdict(list)
    folder = parser.parse_args().scowl
    (RESOURCES / "words/dialects.txt").write_text(DIALECT_HEADER + "".join(dialect_lines(folder)), encoding="utf-8")
    for word, size in sorted(read_sizes(folder, Rarity.RARE).items()):
        by_size[size].append(word)
    lines = [f"{size} {line}\n" for size in sorted(by_size) for line in textwrap.wrap(" ".join(by_size[size]), 500)]
    (RESOURCES / "words/english.txt").write_text(HEADER + "".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
