"""Puts a long text into KWrite, where keys would set off its indentation, its brackets and its completions."""

import re
from collections.abc import Callable

from assistant.debug import log
from assistant.desktop.core.writers import TextWriter, is_word_sized
from assistant.desktop.linux.atspi.text import AtspiText
from assistant.desktop.linux.atspi.writer import deletion, insertion

# Each call sets the whole text anew, and must end well within the time that an application has to answer.
MOST_REWRITTEN_UNITS = 100_000
# The editor may close these by itself.
_OPENERS = frozenset('([{"')
# A suggested phrase.
_PHRASE = re.compile(r"[A-Za-z0-9 .,;:!?'’-]{0,120}")


class RewritingWriter:
    """A `TextWriter` for a Qt field that lacks EditableText. Qt answers those calls all the same, by a rewrite.

    To the editor every line is then new, so a fix or a phrase is still left to `by_keys`.
    """

    def __init__(self, text: AtspiText, by_keys: TextWriter, still_working: Callable[[], None]) -> None:
        self._text = text
        self._by_keys = by_keys
        self._still_working = still_working
        self._has_rewritten = False

    def swap(self, start: int, old: str, new: str) -> bool:
        text = self._text
        is_short = all(is_word_sized(each) or _PHRASE.fullmatch(each) for each in (old, new))
        can_be_typed = is_short and _OPENERS.isdisjoint(new)
        if can_be_typed or text.length() > MOST_REWRITTEN_UNITS:
            return self._by_keys.swap(start, old, new)
        log.debug("The field's text is set anew")
        calls = [*deletion(start, start + text.units(old)), *insertion(text, start, new)]
        self._still_working()
        self._has_rewritten = True
        text.bus.call_together(text.target, calls)
        return True

    def place_caret(self, offset: int) -> None:
        if self._has_rewritten:  # That has left the caret at the text's end.
            self._text.select(offset, offset)
        else:
            self._by_keys.place_caret(offset)

    def give_up(self, caret: int) -> None:
        self._by_keys.give_up(caret)
