"""The applications where the assistant stays off."""

from fnmatch import fnmatchcase

from assistant.storage.resources import rows

_PATTERNS = [pattern for _, *patterns in rows("applications.txt") for pattern in patterns]


def stays_off(*names: str) -> bool:
    return any(fnmatchcase(name.lower().replace(" ", "-"), pattern) for name in names for pattern in _PATTERNS)
