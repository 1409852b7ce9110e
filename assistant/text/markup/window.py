"""Openers, which carry open markup into a window: the part of a field's text that is read at each key.

A window may begin inside a fence, a formula or a quoted message, and nothing in it shows that. So when it moves, the
text before it is scanned once for an opener, such as "```\\n". From then on the opener is written over the window's
first characters. They are far from the caret, and every position stays as it was.

    before the window    "Try this:\\n```\\nmake "
    the window           "clean\\nmake all\\n…"
    its opener           "```\\n"
    the window reopened  "```\\nn\\nmake all\\n…"      so "make all" is still read as code
"""

from assistant.text.literal import Literal
from assistant.text.markup.scanner import begins_with_block, find_markup
from assistant.text.sentences import LINE_BREAKS

# Room for the longest opener and the longest closer. A construct that ends sooner than this is blanked out instead.
_REOPENING_CHARACTERS = 64
# Stands first in a window that begins inside a line, so that no block can begin there.
_MID_LINE = "…"


def window_opener(earlier: str, window: str) -> str:
    """What `reopened` needs for `window` to be read as it is after `earlier`. Mostly that is nothing."""
    cut = len(earlier)
    literal = literal_across(earlier + window, cut) if earlier else None
    if literal and literal.end - cut < min(_REOPENING_CHARACTERS, len(window)):
        return " " * (literal.end - cut - 1) + _MID_LINE
    if literal:
        return literal.opener[:_REOPENING_CHARACTERS]
    # A cut in the middle of "a > b" must not make a quote of the rest.
    is_mid_line = earlier[-1:] not in LINE_BREAKS
    return _MID_LINE if is_mid_line and begins_with_block(window) else ""


def reopened(window: str, opener: str) -> str:
    """The window at the same length, with the opener at its start."""
    return opener[: len(window)] + window[len(opener) :]


def literal_across(text: str, cut: int) -> Literal | None:
    """The markup that is open at `cut`."""
    for literal in find_markup(text):
        if literal.end > cut:
            return literal if literal.start < cut else None
    return None
