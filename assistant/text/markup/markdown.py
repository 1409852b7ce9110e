"""Markdown: fences, front matter, code spans, and the parts of a link that the reader does not see."""

import regex

from assistant.text.literal import Literal, LiteralKind
from assistant.text.markup.construct import SOFT_BREAK, Construct, compile_for_scanning, quoted_string
from assistant.text.words import fold

_LABEL = r"[^\[\]\n]{1,80}+"
# [label]: address "title". A footnote's "[^label]:" is followed by prose.
_DEFINITION = rf"""[ \t]*+ \[(?!\^)(?P<label>{_LABEL})\]: [ \t]*+ \S++ (?:[ ]++["'(].*+)? [ \t]*+$"""
_DEFINITIONS = compile_for_scanning(f"^{_DEFINITION}")
# "[label]", with no address or second label after it.
_BRACKETED = regex.compile(rf"\[(?P<label>{_LABEL})\](?![(\[])")
_TILDES = regex.compile(r"(?P<tildes>~{4,}+)[ ]*+$", regex.MULTILINE)
_SHORTEST_TITLE_CHARACTERS = 4

BLOCKS = (
    # A fence, up to one like it or else to the end of the text.
    Construct(
        LiteralKind.CODE,
        "`~-*+123456789",
        r"""[ \t]*+ (?:[-*+][ ]|\d++[.)][ ])?             # It may be an item of a list.
        (?P<fence> `{3,}+(?![^`\n]*+`) | ~{3,}+ ) .*+     # ```python
        (?: \n(?![ \t]*+(?P=fence)) .*+ )*+               # The code.
        (?:\n.*+)?                                        # The closing fence.
        """,
        opener=r"\g<fence>\n",
    ),
    # Front matter in YAML: "---" at the very start, any comments, a "key:", and all up to "---" or "...".
    Construct(
        LiteralKind.MARKUP,
        "-",
        r"(?<=\A\n?) ---[ ]*+\n (?:\#[ ].*+\n)*+ [\w-]++: .*+ (?: \n(?!---|\.\.\.) .*+ )*+ (?:\n.*+)?",
        opener="---\nkey:",
    ),
    # Front matter in TOML: "+++" at the very start, a table, a comment or a "key =", and all up to the next "+++".
    Construct(
        LiteralKind.MARKUP,
        "+",
        r"(?<=\A\n?) \+\+\+[ ]*+ (?=\n\s*+(?:[\[\#]|[\w.-]++[ ]*+=|\w*+\Z)) (?: \n(?!\+\+\+) .*+ )*+ (?:\n.*+)?",
        opener="+++\nkey=",
    ),
    Construct(LiteralKind.LINK, "[", _DEFINITION),
)

INLINES = (
    # A code span. If it is still open, a backtick with a space after it is only a backtick.
    Construct(
        LiteralKind.CODE,
        "`",
        rf"""(?<!`) (?P<ticks>`++)
        (?: .{{1,500}}? (?<!`)(?P=ticks)(?!`)   # Closed in its line. Or else closed in the next, or still open:
          | (?!\s) [^`\n]*+ (?: {SOFT_BREAK} [^`\n]*+ (?<=\S)(?P=ticks)(?![`\w]) | $ ) )""",
        opener=r"\g<ticks>…",
    ),
    # A link's address, with its title: the ](address "title") of [text](address "title").
    Construct(
        LiteralKind.LINK,
        "]",
        rf"""\]\( (?: <[^<>\n]*+> | (?:[^\s()]++|\([^\s()]*+\))*+ )
        (?: [ ]++ {quoted_string()} )? \)?""",
    ),
    Construct(LiteralKind.LINK, "]", rf"\]\[ (?:{_LABEL})? (?:\]|\Z)"),  # [text][label]
    Construct(LiteralKind.LINK, "[", rf"\[\[ {_LABEL} (?:\]\]?|\Z)"),  # [[A wiki's page]]
    Construct(LiteralKind.LINK, "[", rf"\[ {_LABEL} \]\[\]"),  # [label][]
    # One word in brackets may be a label whose definition is out of sight.
    Construct(LiteralKind.MARKUP, "[", r"(?<![\w\]]) \[ [\p{L}\p{M}-]++ \] (?![\w(\[])"),
)


def defined_labels(text: str) -> frozenset[str]:
    """The folded labels that lines such as "[label]: address" define."""
    definitions = _DEFINITIONS.finditer(text) if "]:" in text else ()
    return frozenset(fold(definition["label"]) for definition in definitions)


def reference_at(text: str, start: int, end: int, labels: frozenset[str]) -> Literal | None:
    """A link that is only its label in brackets. Changing its words would break it."""
    if not labels:
        return None
    match = _BRACKETED.match(text, start, end)
    if match and fold(match["label"]) in labels:
        return Literal(start, match.end(), LiteralKind.LINK)
    return None


def underline_at(text: str, start: int) -> Literal | None:
    """A row of tildes under a title, which opens no fence."""
    if start == 0 or text[start] != "~":
        return None
    underline = _TILDES.match(text, start)
    if not underline:
        return None
    title_start = text.rfind("\n", 0, start - 1) + 1
    title = text[title_start:start].strip()
    if _SHORTEST_TITLE_CHARACTERS <= len(title) <= len(underline["tildes"]):
        return Literal(start, underline.end(), LiteralKind.MARKUP)
    return None
