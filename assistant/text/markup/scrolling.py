"""The markup that is open where a window begins, in a document of which little more than the window may be read.

There are three ways to know it, best first:

1. The document's start is near, so all the text before the window can be scanned.
2. The window has only scrolled, so what was open before can be followed through the text that scrolled out.
3. A closer, such as "</pre>", is in sight, and nothing in sight has opened it. This is only a guess.
"""

from bisect import bisect_left
from collections.abc import Callable

import regex

from assistant.text.markup.window import literal_across, reopened, window_opener

# "</pre>", "\end{align*}"
_END_TAG = regex.compile(r"</(?P<element>[a-zA-Z]++)\s*+>|\\end\{(?P<environment>[a-zA-Z]++\*?)\}")
_FENCE = regex.compile(
    r"""
    ^[ \t]*+ (?P<fence> `{3,}+ | ~{3,}+ ) (?P<language> [^`\n]*+ ) $   # ```python
    (?P<blank_line> \n[ \t]*+\n )?
    """,
    regex.MULTILINE | regex.VERBOSE,
)
# This much of a window must be as it was last read, or the text has been replaced meanwhile.
_COMPARED_CHARACTERS = 100


class OpenMarkup:
    """What is known of the markup before one field's window, from which each read of the field gets its opener.

    Positions are in the units that the field counts. `units` gives a text's length in them.
    """

    def __init__(self, units: Callable[[str], int]) -> None:
        self._units = units
        # The window as it was last read.
        self._start: int | None = None
        self._window = ""
        self._opener = ""
        # The lead is the text just before the window. It is known if it reads as it does in the whole document.
        self._lead = ""
        self._is_lead_known = False
        # While that is not known, the opener of the block that the lead seems to be in.
        self._guess = ""

    def opener(self, start: int, window: str, after: str, read_lead: Callable[[], str]) -> str:
        """The opener for the window that begins at `start` and is followed by `after`.

        `read_lead` gives as much as may be read of the text that ends at `start`.
        """
        has_moved = start != self._start
        if has_moved:
            self._move(start, window, after, read_lead)
        guess = "" if self._is_lead_known else _opener_of_first_closer(self._lead + window + after)
        if has_moved or guess != self._guess:
            self._opener = window_opener(guess + self._lead, window)
        self._start = start
        self._window = window
        self._guess = guess
        return self._opener

    def _move(self, start: int, window: str, after: str, read_lead: Callable[[], str]) -> None:
        """Brings the lead up to date for a window that begins somewhere new."""
        was_in_block = bool(self._opener.strip(" …"))
        if scrolled_out := self._scrolled_out(start, window):
            self._lead = reopened(scrolled_out, self._opener)
            self._is_lead_known = self._is_lead_known or was_in_block or bool(self._guess)
            return
        self._lead = read_lead()
        self._is_lead_known = self._units(self._lead) == start
        if was_in_block and not self._is_lead_known and self._went_back_in_block(start, window + after):
            self._lead = self._opener + self._lead
            self._is_lead_known = True

    def _scrolled_out(self, start: int, window: str) -> str:
        """The part of the last window that is before this one, if the two overlap."""
        if self._start is None or start <= self._start:
            return ""
        cut = self._index(self._window, start - self._start)
        overlap = self._window[cut : cut + _COMPARED_CHARACTERS]
        return self._window[:cut] if overlap and window.startswith(overlap) else ""

    def _went_back_in_block(self, start: int, text: str) -> bool:
        """Whether the last window begins in `text`, and nothing in sight opens the block that it began in."""
        if self._start is None or start >= self._start:
            return False
        cut = self._index(text, self._start - start)
        overlap = text[cut : cut + _COMPARED_CHARACTERS]
        if not overlap or not self._window.startswith(overlap):
            return False
        return literal_across(self._lead + text, len(self._lead) + cut) is None

    def _index(self, text: str, position: int) -> int:
        """The index into `text` of a position that is given in the field's units."""
        return bisect_left(range(len(text)), position, key=lambda index: self._units(text[:index]))


def _opener_of_first_closer(text: str) -> str:
    """The opener of the block that `text` begins in, if a closer shows one."""
    if fence := _closing_fence(text):
        return fence + "\n"
    for closer in _END_TAG.finditer(text):
        opener = _start_tag_for(closer)
        # Most of them, such as "</p>", close prose.
        encloses_literal = literal_across(f"{opener}x{closer[0]}", len(opener) + 1)
        if encloses_literal:
            is_opened_in_sight = literal_across(text, closer.start())
            return "" if is_opened_in_sight else opener
    return ""


def _start_tag_for(end_tag: regex.Match[str]) -> str:
    if end_tag["element"]:
        return f"<{end_tag['element']}>"
    return rf"\begin{{{end_tag['environment']}}}"


def _closing_fence(text: str) -> str:
    """The first fence, if it closes a block. It does if a blank line follows it, or the next one names a language."""
    fences = _FENCE.finditer(text)
    first = next(fences, None)
    if not first or first["language"].strip():
        return ""
    second = next(fences, None)
    second_opens_block = second and second["language"].strip()
    return first["fence"] if first["blank_line"] or second_opens_block else ""
