"""Quotations: what may be another person's words. Quoted mail is a literal already, and is not looked for here.

Each pattern is compiled on first use, since most commands learn nothing.
"""

from functools import cache

import regex

from assistant.personal.secret_words import any_of


def find_quotations(text: str) -> list[tuple[int, int]]:
    """The start and end of each quotation. They are in no order, and may overlap."""
    patterns = (_closed_quotation(), _open_quotation(), _transcript())
    return [match.span() for pattern in patterns for match in pattern.finditer(text)]


@cache
def _closed_quotation() -> regex.Pattern[str]:
    """Four words or more in quotation marks."""
    return regex.compile(
        r"""
        # In double marks. One that touches a word or a number opens nothing, as in a 12" pipe.
        (?<![\w"]) ["“„«] (?:[^\s"“”«»]++\s++){3,300}+ [^\s"“”«»]++ ["”“»]
        # In single marks, with apostrophes among the words: 'I don't like it'
        | (?<!\S) ['‘] (?=\p{L}) (?:\S++(?<!['’]|['’][,.])[ ]++){3,100}+ \S+? ['’] (?!\p{L})
        """,
        regex.VERBOSE,
    )


@cache
def _open_quotation() -> regex.Pattern[str]:
    """A quotation that is not closed, or not yet."""
    return regex.compile(
        rf"""
        # From a double mark to the end of its paragraph.
        (?<!\S) ["“] (?=\p{{L}}) [^"“”\n]++ (?: \n (?!\r?\n) [^"“”\n]++ ){{0,20}} $
        # From a single mark to the end of its line. The apostrophe of 'em opens none.
        | (?<!\S) ['‘] (?=\p{{L}}) (?!{any_of("elisions")}\b) (?:[^'‘’\n]++|(?<=\p{{L}})['’](?=\p{{L}}))++ $
        """,
        regex.VERBOSE | regex.MULTILINE,
    )


@cache
def _transcript() -> regex.Pattern[str]:
    """A line of a pasted chat, or a quoted post."""
    return regex.compile(
        rf"""
        # [10:32] Ann: …
        ^[ \t]*+ \[? (?:[\d/.,-]++[ ])? \d\d?:\d\d [^\n:]{{0,50}}+ (?::\d\d[^\n:]{{0,50}}+)? :[ ] .*+
        # <ann> …, but not an HTML tag.
        | ^[ \t]*+ (?:\[?[\d:]++\]?[ ])? <(?!(?:p|li|td|div)>)[@+]?[\w-]++>[ ] .*+
        # Ann wrote: …, with the paragraph that follows. A text with no blank lines is not all one paragraph.
        | \b{any_of("attributions")}: \s*+ (?:[^\r\n]++\r?\n?){{1,20}}+
        # [quote=Ann]…[/quote]
        | \[quote\b (?s:.*?) (?:\[/quote\]|\Z)
        """,
        regex.VERBOSE | regex.MULTILINE | regex.IGNORECASE,
    )
