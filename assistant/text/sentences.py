"""Where sentences begin and end."""

from collections.abc import Iterator
from functools import lru_cache

import regex

LINE_BREAKS = "\n\r\u2028\u2029"

# Abbreviations that seldom end a sentence. english/abbreviations.py has those that may.
_SHORT_FORM_PATTERN = (
    "mr|mrs|ms|dr|prof|st|vs|etc|inc|ltd|co|corp|jr|sr|approx|dept|govt|fig|vol|cf|al|ext|tel|ave|mt|pp|min|max|"
    "ft|lbs?|oz|hrs?|yrs?|jan|feb|apr|aug|sept?|oct|nov|dec|mon|tues?|thu|thurs?|fri|"
    "incl|excl|prev|esp|viz|resp|usu|orig|attn|avg|misc|asst|intl|natl|sq|tbsp|tsp|capt|sgt|lt|messrs"
)
SHORT_FORM = regex.compile(f"(?i:{_SHORT_FORM_PATTERN})")
# A full stop ends no sentence after an initial, a dotted abbreviation or a short form, nor do dots in a row.
_STOP = rf"(?<!\.|\b(?i:[a-hj-z]|{_SHORT_FORM_PATTERN})|\.\p{{L}})\.(?!\.)"
_CLOSERS = r"""["'”’)\]*_]{0,4}+"""
_ENDING = rf"(?:{_STOP}|[!?]){_CLOSERS}"
# A long line that stops at a word, with a small letter next, was wrapped there.
_WRAP = r"(?<=[^\n]{40}[\p{L},] ?\r?)[\r\n]++(?<=[^\r\n]\r?\n)(?=\p{Ll})"
_BREAK = regex.compile(rf"{_ENDING}(?=\s)|(?!{_WRAP})[{LINE_BREAKS}]")
_LAST_BREAK = regex.compile(f"(?r){_BREAK.pattern}")
_ENDED = regex.compile(rf"(?r){_ENDING}\s*\Z")


def find_sentences(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each sentence, without the space around it. A line's end ends one, unless it is a wrap."""
    start = 0
    for end in [*(match.end() for match in _BREAK.finditer(text)), len(text)]:
        piece = text[start:end]
        if stripped := piece.strip():
            first = end - len(piece.lstrip())
            yield first, first + len(stripped)
        start = end


@lru_cache(maxsize=8)
def last_sentence_start(text: str) -> int:
    """For the text around a caret, which several parts ask about at each key. It is searched from its end."""
    end = len(text.rstrip())
    last = next((match.end() for match in _LAST_BREAK.finditer(text, 0, end) if match.end() < end), 0)
    return end - len(text[last:end].lstrip()) if end else 0


def ends_sentence(text: str) -> bool:
    """Whether the last thing in `text` but for space is a sentence's closing punctuation."""
    return bool(_ENDED.match(text.rstrip()[-24:]))


def at_line_start(before: str) -> bool:
    return before.rstrip(" \t")[-1:] in LINE_BREAKS
