"""Markdown: fences, front matter, code spans, and the parts of a link that the reader does not see."""

import regex

from assistant.text.literal import Literal, LiteralKind
from assistant.text.markup.construct import SOFT_BREAK, Rule, compile_rule, quoted_string
from assistant.text.words import fold

_LABEL = r"[^\[\]\n]{1,80}+"
_DEFINITION = rf"""[ \t]*+ \[(?!\^)(?P<label>{_LABEL})\]: [ \t]*+ \S++ (?:[ ]++["'(].*+)? [ \t]*+$"""
_DEFINITIONS = compile_rule(f"^{_DEFINITION}")
_BRACKETED = regex.compile(rf"\[({_LABEL})\](?![(\[])")
_TILDES = regex.compile(r"(~{4,}+)[ ]*+$", regex.MULTILINE)

BLOCK_RULES = (
    # A fence, up to one like it or else to the end of the text.
    Rule(
        LiteralKind.CODE,
        "`~-*+123456789",
        r"""[ \t]*+ (?:[-*+][ ]|\d++[.)][ ])? (?P<fence> `{3,}+(?![^`\n]*+`) | ~{3,}+ ) .*+
        (?: \n(?![ \t]*+(?P=fence)) .*+ )*+ (?:\n.*+)?""",
        opener=r"\g<fence>\n",
    ),
    # Front matter, in YAML and in TOML.
    Rule(
        LiteralKind.MARKUP,
        "-",
        r"(?<=\A\n?) ---[ ]*+\n (?:\#[ ].*+\n)*+ [\w-]++: .*+ (?: \n(?!---|\.\.\.) .*+ )*+ (?:\n.*+)?",
        opener="---\nkey:",
    ),
    Rule(
        LiteralKind.MARKUP,
        "+",
        r"(?<=\A\n?) \+\+\+[ ]*+ (?=\n\s*+(?:[\[\#]|[\w.-]++[ ]*+=|\w*+\Z)) (?: \n(?!\+\+\+) .*+ )*+ (?:\n.*+)?",
        opener="+++\nkey=",
    ),
    Rule(LiteralKind.LINK, "[", _DEFINITION),
)

INLINE_RULES = (
    # A code span. If it is still open, a backtick with a space after it is only a backtick.
    Rule(
        LiteralKind.CODE,
        "`",
        rf"""(?<!`) (?P<ticks>`++)
        (?: .{{1,500}}? (?<!`)(?P=ticks)(?!`)
          | (?!\s) [^`\n]*+ (?: {SOFT_BREAK} [^`\n]*+ (?<=\S)(?P=ticks)(?![`\w]) | $ ) )""",
        opener=r"\g<ticks>…",
    ),
    # A link's address, with its title.
    Rule(
        LiteralKind.LINK,
        "]",
        rf"""\]\( (?: <[^<>\n]*+> | (?:[^\s()]++|\([^\s()]*+\))*+ )
        (?: [ ]++ {quoted_string()} )? \)?""",
    ),
    Rule(LiteralKind.LINK, "]", rf"\]\[ (?:{_LABEL})? (?:\]|\Z)"),  # [text][label]
    Rule(LiteralKind.LINK, "[", rf"\[\[ {_LABEL} (?:\]\]?|\Z)"),  # [[A wiki's page]]
    Rule(LiteralKind.LINK, "[", rf"\[ {_LABEL} \]\[\]"),  # [label][]
    # One word in brackets may be a label whose definition is out of sight.
    Rule(LiteralKind.MARKUP, "[", r"(?<![\w\]]) \[ [\p{L}\p{M}-]++ \] (?![\w(\[])"),
)


def defined_labels(text: str) -> frozenset[str]:
    """The folded labels that lines such as "[label]: address" define."""
    definitions = _DEFINITIONS.finditer(text) if "]:" in text else ()
    return frozenset(fold(definition["label"]) for definition in definitions)


def reference_at(text: str, start: int, end: int, labels: frozenset[str]) -> Literal | None:
    """A link that is only its label in brackets. Changing its words would break it."""
    match = _BRACKETED.match(text, start, end) if labels else None
    return Literal(start, match.end(), LiteralKind.LINK) if match and fold(match[1]) in labels else None


def underline_at(text: str, start: int) -> Literal | None:
    """A row of tildes under a title, which opens no fence."""
    tildes = _TILDES.match(text, start) if start and text[start] == "~" else None
    if not tildes:
        return None
    title = text[text.rfind("\n", 0, start - 1) + 1 : start].strip()
    return Literal(start, tildes.end(), LiteralKind.MARKUP) if 3 < len(title) <= len(tildes[1]) else None
