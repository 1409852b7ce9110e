"""Sentence boundaries: where sentences begin and end, judged by punctuation and line breaks alone."""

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

_FULL_STOP = rf"""
    (?<! \.                                        # Not the last of several dots,
       | \b(?i:[a-hj-z]|{_SHORT_FORM_PATTERN})     # nor after an initial or a short form: "J.", "Dr."
       | \.\p{{L}} )                               # nor in a dotted abbreviation: "e.g."
    \. (?!\.)
"""
# The quotation marks, brackets and emphasis that may close after a sentence's punctuation.
_CLOSERS = r"""["'”’)\]*_]{0,4}+"""
_ENDING = rf"(?:{_FULL_STOP}|[!?]){_CLOSERS}"
_WRAP = r"""
    (?<=[^\n]{40}[\p{L},][ ]?\r?)   # A long line that stops at a word or a comma was wrapped there,
    [\r\n]++ (?<=[^\r\n]\r?\n)      # if one line break follows
    (?=\p{Ll})                      # and then a small letter.
"""
_BOUNDARY_PATTERN = rf"{_ENDING}(?=\s) | (?!{_WRAP})[{LINE_BREAKS}]"
_BOUNDARY = regex.compile(_BOUNDARY_PATTERN, regex.VERBOSE)
_BOUNDARY_BACKWARDS = regex.compile(_BOUNDARY_PATTERN, regex.VERBOSE | regex.REVERSE)
_FINAL_ENDING = regex.compile(rf"{_ENDING}\s*\Z", regex.VERBOSE | regex.REVERSE)
_WRAPS = regex.compile(_WRAP, regex.VERBOSE)
# The marks that we may suggest to end a sentence.
CLOSING_MARKS = ".?!"
# Enough to hold the longest short form with its full stop and closers.
ENDING_CHARACTERS = 24


def find_sentences(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each sentence, without the space around it. A line's end ends one, unless it is a wrap."""
    boundaries = [match.end() for match in _BOUNDARY.finditer(text)]
    piece_start = 0
    for piece_end in [*boundaries, len(text)]:
        piece = text[piece_start:piece_end]
        if sentence := piece.strip():
            start = piece_end - len(piece.lstrip())
            yield start, start + len(sentence)
        piece_start = piece_end


@lru_cache(maxsize=8)
def last_sentence_start(text: str) -> int:
    """Where the text's last sentence begins.

    Several parts ask this of the text before the caret at each key. So it is cached, and searches from the end.
    """
    end = len(text.rstrip())
    boundaries = (match.end() for match in _BOUNDARY_BACKWARDS.finditer(text, 0, end))
    last_boundary = next((boundary for boundary in boundaries if boundary < end), 0)
    return end - len(text[last_boundary:end].lstrip())


def unwrapped(text: str) -> str:
    """The text with a space for each line break that only wraps a long line."""
    return _WRAPS.sub(" ", text)


def ends_sentence(text: str) -> bool:
    """Whether the last thing in `text` but for space is a sentence's closing punctuation."""
    return bool(_FINAL_ENDING.match(text.rstrip()[-ENDING_CHARACTERS:]))


def at_line_start(before: str) -> bool:
    """Whether the last line of `before` is empty but for an indent."""
    return before.rstrip(" \t")[-1:] in LINE_BREAKS


def last_line(text: str) -> str:
    """All that follows the text's last line break."""
    return text[1 + max(map(text.rfind, LINE_BREAKS)) :]


def at_sentence_start(before: str) -> bool:
    """Whether a word after `before` would be the first of a line or of a sentence."""
    return at_line_start(before) or ends_sentence(before)


def sentence_starts_at(text: str, position: int) -> bool:
    """`at_sentence_start` for a place in a text. It reads only the last few characters, however long the text is."""
    return at_sentence_start(text[max(0, position - ENDING_CHARACTERS) : position])
