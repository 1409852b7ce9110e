"""Code that no fence or tag marks: lines that only a program has, indented blocks, and a template's placeholders."""

import regex

from assistant.text.literal import Literal, LiteralKind
from assistant.text.markup.construct import Rule

_LATER_INDENTED_LINES = r"(?:(?:\n[ \t]*+(?=\n))*+\n(?:[ ]{4}|\t).*+)*+"

BLOCK_RULES = (
    # An indented session at a prompt, with what it printed.
    Rule(LiteralKind.CODE, "$>", rf"(?:[ ]{{4}}|\t) [ \t]*+ (?:\$|>>>)[ ][a-z] .*+ {_LATER_INDENTED_LINES}"),
    # A prompt, or a program's first lines.
    Rule(
        LiteralKind.CODE,
        "$>#if",
        r"""[ \t]*+ (?: \$[ ] | >>>[ ] | \#include | \#! | import[ ][\w.]++[ ]*+$ | from[ ][\w.]++[ ]import[ ] ) .*+""",
    ),
)

# "Dear {name}", "{{ user.name }}"
INLINE_RULES = (Rule(LiteralKind.CODE, "{", r"\{\{? [^{}\n]{0,80}+ \}\}?"),)

_INDENTS = ("    ", "\t")
_LAST_FILLED_LINE = regex.compile(r"(?r)(?P<line>.*+)(?P<gap>\s*+)")
_MARKUP_LINE = regex.compile(r"[ \t]*+[<\\][/!a-zA-Z]")
_TAG_OR_COMMAND = regex.compile(r"<[^<>]*+>|\\[a-zA-Z]++(?:\{[^{}]*+\})?|\$[^$]*+\$")
_CODE_SIGN = regex.compile(r"[={}\\]|\s\|\|?\s|\w[(\[]|;\s*+$|^\s*+[$#] ")
_PROSE_START = regex.compile(r"""\s*+(?:[-*+•]\s|\d++[.)]\s|["'“‘(]?\p{Lu}(?!\p{Lu}))""")
# Three plain words, the first with a capital, or a few with a sentence's punctuation.
_SENTENCE = regex.compile(
    r"""\s*+(?:\p{Lu}[\p{Ll}'’]*+(?:,? [\p{L}'’]++){2}|(?:[\p{L}'’]++,? ){2,}+\p{L}++[.?!](?!\S))"""
)
_INDENTED_LINES = regex.compile(_LATER_INDENTED_LINES)
_NEXT_INDENTED_LINE = regex.compile(r"\n((?:[ ]{4}|\t).*+)")


def braced_line(line: str, start: int) -> Literal | None:
    """A line that opens a block of code, or closes one that an earlier line opened."""
    last = line.rstrip()[-1:]
    is_code = last == "{" or (last == "}" and "{" not in line)
    return Literal(start, start + len(line), LiteralKind.CODE) if is_code else None


def indented_code_at(text: str, start: int, line: str) -> Literal | None:
    """Plain text, HTML and LaTeX indent paragraphs and lists as well, so an indent alone does not make code."""
    if not line.startswith(_INDENTS) or _SENTENCE.match(line):
        return None
    end = start + len(line)
    has_signs = bool(_CODE_SIGN.search(_TAG_OR_COMMAND.sub("", line)))
    if _is_set_off(text, start, line) and (has_signs or not _PROSE_START.match(line)):
        block = _INDENTED_LINES.match(text, end)
        assert block
        return Literal(start, block.end(), LiteralKind.CODE, opener="    {};")
    if has_signs:
        return Literal(start, _end_of_statements(text, end), LiteralKind.CODE)
    return None


def _is_set_off(text: str, start: int, line: str) -> bool:
    """Whether it stands as Markdown's code does: after a blank line, and deeper than the prose that leads to it."""
    previous = _LAST_FILLED_LINE.match(text, 0, start)
    assert previous
    above = previous["line"]
    if not above or previous["gap"].count("\n") < 2 or _MARKUP_LINE.match(above):
        return False
    return _indent(line) > _indent(above) or above.endswith(":")


def _indent(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs(4))


def _end_of_statements(text: str, end: int) -> int:
    """The indented lines that follow one of code are code too, up to a sentence or a tag."""
    while line := _NEXT_INDENTED_LINE.match(text, end):
        if _SENTENCE.match(line[1]) or _MARKUP_LINE.match(line[1]):
            break
        end = line.end()
    return end
