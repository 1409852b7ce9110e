"""The measuring sets, whole or by halves, and the command-line options that choose them."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from models.text_files import read_lines

# Thresholds and variants are chosen on the tuning half, and confirmed once on the other.
HALVES = {"all": slice(None), "tuning": slice(0, None, 2), "check": slice(1, None, 2)}
# The sources of the HC Corpora.
HC_SOURCES = ("blogs", "news", "twitter")


def benchmark_parser(description: str | None) -> argparse.ArgumentParser:
    """A parser with the options that most benchmarks share."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder that holds measure/ and train/")
    parser.add_argument("--half", choices=HALVES, default="all")
    parser.add_argument("--model", default="fast")
    return parser


def read_text_set(data: Path, name: str, half: str = "all") -> list[str]:
    """The lines of `measure/NAME.txt`."""
    return read_lines(data / "measure" / f"{name}.txt")[HALVES[half]]


def read_case_set(data: Path, name: str, half: str = "all") -> list[dict[str, Any]]:
    """The objects of `measure/NAME.jsonl`."""
    lines = read_lines(data / "measure" / f"{name}.jsonl")[HALVES[half]]
    return [json.loads(line) for line in lines]


def first_texts(texts: Sequence[str], most_characters: int) -> list[str]:
    """The first texts, as far as they have no more than so many characters in all."""
    chosen = []
    characters = 0
    for text in texts:
        characters += len(text)
        if characters > most_characters:
            break
        chosen.append(text)
    return chosen
