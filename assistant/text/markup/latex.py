"""LaTeX: commands with their arguments, maths, and the environments that hold no prose."""

from assistant.text.literal import LiteralKind
from assistant.text.markup.construct import SOFT_BREAK, Construct, paragraph_without

_VERBATIM = "[vV]erbatim|lstlisting|minted|alltt|filecontents|tikzpicture|algorithmic"
_DISPLAYED_MATHS = "equation|(?:fl)?align(?:at|ed)?|gather|multline|eqnarray|(?:display)?math|array|[pbvB]?matrix|cases"
# The commands whose argument is the writer's prose. Any other's may be a key, a file or a setting.
_TEXT_COMMANDS = (
    "part|chapter|(?:sub)*section|(?:sub)?paragraph|(?:frame|sub)?title|caption|footnote|thanks|marginpar|"
    "emph|underline|text(?:bf|it|sl|sc|sf|rm|up)|mbox"
)
# A command's optional arguments: "[width=3cm]".
_OPTIONS = r"(?:\[[^\[\]\n]*+\])*+"
# Groups are followed this deep. Deeper ones are rare, and only end the literal early.
_GROUP_DEPTH = 4
_UP_TO_DOLLAR = paragraph_without("$")
# "$5 and", "$2.50/kg or"
_PRICE = r"[\d.,][^\s$]*+\s++\p{L}{2}"
_THREE_WORDS = r"\p{L}{2}[ ]\p{L}{2,}+[ ]\p{L}{2}"


def _group(depth: int) -> str:
    """A group in braces. One that is left open ends with its paragraph."""
    inner = f"|{_group(depth - 1)}" if depth > 1 else ""
    return rf"\{{(?:\\.?|[^{{}}\\\n]++|{SOFT_BREAK}{inner})*+\}}?"


def _maths_closed_by(bracket: str) -> str:
    """The rest of a formula that a backslash and the bracket close."""
    return rf"(?:[^\\\n]++|\\(?!\{bracket}).?|{SOFT_BREAK})*+ (?:\\\{bracket})?"


def _environment(kind: LiteralKind, names: str) -> Construct:
    """An environment with all that is in it, up to its end or else to the end of the text."""
    return Construct(
        kind,
        "\\",
        rf"\\begin\{{(?P<environment>(?:{names})\*?)\}} (?s:.*?) (?:\\end\{{(?P=environment)\}}|\Z)",
        opener=r"\\begin{\g<environment>}",
    )


# A comment. "% of people" is a heading.
BLOCKS = (Construct(LiteralKind.MARKUP, "%", r"[ \t]*+ %(?![ ]of[ ]) .*+", opener="% "),)

INLINES = (
    _environment(LiteralKind.CODE, _VERBATIM),
    _environment(LiteralKind.MATHS, _DISPLAYED_MATHS),
    _environment(LiteralKind.TABLE_CELL, "tabular[xy]?|longtable"),
    _environment(LiteralKind.QUOTED, "quote|quotation"),
    _environment(LiteralKind.MARKUP, "comment|thebibliography"),
    # \verb|code|
    Construct(LiteralKind.CODE, "\\", r"\\(?:verb\*?|lstinline) (?P<delimiter>[^\w\s{\[]) .*? (?:(?P=delimiter)|$)"),
    # \[ maths \] and \( maths \)
    Construct(LiteralKind.MATHS, "\\", rf"(?<!\\) \\\[ {_maths_closed_by(']')}", opener=r"\\["),
    Construct(LiteralKind.MATHS, "\\", rf"(?<![\w\\]) \\\( {_maths_closed_by(')')}", opener=r"\\("),
    # In a sentence, "$$" with a space after it may stand for money.
    Construct(
        LiteralKind.MATHS,
        "$",
        rf"""(?<![\w$\\]) \$\$ (?!\$)
        (?: (?<=^[ \t]{{0,20}}..)(?![ ]\p{{L}}{{2}})   # It begins a line, and no word follows,
          | (?=[\p{{L}}\\])                            # or a letter or a command touches it,
          | (?=[^$\n]*?[\\^_=]) )                      # or the line has a sign of maths.
        {_UP_TO_DOLLAR} \$?\$?""",
        opener="$$^",
    ),
    # Dollars enclose maths if they hug it, as Pandoc has it, or if it has maths' signs or no words.
    Construct(
        LiteralKind.MATHS,
        "$",
        rf"""(?<![\w$\\]) \$ (?!{_PRICE}) (?={_UP_TO_DOLLAR}\$)
        (?: (?![\s,.;:?!)]) (?=[^$]++(?<![\s(]))         # $x + y$
          | (?=[^$]*?[\\^_=]) (?![^$]*?{_THREE_WORDS})   # $ rate_i $
          | (?![^$]*?\p{{L}}{{2}}) )                     # $ x y $
        [^$]++ \$ (?!\d|\p{{L}}{{3}})""",
    ),
    # Maths that is still being typed begins with a command or a variable, and is no sentence.
    Construct(
        LiteralKind.MATHS,
        "$",
        rf"(?<![\w$\\]) \$ (?=[ ]?(?:\\|\p{{L}}\b)|[^$\n]*?[\\^]) (?![^$\n]*?{_THREE_WORDS}) [^$\n]*+ \Z",
    ),
    # An accent: Schr\"odinger, gar\c{c}on.
    Construct(LiteralKind.BROKEN_WORD, "\\", r"""\\(?: ["'`^~=.] (?:\p{L}|\{\\?\p{L}\}) | [a-zH]\{\\?\p{L}?\} )"""),
    Construct(LiteralKind.BROKEN_WORD, "}", r"(?<=\p{L}) \} (?=\p{L})"),  # \textbf{T}hanks
    # Commands that open prose. Their closing brace is the last construct's.
    Construct(LiteralKind.MARKUP, "\\", rf"\\(?:{_TEXT_COMMANDS}) \*? {_OPTIONS} \{{"),
    Construct(LiteralKind.MARKUP, "\\", r"\\(?:href|textcolor) \{[^{}\n]*+\} \{"),
    Construct(LiteralKind.MARKUP, "{", r"\{\\(?:em|bf|it|sl|bfseries|itshape)\b"),
    # Any other command, with its arguments. With none, a backslash inside a word is a path's.
    Construct(
        LiteralKind.MARKUP,
        "\\",
        rf"""(?: (?<!\S)\\[a-zA-Z]++(?![\\.\w]) | \\[a-zA-Z]++(?=\*?{_OPTIONS}\{{) )
        \*? {_OPTIONS} (?:{_group(_GROUP_DEPTH)}{_OPTIONS})*+""",
    ),
    # A closing brace, or the two backslashes that break a line.
    Construct(LiteralKind.MARKUP, "}\\", r"\} | \\\\(?!\S)"),
)
