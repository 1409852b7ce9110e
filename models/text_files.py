"""The reader of the text files that the benchmarks and the recipes are given."""

from pathlib import Path

from assistant.storage.files import read_text


def read_lines(path: Path) -> list[str]:
    """The file's lines, without the space around them and without the blank ones."""
    stripped = (line.strip() for line in read_text(path).split("\n"))
    return [line for line in stripped if line]
