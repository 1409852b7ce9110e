"""The words that writers put for one another because they look or sound alike: "affect" and "effect"."""

from collections import defaultdict
from functools import cache

from assistant.storage.resources import rows, table


def look_alikes(key: str) -> list[str]:
    """Returns the words that this one may stand for."""
    return _others_by_word().get(key, [])


def difference_between(typed: str, meant: str) -> str | None:
    """Returns a sentence that tells two such words apart, if glosses.toml explains both."""
    glosses = table("words/glosses.toml")
    if typed not in glosses or meant not in glosses:
        return None
    return f"“{meant.capitalize()}” {glosses[meant]}, and “{typed}” {glosses[typed]}."


@cache
def _others_by_word() -> dict[str, list[str]]:
    others: dict[str, set[str]] = defaultdict(set)
    for group in [*rows("errors/homophones.txt"), *rows("errors/look_alikes.txt")]:
        for word in group:
            others[word].update(group)
    return {word: sorted(group - {word}) for word, group in others.items()}
