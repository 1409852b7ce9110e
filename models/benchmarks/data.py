"""Reads the measuring sets, whole or by halves."""

import argparse
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")
# Thresholds and variants are chosen on the tuning half, and confirmed once on the other.
HALVES = {"all": slice(None), "tuning": slice(0, None, 2), "check": slice(1, None, 2)}


def parser(description: str | None) -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser(description=description)
    arguments.add_argument("data", type=Path, help="the folder that holds measure/ and train/")
    arguments.add_argument("--half", choices=HALVES, default="all")
    arguments.add_argument("--model", default="fast")
    return arguments


def lines(path: Path) -> list[str]:
    return [line.rstrip("\r") for line in path.read_text(encoding="utf-8-sig").split("\n") if line.strip()]


def cases(data: Path, name: str, half: str = "all") -> list[dict[str, Any]]:
    return list(map(json.loads, lines(data / "measure" / f"{name}.jsonl")))[HALVES[half]]


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints Markdown, ready for the docs."""
    print()
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
