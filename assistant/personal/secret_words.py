"""The word lists of `resources/words/secrets.toml`, as patterns and as sets. The file is read on first use."""

from functools import cache

from assistant.storage.resources import table

_TABLE = "words/secrets.toml"


def any_of(list_name: str, space: str = "[ ]") -> str:
    """A pattern for any entry of the list, with the pattern `space` for each space in an entry."""
    alternatives = "|".join(entry.replace(" ", space) for entry in table(_TABLE)[list_name])
    return f"(?:{alternatives})"


@cache
def words_of(*list_names: str) -> frozenset[str]:
    """All the words of those lists that the file has as one string each."""
    return frozenset(word for name in list_names for word in table(_TABLE)[name].split())
