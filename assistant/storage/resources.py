"""The tables that ship with the product."""

import tomllib
from functools import cache
from typing import Any

from assistant.storage.folders import RESOURCES


def rows(name: str) -> list[list[str]]:
    """The fields of each line of a text resource, but for comments."""
    lines = (RESOURCES / name).read_text(encoding="utf-8").splitlines()
    return [line.split() for line in lines if line and not line.startswith("#")]


def word_set(name: str) -> frozenset[str]:
    return frozenset(word for row in rows(name) for word in row)


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads((RESOURCES / name).read_text(encoding="utf-8"))
