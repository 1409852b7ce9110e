"""The markup scanner: one pass over a text, from left to right, that looks for the constructs of every format.

At a line's start it tries the blocks, which take whole lines, and then the tables. In any other line it tries the
inline constructs, but only at the few characters that can open one. The first to match wins, and the scan goes on
from its end. Take this text:

    Type `echo $x` for $5.
    > Why not?
    Use <b>this

1. No block begins with the first line, so the scan jumps to the first character that may open something: the backtick.
2. A code span matches there. The scan goes on after it, so the "$" inside it opens no maths.
3. At the second "$" the constructs of maths are tried. All fail, because "$5." is not closed and is no variable.
4. The second line begins with ">", and the block for a quote takes it whole.
5. In the third line a tag matches at "<". So the markup is "`echo $x`", "> Why not?" and "<b>".
"""

from collections.abc import Iterator

import regex

from assistant.text.literal import Literal, LiteralKind
from assistant.text.markup import code, html, latex, mail, markdown
from assistant.text.markup.construct import ConstructSet
from assistant.text.markup.tables import Table, table_at

_BLOCKS = ConstructSet(*markdown.BLOCKS, *code.BLOCKS, *mail.BLOCKS, *latex.BLOCKS)
_INLINES = ConstructSet(*markdown.INLINES, *html.INLINES, *latex.INLINES, *code.INLINES, *mail.INLINES)
_INLINE_INITIAL = regex.compile(f"[{regex.escape(_INLINES.initials)}]")
# The letters that touch one of these are part of it: "$n$th", "{name}s".
_KINDS_THAT_JOIN_LETTERS = (LiteralKind.BROKEN_WORD, LiteralKind.CODE, LiteralKind.MATHS)
_LETTERS_AFTER = regex.compile(r"[\p{L}\p{M}]*+")
_LETTERS_BEFORE = regex.compile(r"(?r)[\p{L}\p{M}]*+")
_BYTE_ORDER_MARK = "\ufeff"


def find_markup(text: str) -> Iterator[Literal]:
    """The markup in `text`, in order and with no overlap."""
    return _Scanner(text).scan()


def begins_with_block(text: str) -> bool:
    """Whether the first line of `text` is a block's, such as a quote's or a table's."""
    text = _with_plain_line_breaks(text)
    line = text.partition("\n")[0]
    return bool(_block_at(text, 0, line) or table_at(text, 0, line))


class _Scanner:
    """One pass over one text."""

    def __init__(self, text: str) -> None:
        self._text = _with_plain_line_breaks(text)
        self._labels = markdown.defined_labels(self._text)
        self._position = 0

    def scan(self) -> Iterator[Literal]:
        text = self._text
        while self._position < len(text):
            start = self._position
            line = text[start : self._line_end(start, len(text))]
            if not line or line.isspace():
                self._position += len(line)
            elif block := _block_at(text, start, line):
                self._position = block.end
                yield block
            elif table := table_at(text, start, line):
                yield from self._scan_table(table)
            else:
                yield from self._scan_rest_of_line(len(text))
            self._position += len("\n")

    def _scan_table(self, table: Table) -> Iterator[Literal]:
        """Yields all that lies between the cells of prose as a literal, and the inline markup within those cells."""
        empty_last_cell = (table.end, table.end)
        for start, end in [*table.prose_cells, empty_last_cell]:
            if self._position < start:
                yield Literal(self._position, start, LiteralKind.TABLE_CELL, table.opener)
            self._position = start
            yield from self._scan_rest_of_line(end)
            self._position = end

    def _scan_rest_of_line(self, end: int) -> Iterator[Literal]:
        """Yields the inline markup up to the next line break that is outside every construct, or else up to `end`."""
        text = self._text
        done = self._position
        line_end = self._line_end(done, end)
        while initial := _INLINE_INITIAL.search(text, self._position, line_end):
            self._position = initial.end()
            if literal := self._inline_at(initial.start(), end):
                literal = _with_touching_letters(literal, text, done, end)
                done = literal.end
                self._position = done
                if done > line_end:  # The construct has run on into a later line.
                    line_end = self._line_end(done, end)
                yield literal
        self._position = line_end

    def _inline_at(self, start: int, end: int) -> Literal | None:
        text = self._text
        reference = markdown.reference_at(text, start, end, self._labels)
        return reference or _INLINES.match(text[start], text, start, end)

    def _line_end(self, start: int, end: int) -> int:
        line_break = self._text.find("\n", start, end)
        return end if line_break < 0 else line_break


def _block_at(text: str, start: int, line: str) -> Literal | None:
    """The block whose first line is `line`, which begins at `start`."""
    return (
        markdown.underline_at(text, start)
        or _BLOCKS.match(line.lstrip(" \t")[:1], text, start, len(text))
        or code.indented_code_at(text, start, line)
        or code.braced_line(line, start)
    )


def _with_touching_letters(literal: Literal, text: str, start: int, end: int) -> Literal:
    """The literal, widened over the letters on either side of it as far as `start` and `end`, if its kind asks."""
    if literal.kind not in _KINDS_THAT_JOIN_LETTERS:
        return literal
    before = _LETTERS_BEFORE.match(text, start, literal.start)
    after = _LETTERS_AFTER.match(text, literal.end, end)
    assert before
    assert after
    return literal._replace(start=before.start(), end=after.end())


def _with_plain_line_breaks(text: str) -> str:
    """The text at the same length, with "\\n" for each line break and for a byte order mark at its start."""
    text = text.replace("\r\n", " \n")
    for line_break in "\r\u2028\u2029":
        text = text.replace(line_break, "\n")
    if text.startswith(_BYTE_ORDER_MARK):
        return "\n" + text[1:]
    return text
