"""Finds runs of random words, such as a recovery phrase, by their lack of glue: words like "the" and "is"."""

from collections.abc import Iterator

import regex

from assistant.storage.resources import table
from assistant.text.words import WORD, fold

# This many words in a row with no glue are taken to be random, as in a passphrase made with dice.
RANDOM_RUN_WORDS = 6
# A recovery phrase has at least this many, and may have loose glue among them.
RECOVERY_PHRASE_WORDS = 12

# A run this long that a text ends in may be the first piece of one, with the rest still to be typed.
UNFINISHED_RUN_WORDS = 3

_GLUE = frozenset(table("words/secrets.toml")["glue"].split())
_ANY_GLUE = _GLUE.union(table("words/secrets.toml")["loose_glue"].split())
# "correct-horse-battery-staple", but not "state-of-the-art".
_JOINED_WORDS = regex.compile(r"(?<!\p{L})(?:(?!(?:the|and)-)\p{L}{3,}+-){3}\p{L}{3}")
# What may stand between the words of a recovery phrase: space, commas, bullets and the numbers of a list.
_LIST_GAP = regex.compile(r"(?:[\s,;|/*•\-–(#]|\d\d?[.):]?(?!\d))*+")
_NEW_ITEM = regex.compile(r"[\n\r\d]")


def find_random_words(text: str) -> list[tuple[int, int]]:
    """The start and end of each run."""
    spans = [match.span() for match in _JOINED_WORDS.finditer(text)]
    for start, end, words in _runs_without(_ANY_GLUE, text, names_are_glue=True):
        if words >= RANDOM_RUN_WORDS or (words >= UNFINISHED_RUN_WORDS and _LIST_GAP.fullmatch(text, end)):
            spans.append((start, end))
    long_runs = _runs_without(_GLUE, text, names_are_glue=False)
    return spans + [(start, end) for start, end, words in long_runs if words >= RECOVERY_PHRASE_WORDS]


def _runs_without(glue: frozenset[str], text: str, names_are_glue: bool) -> Iterator[tuple[int, int, int]]:
    """The start, end and words of each run, which may go over several lines. A name has a capital in mid-line."""
    run_start = 0
    run_words = 0
    last_end = 0
    for word in WORD.finditer(text):
        gap = text[last_end : word.start()]
        key = fold(word[0])
        is_glue = key in glue or "'" in key
        is_name = names_are_glue and word[0].istitle() and last_end > 0 and not _NEW_ITEM.search(gap)
        if is_glue or is_name or not _LIST_GAP.fullmatch(gap):
            if run_words:
                yield run_start, last_end, run_words
            run_words = 0
        if not is_glue:
            run_start = run_start if run_words else word.start()
            run_words += 1
        last_end = word.end()
    if run_words:
        yield run_start, last_end, run_words
