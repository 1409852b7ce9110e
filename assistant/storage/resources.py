"""The readers of the tables that ship with the product. A name is a path inside `resources/`."""

import tomllib
from functools import cache
from typing import Any

from assistant.storage.folders import RESOURCES


def rows(name: str) -> list[list[str]]:
    """Returns the fields of each line of a text resource, but for empty lines and comments."""
    lines = _read(name).splitlines()
    return [line.split() for line in lines if line and not line.startswith("#")]


def word_set(name: str) -> frozenset[str]:
    """Returns all the words of a text resource, however they are spread over its lines."""
    return frozenset(word for row in rows(name) for word in row)


@cache
def table(name: str) -> dict[str, Any]:
    """Returns a TOML resource. All callers share it, so none may change it."""
    return tomllib.loads(_read(name))


def _read(name: str) -> str:
    return (RESOURCES / name).read_text(encoding="utf-8")
