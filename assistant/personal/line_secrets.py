"""The lines that may be learned whole. Unlike a sentence, a line keeps its numbers, and may be a single word.

So it has tests of its own besides those of `secrets`. They let a signature through: a name, a title, an address, a
telephone number. They hold back what could be a password, a card's number, a code or a part of a recovery phrase.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import regex

from assistant.personal.lines import LEAST_LINE_CHARACTERS, MOST_LINE_CHARACTERS
from assistant.personal.random_words import find_random_words_in_lines
from assistant.personal.secret_words import any_of
from assistant.personal.secrets import Withheld
from assistant.text.literal import LiteralKind
from assistant.text.markup.scanner import find_markup
from assistant.text.normal_form import normal_form
from assistant.text.words import fold

# An address may have a flat's number and a postcode's two halves. A licence key has more such tokens.
MOST_SHORT_CODES = 3

_FILLED_LINE = regex.compile(r"\S[^\n\r\u2028\u2029]*+")
_NOT_OWN_PROSE = (LiteralKind.QUOTED, LiteralKind.MAIL_HEADER, LiteralKind.CODE, LiteralKind.MARKUP, LiteralKind.MATHS)
_PHONE_OR_ZIP_CODE = regex.compile(
    r"""
    (?<!\d[ .-]?)
    (?: \+ \d (?:[ .()/-]{0,3}\d){6,13}+                      # +44 (0)113 496 0000
      | \(? (?!\d{3}-\d\d-) 0 (?:[ .()/-]{0,3}\d){6,10}+      # 0113 496 0000, but no social security number
      | (?:1[ .-])? \(?\d{3}\)?[ .-]? \d{3}[ .-]\d{4}         # (202) 555-0100
      | \d{3}-\d{4} | \d{5}-\d{4}                             # 555-0100, and a ZIP code
      | (?i:\b(?:tel|phone|mob|mobile|cell|fax|[tmf])[.:]*+[ ]) \d (?:[ .-]?\d){6,10}+ )
    (?![ .-]?\d)
    """,
    regex.VERBOSE,
)
# Seven digits with only a few marks between them: the number of a card or an account, or a part of one.
_LONG_NUMBER = regex.compile(r"\d(?:[^\w,]{0,3}\d){6}")
_SURROUNDING_PUNCTUATION = "\"'“”‘’()[]<>,;:!?.…*_"
_ADDRESS = regex.compile(
    r"""
    [\w.+-]++ @ [\w-]++ (?:\.[\w-]++)++                  # ann@example.com
    | (?:https?://)? [a-z0-9-]++ (?:\.[a-z]++)++         # example.com
      (?:/~?[a-z]*+(?:-[a-z]++)?){0,3}                   # /in/ann-lee, but no path that could be a key
    """,
    regex.VERBOSE,
)
# Letters with at most one capital inside them, or else no letter at all.
_PLAIN_TOKEN = regex.compile(
    r"(?!(?:.*\p{Ll}\p{Lu}){2}) [@\#]? [\p{L}\p{M}]++ (?:['’./&-][\p{L}\p{M}]++)*+ | \P{L}*+", regex.VERBOSE
)
# "SW1A", "2nd", "B2B"
_SHORT_CODE = regex.compile(r"[\w#/-]{1,5}")
_NAME = regex.compile(r"(?:--?[ ]?)?\p{L}[\p{L}\p{M}'’.-]*+")
_WORD_WITH_MARK = regex.compile(r"(\p{L}++)[,.!]++")
_NUMBERED_WORD = regex.compile(r"\d\d?[.):]? \p{L}+")
_ONE_TOKEN = regex.compile(r"(?:[-*•]++ )?\S+")
_SEPARATOR_LINE = regex.compile(r"[-_=*~—]++")


class Line(NamedTuple):
    """A line as it is learned: in normal form, and without the space around it."""

    text: str
    start: int
    end: int
    # The nearest line above that is not blank.
    previous: str
    # Whether what stands around it shows it to be a secret or another person's.
    is_withheld: bool


def find_lines(text: str, withheld: Withheld, is_listed: Callable[[str], bool]) -> Iterator[Line]:
    """The lines that look harmless by themselves. `is_listed` says whether the lexicon has a folded word."""
    markup = [(literal.start, literal.end) for literal in find_markup(text) if literal.kind in _NOT_OWN_PROSE]
    spans = sorted([*withheld.with_cue_or_quotation, *markup, *find_random_words_in_lines(text)], reverse=True)
    withheld_to = 0
    previous = ""
    for match in _FILLED_LINE.finditer(text):
        while spans and spans[-1][0] < match.end():
            _, span_end = spans.pop()
            withheld_to = max(withheld_to, span_end)
        line = " ".join(normal_form(match[0]).split())
        if _looks_harmless(line, previous, is_listed):
            yield Line(line, match.start(), match.end(), previous, is_withheld=withheld_to > match.start())
        previous = line


def _looks_harmless(line: str, previous: str, is_listed: Callable[[str], bool]) -> bool:
    if not LEAST_LINE_CHARACTERS <= len(line) <= MOST_LINE_CHARACTERS or not line.isprintable():
        return False
    if _LONG_NUMBER.search(_PHONE_OR_ZIP_CODE.sub("", line)) or _NUMBERED_WORD.fullmatch(line):
        return False
    if not any(map(str.isalpha, line)):
        return bool(_SEPARATOR_LINE.fullmatch(line) or (previous and _PHONE_OR_ZIP_CODE.fullmatch(line)))
    tokens = [token.strip(_SURROUNDING_PUNCTUATION) for token in line.split()]
    codes = [token for token in tokens if not (_PLAIN_TOKEN.fullmatch(token) or _ADDRESS.fullmatch(token))]
    is_all_codes = len(codes) == len(tokens) == MOST_SHORT_CODES
    if len(codes) > MOST_SHORT_CODES or is_all_codes or not all(map(_SHORT_CODE.fullmatch, codes)):
        return False
    return _is_harmless_word(line, previous, is_listed) if _ONE_TOKEN.fullmatch(line) else True


def _is_harmless_word(line: str, previous: str, is_listed: Callable[[str], bool]) -> bool:
    """A word by itself may be a password. It is not if it is an address, like "Thanks,", or the name under that."""
    with_mark = _WORD_WITH_MARK.fullmatch(line)
    if (with_mark and is_listed(fold(with_mark[1]))) or _sign_off().fullmatch(line):
        return True
    if _ADDRESS.fullmatch(line):
        return bool(previous) or "@" in line or line.startswith(("http", "www."))
    is_place = previous and line.istitle() and line.isalpha() and is_listed(fold(line))
    return bool(is_place or (_NAME.fullmatch(line) and _sign_off().fullmatch(previous)))


@cache
def _sign_off() -> regex.Pattern[str]:
    return regex.compile(rf"(?i)--|(?:\p{{L}}++[ ]){{0,3}}{any_of('sign_offs')}[,.!]*")
