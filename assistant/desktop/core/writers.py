"""The writers, which change a field's text one stretch at a time: their interface, and the commonest one."""

from collections.abc import Callable
from typing import Protocol

from assistant.debug import log
from assistant.desktop.core.read_back import shows
from assistant.desktop.core.text import EMBEDDED, Text, reads
from assistant.desktop.core.waiting import wait_until
from assistant.protocol.edit_failure import EditFailure
from assistant.text.edit import Edit

# A code point takes up to this many units, in UTF-16.
_MOST_UNITS_PER_CHARACTER = 2
# A fix has a few words at most. Its letters beyond ASCII must find room on X11's spare keycodes.
_MOST_WORDS_OF_FIX = 4
MOST_CHARACTERS_OF_FIX = 40
_MOST_FOREIGN_LETTERS_OF_FIX = 12


def is_word_sized(text: str) -> bool:
    """Returns whether the text is like a fix's, which may be typed even where a call could write it."""
    foreign_letters = {letter for letter in text if not letter.isascii()}
    is_short = len(text) <= MOST_CHARACTERS_OF_FIX and len(text.split()) <= _MOST_WORDS_OF_FIX
    return is_short and text.isprintable() and len(foreign_letters) <= _MOST_FOREIGN_LETTERS_OF_FIX


class TextWriter(Protocol):
    """One way to change a field's text. A writer serves for one edit. Offsets are in the application's units."""

    def swap(self, start: int, old: str, new: str) -> bool:
        """Tries to put `new` in the place of `old`. Returns False if nothing was tried.

        It returns once the field shows what came of it, which may be anything. The caller reads that back.
        """

    def place_caret(self, offset: int) -> None: ...

    def give_up(self, caret: int) -> None:
        """Ends an edit in a field that does not answer. The user's next key must not type over a selected word."""


class SelectingWriter:
    """The writer that selects the old text, and writes over it once the field shows the selection.

    `still_working` is first called just before the field is touched. Until then, the edit can give way to a key.
    `can_write` says what `write` takes. By default that is only what is safe to type.
    """

    def __init__(
        self,
        text: Text,
        write: Callable[[str], None],
        still_working: Callable[[], None],
        can_write: Callable[[str], bool] = str.isprintable,
    ) -> None:
        self._can_write = can_write
        self._text = text
        self._write = write
        self._still_working = still_working
        # Whether the field may yet follow a call that it has not followed so far.
        self._is_lagging = False
        self._has_selected = False

    def swap(self, start: int, old: str, new: str) -> bool:
        text = self._text
        edit = Edit(start, old, new) if new else self._deletion_as_replacement(start, old)
        can_write = self._can_write(new) if new else edit.new.isprintable()
        if not edit.new or not can_write or EMBEDDED in edit.old:
            log.debug("Nothing was written: %s", EditFailure.CANNOT_BE_TYPED)
            return False
        end = edit.start + text.units(edit.old)
        length_before = text.length()
        if not (self._select(edit.start, end) and text.length() == length_before and reads(text, edit.start, edit.old)):
            log.debug("Nothing was written: %s", EditFailure.SELECTION_NOT_SHOWN)
            return False
        self._still_working()
        self._write(edit.new)
        wait_until(lambda: self._has_landed(edit, length_before))
        return True

    def place_caret(self, offset: int) -> None:
        self._select(offset, offset)

    def give_up(self, caret: int) -> None:
        if self._has_selected:
            self._text.select(caret, caret)

    def _deletion_as_replacement(self, start: int, old: str) -> Edit:
        """A deletion cannot be typed, so the letter before it is typed again, or at the text's start the one after."""
        text = self._text
        if start:
            letter = text.between(max(0, start - _MOST_UNITS_PER_CHARACTER), start)[-1:]
            return Edit(start - text.units(letter), letter + old, letter)
        end = text.units(old)
        letter = text.between(end, end + _MOST_UNITS_PER_CHARACTER)[:1]
        return Edit(start, old + letter, letter)

    def _has_landed(self, edit: Edit, length_before: int) -> bool:
        self._still_working()
        text = self._text
        removed = text.units(edit.old)
        added = text.units(edit.new)
        # Where changes are tracked, the old text stays before the new.
        struck_out = text.length() - (length_before - removed + added)
        if struck_out not in (0, removed) or text.selection():
            return False
        new_start = edit.start + struck_out
        return text.caret() == new_start + added and shows(text, new_start, edit.new)

    def _select(self, start: int, end: int) -> bool:
        """Selects the text, unless it is selected already. Returns whether the field shows that."""

        def has_followed() -> bool:
            self._still_working()
            return self._is_selected(start, end)

        if self._is_lagging or not self._is_selected(start, end):
            self._still_working()
            if start != end:
                self._has_selected = True
            self._text.select(start, end)
            self._is_lagging = not wait_until(has_followed)
        return not self._is_lagging

    def _is_selected(self, start: int, end: int) -> bool:
        # After an emoji, Chromium gives a selection's length rightly and its place wrongly.
        shown_start, shown_end = self._text.selection() or (0, 0)
        return shown_end - shown_start == end - start and self._text.caret() == end
