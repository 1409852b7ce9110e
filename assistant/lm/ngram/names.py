"""Which n-gram models there are: the instant one, and those built from the user's corpora."""

import re
from pathlib import Path

from assistant.errors import UserError
from assistant.lm.neural.store import HUB_NAMES, INSTANT
from assistant.storage.folders import cache_folder

_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")


def corpus_path(name: str) -> Path:
    if not _NAME.fullmatch(name.lower()) or name.lower() in (INSTANT, "none", *HUB_NAMES):
        raise UserError(f"{name!r} cannot name an n-gram model. Use letters, digits, - and _, and no built-in name.")
    return cache_folder() / "ngrams" / f"{name.lower()}.ngrams"


def corpus_names() -> list[str]:
    return sorted(path.stem for path in cache_folder().glob("ngrams/*.ngrams"))


def is_ngram(name: str) -> bool:
    return name.lower() in (INSTANT, *corpus_names())


def check_ngram(name: str) -> None:
    if not is_ngram(name):
        raise UserError(f"There is no n-gram model {name!r}. `typing-assistant models build` makes one.")
