"""Reads the text files that the recipes are given."""

from pathlib import Path

from assistant.storage.files import read_text


def read_lines(path: Path) -> list[str]:
    return [stripped for line in read_text(path).split("\n") if (stripped := line.strip())]
