"""Code that no fence or tag marks: lines that only a program has, indented blocks, and a template's placeholders."""

import regex

from assistant.text.literal import Literal, LiteralKind
from assistant.text.markup.construct import Construct

# The lines that follow for as long as they are indented, with any blank ones among them.
_LATER_INDENTED_LINES = r"(?:(?:\n[ \t]*+(?=\n))*+\n(?:[ ]{4}|\t).*+)*+"

BLOCKS = (
    # An indented session at a prompt, with what it printed.
    Construct(LiteralKind.CODE, "$>", rf"(?:[ ]{{4}}|\t) [ \t]*+ (?:\$|>>>)[ ][a-z] .*+ {_LATER_INDENTED_LINES}"),
    # A prompt, or a program's first lines.
    Construct(
        LiteralKind.CODE,
        "$>#if",
        r"""[ \t]*+
        (?: \$[ ] | >>>[ ]                                           # $ ls
          | \#include | \#!                                          # #!/bin/sh
          | import[ ][\w.]++[ ]*+$ | from[ ][\w.]++[ ]import[ ] )    # import os
        .*+""",
    ),
)

# "Dear {name}", "{{ user.name }}"
INLINES = (Construct(LiteralKind.CODE, "{", r"\{\{? [^{}\n]{0,80}+ \}\}?"),)

_INDENTS = ("    ", "\t")
_TAB_COLUMNS = 4
# The last line that is not blank, and the space after it. (?r) matches from the end backwards.
_LAST_FILLED_LINE = regex.compile(r"(?r)(?P<line>.*+)(?P<gap>\s*+)")
# A line that begins with a tag or a LaTeX command.
_MARKUP_LINE = regex.compile(r"[ \t]*+[<\\][/!a-zA-Z]")
# "<a b=c>", "\emph{a}" and "$a=b$", whose symbols are no sign of code.
_TAG_OR_COMMAND = regex.compile(r"<[^<>]*+>|\\[a-zA-Z]++(?:\{[^{}]*+\})?|\$[^$]*+\$")
_CODE_SIGN = regex.compile(
    r"""
    [={}\\]
    | \s\|\|?\s        # a pipe, or an "or"
    | \w[(\[]          # a call or an index
    | ;\s*+$           # a statement's end
    | ^\s*+[$\#][ ]    # a prompt or a comment
    """,
    regex.VERBOSE,
)
# A list's bullet or number, or a word with one capital.
_PROSE_START = regex.compile(r"""\s*+(?:[-*+•]\s|\d++[.)]\s|["'“‘(]?\p{Lu}(?!\p{Lu}))""")
_SENTENCE = regex.compile(
    r"""\s*+
    (?: \p{Lu}[\p{Ll}'’]*+ (?:,?[ ][\p{L}'’]++){2}        # Three plain words, the first with a capital,
      | (?:[\p{L}'’]++,?[ ]){2,}+ \p{L}++ [.?!](?!\S) )   # or a few with a sentence's punctuation.
    """,
    regex.VERBOSE,
)
_INDENTED_LINES = regex.compile(_LATER_INDENTED_LINES)
_NEXT_INDENTED_LINE = regex.compile(r"\n((?:[ ]{4}|\t).*+)")


def braced_line(line: str, start: int) -> Literal | None:
    """A line that opens a block of code, or closes one that an earlier line opened."""
    last = line.rstrip()[-1:]
    is_code = last == "{" or (last == "}" and "{" not in line)
    return Literal(start, start + len(line), LiteralKind.CODE) if is_code else None


def indented_code_at(text: str, start: int, line: str) -> Literal | None:
    """The indented code whose first line is `line`, which begins at `start`.

    Plain text, HTML and LaTeX indent paragraphs and lists as well, so an indent alone does not make code.
    """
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
    follows_blank_line = previous["gap"].count("\n") > 1
    if not above or not follows_blank_line or _MARKUP_LINE.match(above):
        return False
    return _indent_columns(line) > _indent_columns(above) or above.endswith(":")


def _indent_columns(line: str) -> int:
    indent = line.removesuffix(line.lstrip())
    return len(indent.expandtabs(_TAB_COLUMNS))


def _end_of_statements(text: str, end: int) -> int:
    """Where code ends that has a line up to `end`. The indented lines after it count, up to a sentence or a tag."""
    while line := _NEXT_INDENTED_LINE.match(text, end):
        if _SENTENCE.match(line[1]) or _MARKUP_LINE.match(line[1]):
            break
        end = line.end()
    return end
