"""Finds what may be another person's words. Quoted mail is a literal already, and is not looked for here."""

import regex

# Four words or more in quotation marks.
_CLOSED = regex.compile(
    r"""(?<![\w"]) ["“„«] (?:[^\s"“”«»]++\s++){3,300}+ [^\s"“”«»]++ ["”“»]
    | (?<!\S) ['‘] (?=\p{L}) (?:\S++(?<!['’]|['’][,.])[ ]++){3,100}+ \S+? ['’] (?!\p{L})""",
    regex.VERBOSE,
)
# One that is not closed, or not yet, runs to the end of its paragraph. The apostrophe of "'em" opens none.
_OPEN = regex.compile(
    r"""(?<!\S) ["“] (?=\p{L}) [^"“”\n]++ (?: \n (?!\r?\n) [^"“”\n]++ ){0,20} $
    | (?<!\S) ['‘] (?=\p{L}) (?!(?:em|till?|cause|cos|tis|n|s)\b) (?:[^'‘’\n]++|(?<=\p{L})['’](?=\p{L}))++ $""",
    regex.VERBOSE | regex.MULTILINE,
)
# Lines of a pasted chat or forum, and what follows "Ann wrote:".
_TRANSCRIPT = regex.compile(
    r"""^[ \t]*+ \[? (?:[\d/.,-]++[ ])? \d\d?:\d\d [^\n:]{0,50}+ (?::\d\d[^\n:]{0,50}+)? :[ ] .*+  # [10:32] Ann: …
    | ^[ \t]*+ (?:\[?[\d:]++\]?[ ])? <(?!(?:p|li|td|div)>)[@+]?[\w-]++>[ ] .*+                    # <ann> …
    | \b(?:wrote|writes|said|says): \s*+ (?:[^\r\n]++\r?\n?)++                                    # and its paragraph
    | \[quote\b (?s:.*?) (?:\[/quote\]|\Z)""",
    regex.VERBOSE | regex.MULTILINE | regex.IGNORECASE,
)


def find_quotations(text: str) -> list[tuple[int, int]]:
    """The start and end of each."""
    return [match.span() for pattern in (_CLOSED, _OPEN, _TRANSCRIPT) for match in pattern.finditer(text)]
