"""Technical tokens: the literals that are one run of non-space, such as links, numbers, units and identifiers."""

from collections.abc import Iterator
from functools import lru_cache

import regex

from assistant.text.literal import Literal, LiteralKind
from assistant.text.mistyped import looks_mistyped
from assistant.text.normal_form import normal_form

# An assignment or a comparison, and the space after it: "= ", "+= ", "<= ".
_EQUALS = r"[-+*/:=!<>]?=[ ]"
# Most of a text is plain words, and passing over them here is far quicker than a look at each.
_NEXT_TOKEN = regex.compile(
    rf"""
    (?: [\s—…]++ | \p{{L}}[\p{{Ll}}'’]*+[,.]?\s(?!{_EQUALS}) ){{0,500}}+   # Space and plain words.
    (?P<token> [^\s—…]*+ )                # Prose also joins words with a dash or dots, and no space.
    (?P<right_side> [ ]{_EQUALS}\S++ )?   # The " = 1" of "x = 1".
    """,
    regex.VERBOSE,
)
# What prose itself puts around a word.
_SURROUNDING_PUNCTUATION = "\"'“”‘’«»()[]*_,;:!?.…\ufeff"
_CLOSING_PUNCTUATION = ",;!?."
_TECHNICAL = regex.compile(
    r"""
    [\d_/\\@#$%&=+<>|~^`*\[\]{}]   # a digit or a symbol
    | \w[.:]{1,2}\w | \w\(            # a domain, a file, a member or a call
    | \p{Ll}\p{Lu}                    # camelCase
    | ^--?\w                          # an option
    """,
    regex.VERBOSE,
)
# The punctuation of these belongs to the token: .bashrc, :smile:, run(), __init__
_HAS_OWN_PUNCTUATION = regex.compile(r"""^["'(]?[.:]\w|\(\)|^__""")

_METRIC_UNIT = r"[pnµμumcdhkKMGT]?(?:mol|bps|bit|cal|bar|Wh|Ah|VA|Hz|Pa|eV|Sv|Gy|Bq|iB|[gmslLWVAJNBFΩ])"
_OTHER_UNIT = r"mmHg|dB[Am]?|pH|IU|mEq|mcg|°[CF]|[kmr]p[hm]|ppm|psi|fps|dpi|px|pt|in|ft|yd|mi|oz|lbs?|tb?sp|min|hrs?|h"
_UNIT = rf"(?:{_METRIC_UNIT}|{_OTHER_UNIT})[²³]?"
# "5mg", "kWh", "km/h". A decade ("1990s") and a time of day ("5pm") have a unit's letters, and are none.
_MEASUREMENT = regex.compile(rf"(?!\d*0s$|[\d.]*+pm$)[-+~<>]?(?:\d[\d.,]*+)?{_UNIT}(?:/{_UNIT})*")
# The first that is found in a token gives its kind.
_KINDS = (
    (LiteralKind.NUMBER, r"^\P{L}*?\d\P{L}*+\p{L}{0,2}+$"),  # 15, $4.50, 24/7, 3rd
    (LiteralKind.MENTION, r"^[@\#]\w"),  # @ann, #news
    (
        LiteralKind.LINK,
        r"""
        :// | \w@\w                       # https://example.com, ann@example.com
        | ^(?:~|\.\.?)?/\w | /\w++/       # ~/notes, src/app/main
        | ^\w:\\ | \w\\\w{2}              # C:\temp, docs\old
        | \w\w\.\p{Ll}{2,4}+ (?:/|$)      # notes.txt, example.com/a
        """,
    ),
    (
        LiteralKind.CODE,
        r"""
        \(\) | \w\(\w++[,)]               # run(), max(a,b)
        | \w (?: :: | = | -> ) \w         # std::map, a=b, node->next
        | ^--?\p{L} | ^\$\p{L}            # --help, $HOME
        """,
    ),
    (LiteralKind.IDENTIFIER, r"^\.?[\w'’-]++$"),  # max_len, IPv4, .bashrc
)
_KIND_PATTERNS = tuple((kind, regex.compile(pattern, regex.VERBOSE)) for kind, pattern in _KINDS)
# A token's kind is plain from this many of its first characters.
_CHARACTERS_CLASSIFIED = 100
_CACHED_LINE_CHARACTERS = 2000


def technical_tokens(text: str, start: int, end: int) -> Iterator[Literal]:
    """The technical tokens between `start` and `end`, which must be a span with no markup."""
    offset = start
    for line in text[start:end].split("\n"):
        in_line = _cached_tokens_in(line) if len(line) < _CACHED_LINE_CHARACTERS else _tokens_in(line)
        for literal in in_line:
            yield Literal(offset + literal.start, offset + literal.end, literal.kind)
        offset += len(line) + len("\n")


@lru_cache(maxsize=256)
def _cached_tokens_in(line: str) -> tuple[Literal, ...]:
    """Remembers the tokens of recent lines, since at each key all the lines but one are as they were."""
    return tuple(_tokens_in(line))


def _tokens_in(line: str) -> Iterator[Literal]:
    for match in _NEXT_TOKEN.finditer(line):
        token = match["token"]
        start = match.start("token")
        if match["right_side"]:
            yield Literal(start, match.end(), LiteralKind.EQUATION)
        elif token and (kind := _kind_of(normal_form(token))):
            yield Literal(start, start + len(token.rstrip(_CLOSING_PUNCTUATION)), kind)


def _kind_of(token: str) -> LiteralKind | None:
    """What kind of literal the token is, or None if it is prose."""
    bare = token.strip(_SURROUNDING_PUNCTUATION)
    if _HAS_OWN_PUNCTUATION.search(token):
        bare = token.rstrip(_CLOSING_PUNCTUATION)
    elif not _TECHNICAL.search(bare):
        return None
    elif _MEASUREMENT.fullmatch(bare[:_CHARACTERS_CLASSIFIED]):
        return LiteralKind.UNIT
    elif _is_mistyped_word(bare):
        return None
    head = bare[:_CHARACTERS_CLASSIFIED]
    for kind, pattern in _KIND_PATTERNS:
        if pattern.search(head):
            return kind
    return LiteralKind.SYMBOL


def _is_mistyped_word(token: str) -> bool:
    """Whether the token is a word with one wrong key, or has one such part among its hyphens: "well-kn0wn"."""
    odd_parts = [part for part in token.split("-") if not part.isalpha() or _TECHNICAL.search(part)]
    return len(odd_parts) == 1 and looks_mistyped(odd_parts[0])
