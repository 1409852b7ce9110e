"""The removal of what a mail quotes. It is stricter than `text.markup.mail`: in doubt, a line is left out."""

from itertools import pairwise

import regex

from assistant.text.literal import LiteralKind
from assistant.text.markup.mail import HEADER_NAME
from assistant.text.markup.scanner import find_markup

# No header or attribution is longer.
_MOST_HEADING_CHARACTERS = 200
# A quoted line this long may have been wrapped, with no mark before its rest.
_WRAPPED_LINE_CHARACTERS = 60

_TIME_OR_ADDRESS = r"(?:\d[:.]\d\d\b|\w@\w)"
# The first line of an earlier mail that stands under the reply with no marks, and the start of the next line.
_START_OF_EARLIER_MAIL = regex.compile(
    rf"""
    _{{20,}}+ \n                                                  # Outlook's rule, also above an invitation
    | -{{2,}}+ [ ]?\p{{L}}.{{5,60}}? -{{2,}}+ \n \*?\w++[ ]?:      # "-----Ursprüngliche Nachricht-----"
    | \*?(?:Von|De|Da|Van|Od|Fra|Från)[ ]?: .*+ \n \*?\w++[ ]?:   # Headers in another language
    | \*?(?:From|To|Sent): .*+ \n \*?(?:{HEADER_NAME}|cc):
    | (?=.*\d:\d\d) .*+ \n To:                                    # "Ann Lee on 01/04/2027 10:00 AM"
    | (?=.*\d{{4}}) (?=.*{_TIME_OR_ADDRESS}) .* \S[ ]?:\n         # "Am 4.1.2027 um 09:30 schrieb Ann:"
    """,
    regex.VERBOSE,
)
# `find_markup` takes headers at a text's very start for the writer's own.
_LEAD = "\n\n"


def without_quotes(body: str) -> str:
    """The body without quoted lines, and without an earlier mail that stands below it."""
    lines = _without_marked_quotes([line.strip() for line in body.split("\n")])
    text = _LEAD + "\n".join(lines[: _start_of_earlier_mail(lines)])
    quotes = (literal.start for literal in find_markup(text) if literal.kind is LiteralKind.QUOTED)
    return text[: next(quotes, len(text))].strip()


def _without_marked_quotes(lines: list[str]) -> list[str]:
    """A blank line takes the place of each run of lines with ">", and of the attribution above it."""
    kept: list[str] = []
    for previous, line, following in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        if _is_marked(line):
            if not _is_marked(previous):
                _drop_attribution(kept)
                kept.append("")
        elif not _is_rest_of_quoted_line(previous, line, following):
            kept.append(line)
    return kept


def _is_marked(line: str) -> bool:
    return line.startswith(">")


def _is_rest_of_quoted_line(previous: str, line: str, following: str) -> bool:
    may_be_rest = line[:1].islower() or len(previous) >= _WRAPPED_LINE_CHARACTERS
    return _is_marked(previous) and _is_marked(following) and may_be_rest


def _drop_attribution(lines: list[str]) -> None:
    """Drops a last line that ends in a colon, in whatever language. If its date is on the line above, that goes too."""
    while lines and not lines[-1]:
        lines.pop()
    if lines and lines[-1].endswith(":"):
        last = lines.pop()
        is_wrapped = lines and not regex.search(r"\d{4}|\d:\d\d", last) and regex.search(r"\d:\d\d", lines[-1])
        if is_wrapped:
            lines.pop()


def _start_of_earlier_mail(lines: list[str]) -> int:
    filled = [(index, line) for index, line in enumerate(lines) if line]
    for (index, line), (_, following) in pairwise(filled):
        pair = f"{line}\n{following[:_MOST_HEADING_CHARACTERS]}"
        if len(line) <= _MOST_HEADING_CHARACTERS and _START_OF_EARLIER_MAIL.match(pair):
            return index
    return len(lines)
