"""Builds the word lists in resources/words from Debian's `scowl`: python -m models.build_lexicon"""

import argparse
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from assistant.english.dialects import without_dialect
from assistant.english.lexicon import Rarity
from assistant.storage.folders import RESOURCES
from assistant.text.words import WORD

# Its files have names such as "british-words.35": a dialect, a category and a size. The commonest words have size 10.
SCOWL_FOLDER = Path("/usr/share/dict/scowl")
# A second spelling that dictionaries list is right, but it is not the one to suggest.
VARIANT_SIZE = 60
MOST_LINE_CHARACTERS = 500
WORD_LIST_HEADER = """\
# English words in US and UK spelling, from SCOWL by Kevin Atkinson (see SCOWL-COPYRIGHT).
# Built by models/build_lexicon.py. Each line is a SCOWL size, 10 for the most common words, then words.
"""
DIALECT_HEADER = """\
# A dialect, a word that is wrong in it, and its spelling there. From SCOWL, by models/build_lexicon.py.
"""


def read_sizes(scowl: Path, largest: int) -> dict[str, int]:
    """Each word up to the size `largest`, with the smallest size that has it."""
    sizes: dict[str, int] = {}
    for path in scowl.iterdir():
        dialect, _, category = path.stem.partition("-")
        size = _size_of(path)
        if size > largest or dialect == "special" or dialect.endswith("variant_3"):
            continue
        if "variant" in dialect or dialect in ("australian", "canadian"):
            size = max(size, VARIANT_SIZE)
        for word in path.read_text(encoding="utf-8").split():
            is_possessive = word.endswith("'s") and category != "contractions"  # Those follow from a rule.
            if WORD.fullmatch(word) and not is_possessive:
                sizes[word] = min(size, sizes.get(word, size))
    return sizes


def word_list_lines(scowl: Path) -> Iterator[str]:
    by_size = defaultdict(list)
    for word, size in sorted(read_sizes(scowl, Rarity.RARE).items()):
        by_size[size].append(word)
    for size in sorted(by_size):
        for line in textwrap.wrap(" ".join(by_size[size]), MOST_LINE_CHARACTERS):
            yield f"{size} {line}\n"


def dialect_lines(scowl: Path) -> Iterator[str]:
    """Pairs each word that one dialect alone has with the other's word that differs from it only as dialects do."""
    us = _dialect_words(scowl, "american")
    uk = _dialect_words(scowl, "british")
    shared = _dialect_words(scowl, "english")
    yield from _respelling_lines("us", right=us | shared, other_dialect=uk)
    yield from _respelling_lines("uk", right=uk | shared, other_dialect=us)


def _respelling_lines(dialect: str, right: set[str], other_dialect: set[str]) -> Iterator[str]:
    right_spellings = defaultdict(list)
    for word in right:
        right_spellings[without_dialect(word)].append(word)
    for wrong in sorted(other_dialect - right):
        spellings = right_spellings[without_dialect(wrong)]
        if len(spellings) == 1:
            yield f"{dialect} {wrong} {spellings[0]}\n"


def _dialect_words(scowl: Path, dialect: str) -> set[str]:
    paths = (path for path in scowl.glob(f"{dialect}-words.*") if _size_of(path) < VARIANT_SIZE)
    return {word for path in paths for word in path.read_text(encoding="utf-8").split() if word.isalpha()}


def _size_of(path: Path) -> int:
    return int(path.suffix.removeprefix("."))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scowl", type=Path, default=SCOWL_FOLDER)
    scowl = parser.parse_args().scowl
    (RESOURCES / "words/dialects.txt").write_text(DIALECT_HEADER + "".join(dialect_lines(scowl)), encoding="utf-8")
    (RESOURCES / "words/english.txt").write_text(WORD_LIST_HEADER + "".join(word_list_lines(scowl)), encoding="utf-8")


if __name__ == "__main__":
    main()
