"""Literals that are one run of non-space: links, paths, numbers, units and identifiers."""

from collections.abc import Iterator
from functools import lru_cache

import regex

from assistant.text.literal import Literal, LiteralKind
from assistant.text.mistyped import looks_mistyped
from assistant.text.normal_form import normal_form

_EQUALS = r"[-+*/:=!<>]?=[ ]"
# Most of a text is plain words, and passing over them here is far quicker than a look at each.
_NEXT_TOKEN = regex.compile(
    rf"""
    (?: [\s—…]++ | \p{{L}}[\p{{Ll}}'’]*+[,.]?\s(?!{_EQUALS}) ){{0,500}}+
    (?P<token> [^\s—…]*+ )  # Prose also joins words with a dash or dots, and no space.
    (?P<right_side> [ ]{_EQUALS}\S++ )?
    """,
    regex.VERBOSE,
)
_WRAPPING = "\"'“”‘’«»()[]*_,;:!?.…\ufeff"
_CLOSING_PUNCTUATION = ",;!?."
_TECHNICAL = regex.compile(
    r"""
    [\d_/\\@#$%&=+<>|~^`*\[\]{}]
    | \w[.:]{1,2}\w | \w\(        # a domain, a file, a member or a call
    | \p{Ll}\p{Lu}                # camelCase
    | ^--?\w                      # an option
    """,
    regex.VERBOSE,
)
_MARKED = regex.compile(r"""^["'(]?[.:]\w|\(\)|^__""")  # .bashrc, :smile:, run(), __init__

_METRIC_UNIT = r"[pnµμumcdhkKMGT]?(?:mol|bps|bit|cal|bar|Wh|Ah|VA|Hz|Pa|eV|Sv|Gy|Bq|iB|[gmslLWVAJNBFΩ])"
_OTHER_UNIT = r"mmHg|dB[Am]?|pH|IU|mEq|mcg|°[CF]|[kmr]p[hm]|ppm|psi|fps|dpi|px|pt|in|ft|yd|mi|oz|lbs?|tb?sp|min|hrs?|h"
_UNIT = rf"(?:{_METRIC_UNIT}|{_OTHER_UNIT})[²³]?"
# A decade and a time of day have a unit's letters, and are none.
_MEASUREMENT = regex.compile(rf"(?!\d*0s$|[\d.]*+pm$)[-+~<>]?(?:\d[\d.,]*+)?{_UNIT}(?:/{_UNIT})*")
# The first that is found in a token gives its kind.
_KINDS = (
    (LiteralKind.NUMBER, r"^\P{L}*?\d\P{L}*+\p{L}{0,2}+$"),  # 15, $4.50, 24/7, 3rd
    (LiteralKind.MENTION, r"^[@#]\w"),
    (LiteralKind.LINK, r"://|\w@\w|^(?:~|\.\.?)?/\w|^\w:\\|\w\\\w{2}|/\w++/|\w\w\.\p{Ll}{2,4}+(?:/|$)"),
    (LiteralKind.CODE, r"\(\)|\w\(\w++[,)]|\w(?:::|=|->)\w|^--?\p{L}|^\$\p{L}"),
    (LiteralKind.IDENTIFIER, r"^\.?[\w'’-]++$"),
)
_KIND_PATTERNS = tuple((kind, regex.compile(pattern)) for kind, pattern in _KINDS)
# A token's kind is plain from this many of its first characters.
_CHARACTERS_CLASSIFIED = 100
_LONGEST_CACHED_LINE = 2000


def technical_tokens(text: str, start: int, end: int) -> Iterator[Literal]:
    """Those between `start` and `end`, where there is no markup."""
    offset = start
    for line in text[start:end].split("\n"):
        for literal in _recent_line(line) if len(line) < _LONGEST_CACHED_LINE else _tokens_in(line):
            yield Literal(offset + literal.start, offset + literal.end, literal.kind)
        offset += len(line) + 1


@lru_cache(maxsize=256)
def _recent_line(line: str) -> tuple[Literal, ...]:
    """At each key, all the lines but one are as they were."""
    return tuple(_tokens_in(line))


def _tokens_in(line: str) -> Iterator[Literal]:
    for match in _NEXT_TOKEN.finditer(line):
        token = match["token"]
        first = match.start("token")
        if match["right_side"]:
            yield Literal(first, match.end(), LiteralKind.EQUATION)
        elif token and (kind := _kind_of(normal_form(token))):
            yield Literal(first, first + len(token.rstrip(_CLOSING_PUNCTUATION)), kind)


def _kind_of(token: str) -> LiteralKind | None:
    """None for prose."""
    bare = token.strip(_WRAPPING)
    if _MARKED.search(token):
        bare = token.rstrip(_CLOSING_PUNCTUATION)
    elif not _TECHNICAL.search(bare):
        return None
    elif _MEASUREMENT.fullmatch(bare[:_CHARACTERS_CLASSIFIED]):
        return LiteralKind.UNIT
    elif _is_mistyped_word(bare):
        return None
    head = bare[:_CHARACTERS_CLASSIFIED]
    return next((kind for kind, pattern in _KIND_PATTERNS if pattern.search(head)), LiteralKind.SYMBOL)


def _is_mistyped_word(token: str) -> bool:
    """It may be one part of a hyphenated word: "well-kn0wn"."""
    odd_parts = [part for part in token.split("-") if not part.isalpha() or _TECHNICAL.search(part)]
    return len(odd_parts) == 1 and looks_mistyped(odd_parts[0])
