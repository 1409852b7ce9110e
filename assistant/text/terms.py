"""Terms: runs of any characters that count as one word, such as "Jean-Luc", "C++" or "sua sponte".

Only a dictionary can say what is one. This finds the places in a text where one could begin and end.
"""

from collections.abc import Iterator
from itertools import islice

import regex

from assistant.text.sentences import last_line
from assistant.text.words import Word

# Enough for a long mail address, and for an institution's name.
MOST_TERM_CHARACTERS = 80
MOST_TERM_WORDS = 8

# After a space, a bracket, a quotation mark, emphasis or a dash. A symbol may also follow another: "Hi,:sig".
_START = regex.compile(
    r"""(?<![^\s(\["“‘«*_—]) \S | (?<![\p{L}\p{M}\p{N}]) [^\w\s] | (?<=(?<!\S)') \S""", regex.VERBOSE
)
# Before a space, a dash, or the punctuation and the "'s" that lead up to one.
_END = regex.compile(r"""(?<=\S) (?= (?:['’]s)? [.,;:!?…)\]"”’'»*_]{0,4} (?:[\s—]|\Z) )""", regex.VERBOSE)
_LINE = regex.compile(r"[^\n\r\t\u2028\u2029]*")


def begun_terms(before: str) -> list[str]:
    """Each end of the text that could be the first characters of a term, the longest first.

    For "I use (Node.j" those are all of it, "use (Node.j", "(Node.j" and "Node.j".
    """
    line = before[-MOST_TERM_CHARACTERS - 1 :]
    earliest = max(len(line) - MOST_TERM_CHARACTERS, len(line) - len(last_line(line)))
    return [line[match.start() :] for match in _START.finditer(line, earliest)]


def possible_terms(text: str, start: int, end: int) -> Iterator[Word]:
    """Each stretch of one line that could be a whole term, and that begins between the two positions."""
    for first in _START.finditer(text, start, end):
        term_start = first.start()
        line = _LINE.match(text, term_start, term_start + 2 * MOST_TERM_CHARACTERS)
        rest = line[0] if line else ""
        for last in islice(_END.finditer(rest), 2 * MOST_TERM_WORDS):
            if last.start() <= MOST_TERM_CHARACTERS and rest.count(" ", 0, last.start()) < MOST_TERM_WORDS:
                yield Word(term_start, rest[: last.start()])
