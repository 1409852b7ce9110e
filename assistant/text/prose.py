"""The division of a text into the writer's prose and literals: markup, code, quotes, links, numbers and identifiers.

Markup is found first, and then the technical tokens in what it leaves. The words outside both are prose. So in
"Run `make tset` on v2.1 first" the literals are "`make tset`" and "v2.1", and the prose is "Run", "on" and "first".
"""

from collections.abc import Iterable, Iterator

import regex

from assistant.text.literal import Literal
from assistant.text.markup.scanner import find_markup
from assistant.text.mistyped import STRAY_KEY_WORD
from assistant.text.normal_form import normal_form
from assistant.text.technical_tokens import technical_tokens
from assistant.text.words import LONGEST_WORD, WORD, Word

_PROSE_WORD = regex.compile(
    rf"""
    (?<!\w;) (?:{STRAY_KEY_WORD.pattern}) (?!;?[^\W_])   # y0ur, don;t. In "a;b;c" the semicolons divide a list.
    | {WORD.pattern}
    """,
    regex.VERBOSE,
)


def find_literals(text: str) -> Iterator[Literal]:
    """The literals, in order and with no overlap. One that is still being typed runs to the end of the text."""
    done = 0
    for markup in find_markup(text):
        yield from technical_tokens(text, done, markup.start)
        yield markup
        done = markup.end
    yield from technical_tokens(text, done, len(text))


def prose_words(text: str) -> Iterator[Word]:
    """The words that stand outside every literal. One with a stray key, such as "y0ur" or "don;t", is one word."""
    return words_between(text, find_literals(text), 0)


def words_between(text: str, literals: Iterable[Literal], start: int) -> Iterator[Word]:
    """The prose words from `start` on, for a caller that has already found the literals."""
    done = start
    for literal in literals:
        yield from _words_in_span(text, done, literal.start)
        done = max(done, literal.end)
    yield from _words_in_span(text, done, len(text))


def _words_in_span(text: str, start: int, end: int) -> Iterator[Word]:
    for match in _PROSE_WORD.finditer(text, start, max(start, end)):
        if len(normal_form(match[0])) <= LONGEST_WORD:
            yield Word(match.start(), match[0])
