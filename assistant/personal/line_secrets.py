"""The lines that may be learned whole. Unlike a sentence, a line keeps its numbers, and may be a single word.

So it has tests of its own besides those of `secrets`. They let a signature through: a name, a title, an address, a
telephone number. They hold back what could be a password, a card's number, a code or a part of a recovery phrase.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import regex

from assistant.personal.lines import LONGEST_LINE, SHORTEST_LINE
from assistant.personal.random_words import find_random_words_in_lines
from assistant.personal.secret_words import any_of
from assistant.personal.secrets import CARD_NUMBER, Withheld
from assistant.text.literal import LiteralKind
from assistant.text.markup.scanner import find_markup
from assistant.text.normal_form import normal_form
from assistant.text.words import fold

_LINE = regex.compile(r"(?P<text>\S[^\n\r\u2028\u2029]*+)")
_NOT_OWN_PROSE = (LiteralKind.QUOTED, LiteralKind.MAIL_HEADER, LiteralKind.CODE, LiteralKind.MARKUP, LiteralKind.MATHS)
# With its country's code, it may have as many digits as a card's number has at least.
_INTERNATIONAL_PHONE = regex.compile(r"\+\d(?:[ .()-]{0,2}\d){6,14}+(?![ .-]?\d)")
_PHONE = regex.compile(r"(?!\d{3}-\d\d-\d{4}$)(?=.*[ +.-])[+(]?\d(?:[ .()/-]{0,3}\d){6,14}")
_SURROUNDING_PUNCTUATION = "\"'“”‘’()[]<>,;:!?.…*_"
_ADDRESS = regex.compile(
    r"""
    [\w.+-]++ @ [\w-]++ (?:\.[\w-]++)++                              # ann@example.com
    | (?:https?://)? [a-z0-9-]++ (?:\.[a-z]++)++ (?:/[a-z-]*+){0,3}     # example.com/in/ann-lee, but no link with a key
    """,
    regex.VERBOSE,
)
# A token that is no password: letters, a number, or a short mixture of both such as "SW1A" or "2nd".
_PLAIN_TOKEN = regex.compile(
    r"""
    (?: [@\#]? \p{L}[\p{L}\p{M}]*+ (?<! \p{Ll}\p{Lu}.*\p{Ll}\p{Lu}.*) (?:['’./&-] [\p{L}\p{M}]++)*+ )
    | \P{L}*+ | [\w\#/-]{1,5}
    """,
    regex.VERBOSE,
)
_LONG_NUMBER = regex.compile(r"(?<!\+)\b\d{7,}")
_NAME = regex.compile(r"(?:--?[ ]?)?\p{L}[\p{L}\p{M}'’.-]*+")
_EXCLAMATION = regex.compile(r"\p{L}++(?=[,.!]++$)")
_RULE = regex.compile(r"[-_=*~—]++")


class Line(NamedTuple):
    """A line as it is learned: in normal form, and without the space around it."""

    text: str
    start: int
    end: int
    # The nearest line above that is not blank.
    previous: str


def find_lines_to_learn(text: str, withheld: Withheld, is_listed: Callable[[str], bool]) -> Iterator[Line]:
    """The lines that hold no secret and nobody else's words. `is_listed` says whether the lexicon has a folded word."""
    markup = [(literal.start, literal.end) for literal in find_markup(text) if literal.kind in _NOT_OWN_PROSE]
    spans = sorted(
        [*withheld.with_cue_or_quotation, *markup, *find_random_words_in_lines(text, is_listed)], reverse=True
    )
    withheld_to = 0
    previous = ""
    for match in _LINE.finditer(text):
        while spans and spans[-1][0] < match.end():
            withheld_to = max(withheld_to, spans.pop()[1])
        line = " ".join(normal_form(match[0]).split())
        if withheld_to <= match.start() and _is_harmless(line, previous, is_listed):
            yield Line(line, match.start(), match.end(), previous)
        previous = line


def _is_harmless(line: str, previous: str, is_listed: Callable[[str], bool]) -> bool:
    if not SHORTEST_LINE <= len(line) <= LONGEST_LINE or not line.isprintable():
        return False
    if CARD_NUMBER.search(_INTERNATIONAL_PHONE.sub("", line)):
        return False
    if not any(map(str.isalpha, line)):
        return bool(_RULE.fullmatch(line) or (previous and _PHONE.fullmatch(line)))
    tokens = [token.strip(_SURROUNDING_PUNCTUATION) for token in line.split()]
    if not all(_PLAIN_TOKEN.fullmatch(token) or _ADDRESS.fullmatch(token) for token in tokens):
        return False
    if len([token for token in tokens if len(token) > 1 and token != "--"]) > 1 or line[1:3] == ". ":
        return not _is_item_of_one_word(line)
    return _is_harmless_word(line, previous, is_listed)


def _is_item_of_one_word(line: str) -> bool:
    """Whether it is like "1. walnut", as a recovery phrase's lines are."""
    return bool(regex.fullmatch(r"\d\d?[.):]? \p{L}+", line))


def _is_harmless_word(line: str, previous: str, is_listed: Callable[[str], bool]) -> bool:
    """A word by itself may be a password. It is not if it is an address, like "Thanks,", or the name under that."""
    exclamation = _EXCLAMATION.match(line)
    if (exclamation and is_listed(fold(exclamation[0]))) or _sign_off().fullmatch(line):
        return True
    is_address = "." in line and _ADDRESS.fullmatch(line) and ("@" in line or line.startswith(("http", "www.")))
    if is_address or (previous and _ADDRESS.fullmatch(line)):
        return True
    is_place = previous and line.istitle() and line.isalpha() and is_listed(fold(line))
    return bool(is_place or (_NAME.fullmatch(line) and _sign_off().fullmatch(previous)))


@cache
def _sign_off() -> regex.Pattern[str]:
    return regex.compile(rf"(?i)--|(?:\p{{L}}++[ ]){{0,3}}{any_of('sign_offs')}[,.!]*")
