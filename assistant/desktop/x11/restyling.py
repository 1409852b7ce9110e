"""Replaces a formatted word in Chromium without selecting it, since any selection there fills the primary selection.

Typed text takes the formatting of the letter before it. A word that is erased first loses its own in Quill and
Lexical, and at the start of a bold phrase in any page. So a letter of the old word stays until the new one is in.
"""

from collections.abc import Callable

from assistant.desktop.core.text import Text, graphemes, reads

# As `Pen.swap`: from the position, the old text and the new, to whether anything was tried.
Swap = Callable[[int, str, str], bool]


def swap_formatted(
    text: Text,
    start: int,
    old: str,
    new: str,
    erase_and_type: Swap,
    swap_rest: Swap,
    take_back: Callable[[int, str], None],
) -> bool:
    """`swap_rest` replaces all of a word but its first letter. `erase_and_type` serves for every other step.

    `take_back` is given the place and the text of keys that the page has not shown.
    """
    first, *old_rest = graphemes(old)
    new_first, *new_rest = graphemes(new)
    if first == new_first and old_rest and new_rest:
        return swap_rest(start + text.units(first), "".join(old_rest), "".join(new_rest))

    end = start + text.units(old)
    length = text.length()
    if not erase_and_type(end, "", new):
        return False
    added = text.length() - length
    if added == text.units(new) and reads(text, start, old + new) and erase_and_type(start, old, ""):
        return True
    if added > 0:  # The editor took only some of the letters, or the caret cannot get to the old word.
        erase_and_type(end, text.between(end, end + added), "")
    else:
        take_back(end, new)
    return True
