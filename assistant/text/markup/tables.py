"""Tables: Markdown's, and values divided by tabs, commas or semicolons.

A short cell is a name or a value, with no sentence around it to show what was meant. Only a cell that reads as a
sentence is prose.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import regex

from assistant.text.markup.construct import compile_for_scanning

# A cell of CSV in quotation marks, where two of them stand for one.
_QUOTED_CELL = r'"(?:[^"]|""){0,2000}+"'
_TAB_ROW = r"""
    (?! [ \t]*+ (?:[-*+•◦·o]|\(?\w{1,3}[.)]|\d[\d.]*\.\d++) \t [^\t\n]*+$ )  # a word processor's list
    [ \t]*+ [^\t\n]++ \t++ [^\t\n] .*+                                     # a cell, tabs, and another cell
    """
# A line that stands alone may have one tab by a slip.
_WIDE_TAB_ROW = rf"(?=[ \t]*+(?:[^\t\n]++\t++){{2}}[^\t\n]) {_TAB_ROW}"
# The row under a Markdown table's heading: "| --- | :-: |".
_RULER = r"[ \t]*+ \|? (?:[ ]*+:?-++:?[ ]*+\|)++ (?:[ ]*+:?-++:?)? [ ]*+$"
# The last line of a text may be a row whose first cell is still being typed.
_OPEN_ROW = r"(?:\n.++\Z)?"


@dataclass(frozen=True)
class _Format:
    """One way to write a table."""

    delimiter: str
    table_pattern: str
    cell_pattern: str
    opener: str = ""

    @cached_property
    def compiled(self) -> regex.Pattern[str]:
        return compile_for_scanning(self.table_pattern)


@dataclass(frozen=True)
class Table:
    """A table that has been found: where it ends, and the start and end of each cell that is prose."""

    end: int
    prose_cells: list[tuple[int, int]]
    opener: str


def _separated_values(delimiter: str) -> _Format:
    """The format of CSV with this delimiter.

    Prose has a space after its commas, and "1,000" is one number. So it takes a few rows with neither to be sure: two
    of at least three cells, or three of two.
    """
    # The scanner leaves a space in the place of a line's carriage return.
    cell = rf"(?:{_QUOTED_CELL}[ ]?|[^{delimiter}\n]*+)"
    next_cell = rf"(?:{delimiter}(?![ ]\S){cell})"
    # A line is prose if its first delimiter ends it ("Dear Ann,"), is a number's, or is a slip for an apostrophe.
    not_prose = rf"(?![^{delimiter}\n]*+(?:{delimiter}[ ]*+$|(?<=\d)(?:,\d\d\d)++[ .]|;(?:[tsmd]|ll|re|ve)\b))"
    row = rf"{not_prose}{cell}{next_cell}++$"
    wide_row = rf"{not_prose}{cell}{next_cell}{{2,}}+$"
    table = rf"(?: {wide_row}\n{wide_row} | {row}\n{row}\n{row} ) (?:\n{cell}{next_cell}++$)*+ {_OPEN_ROW}"
    return _Format(delimiter, table, rf"{_QUOTED_CELL}|[^{delimiter}\n]++")


_FORMATS = (
    # Markdown: a line that begins with a bar, or a heading with its ruler. Then every line that has a bar.
    _Format(
        delimiter="|",
        table_pattern=rf"(?: [ \t]*+\|.*+ | .++\n{_RULER} ) (?:\n[^|\n]*+\|.*+)*+",
        cell_pattern=r"(?:[^|\\\n]++|\\.?)++",
        opener="|",
    ),
    _Format(
        delimiter="\t",
        table_pattern=rf"{_TAB_ROW} (?:\n{_TAB_ROW})++ {_OPEN_ROW} | {_WIDE_TAB_ROW}",
        cell_pattern=r"[^\t\n]++",
    ),
    _separated_values(","),
    _separated_values(";"),
)
# A line with none of these is no row, which spares most lines the patterns above.
_ROW_SIGN = regex.compile(r"[|\t]|[,;](?![ ]\S)")
_SMALL_WORD = regex.compile(r"(?<!\S)\p{Ll}")
_SENTENCE_END = regex.compile(r'\p{L}[.!?]"?\s*+$')
# A cell is prose with this many words in small letters after its first word, or with one fewer and a full stop.
_LEAST_SMALL_WORDS = 3


def table_at(text: str, start: int, line: str) -> Table | None:
    """The table whose first row is `line`, which begins at `start`."""
    if not _ROW_SIGN.search(line):
        return None
    for table_format in _FORMATS:
        if table_format.delimiter in line and (table := table_format.compiled.match(text, start)):
            prose_cells = list(_prose_cells(table_format, text, start, table.end()))
            return Table(table.end(), prose_cells, table_format.opener)
    return None


def _prose_cells(table_format: _Format, text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for cell in regex.compile(table_format.cell_pattern).finditer(text, start, end):
        if _reads_as_sentence(cell[0]):
            yield cell.span()


def _reads_as_sentence(cell: str) -> bool:
    _first_word, _, later_words = cell.strip().partition(" ")
    least = _LEAST_SMALL_WORDS - 1 if _SENTENCE_END.search(later_words) else _LEAST_SMALL_WORDS
    return len(_SMALL_WORD.findall(later_words)) >= least
