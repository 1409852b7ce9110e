"""The words that the US and the UK spell differently."""

from functools import cache

from assistant.storage.resources import rows


@cache
def respellings(dialect: str) -> dict[str, str]:
    """From each word that is wrong in the dialect to its spelling there."""
    pairs = rows("words/dialects.txt") if dialect != "any" else []
    return {wrong: right for its, wrong, right in pairs if its == dialect}
