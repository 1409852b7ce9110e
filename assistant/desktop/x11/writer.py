"""Edits by keys, where a field has no other way."""

from collections.abc import Callable, Sequence

import regex

from assistant.desktop.core.editing import PATIENCE, comes_true
from assistant.desktop.core.text import EMBEDDED, graphemes, reads
from assistant.desktop.linux.atspi.text import SharedText
from assistant.desktop.x11.restyling import swap_formatted
from assistant.desktop.x11.strokes import Stroke, Strokes
from assistant.desktop.x11.windows import Window

# Arrow keys do not step over these one character at a time.
_UNWALKABLE = regex.compile(rf"[{EMBEDDED}\p{{Bidi_Class=R}}\p{{Bidi_Class=AL}}]")
# An emoji of a family takes 11 units of UTF-16.
_LONGEST_LETTER_UNITS = 16


class KeystrokeWriter:
    """Walks to the word with the arrow keys, and types there once the field shows that it has followed.

    Nothing after the word is typed again, so links and formatting there stay, and Enter is never sent.
    No key selects, because that would fill the primary selection.
    """

    def __init__(self, text: SharedText, strokes: Strokes, window: Window, progress: Callable[[], None]) -> None:
        self._text, self._strokes, self._window, self._progress = text, strokes, window, progress
        self._has_selected = False

    def swap(self, start: int, old: str, new: str) -> bool:
        text = self._text
        letters = _steps(old)
        if letters is None or self._strokes.typing(new) is None:
            return False
        is_formatted = bool(old) and text.begins_formatting(start, start + text.units(old))
        if text.quirks.retypes_formatted and (is_formatted or letters != len(old)):
            return self._select_and_type(start, old, new)
        if is_formatted and new:
            return swap_formatted(text, start, old, new, self._erase_and_type, self._type_and_delete, self._take_back)
        return self._erase_and_type(start, old, new)

    def _erase_and_type(self, start: int, old: str, new: str) -> bool:
        letters = len(graphemes(old))
        if letters == len(old):
            key, caret = "BackSpace", start + self._text.units(old)
        else:  # Backspace may take a separate accent and leave its letter. Delete takes both.
            key, caret = "Delete", start
        keys = [*self._strokes.named(key, letters), *self._typing(new)]
        return self._write(start, old, new, keys, lambda: self._stand_at(caret))

    def _type_and_delete(self, start: int, old: str, new: str) -> bool:
        """In this order Chromium undoes it as one step."""
        keys = [*self._typing(new), *self._strokes.named("Delete", len(graphemes(old)))]
        return self._write(start, old, new, keys, lambda: self._stand_at(start))

    def _take_back(self, caret: int, unseen: str) -> None:
        """A page that follows an arrow key has refused these letters. One that has stalled will yet type them."""
        if not self._stand_at(caret):
            self._send(self._strokes.named("BackSpace", len(graphemes(unseen))), lambda: False, PATIENCE / 4)

    def _select_and_type(self, start: int, old: str, new: str) -> bool:
        keys = self._typing(new) or self._strokes.named("BackSpace")
        return self._write(start, old, new, keys, lambda: self._select(start, old))

    def _typing(self, new: str) -> list[Stroke]:
        """`swap` has seen that the layout can type it."""
        return self._strokes.typing(new) or []

    def _write(self, start: int, old: str, new: str, keys: list[Stroke], get_ready: Callable[[], bool]) -> bool:
        """The keys leave together, so that a page that stalls gets all of them."""
        text = self._text
        added = text.units(new)
        length = text.length() - text.units(old) + added
        if not get_ready():
            return False

        def has_landed() -> bool:
            return text.length() == length and text.caret() == start + added and reads(text, start, new)

        if not self._send(keys, has_landed) and text.selection():
            self._send(self._strokes.named("Right"), lambda: not text.selection())
        return True

    def _stand_at(self, offset: int) -> bool:
        """A caret that is there already steps aside and back, which shows that no key of the user's is still unseen."""
        text = self._text
        length = text.length()
        if offset and text.caret() == offset:
            last_letter = "".join(graphemes(text.between(max(0, offset - _LONGEST_LETTER_UNITS), offset))[-1:])
            if _steps(last_letter) and not self._go(offset - text.units(last_letter), length):
                return False
        return self._go(offset, length)

    def _go(self, offset: int, length: int) -> bool:
        text = self._text
        if (walk := self._walk(offset)) is None:
            return False
        if not (arrived := self._send(walk, lambda: (text.caret(), text.length()) == (offset, length))):
            # Blind: the field may only be slow, and these keys change no text.
            back = "Left" if walk[:1] == self._strokes.named("Right") else "Right"
            self._send(self._strokes.named(back, len(walk)), lambda: False, PATIENCE / 4)
        return arrived

    def _select(self, start: int, old: str) -> bool:
        """Through the accessibility bus. Unlike Shift with an arrow, that leaves the primary selection as it is."""
        text = self._text
        end = start + text.units(old)
        caret = text.caret()
        length = text.length()
        # Afterwards the caret must be able to walk back.
        if self._walk(end) is None or not self._stand_at(caret):
            return False

        def is_selected() -> bool:
            return text.selection() == (start, end) and text.length() == length and reads(text, start, old)

        self._has_selected = True
        self._progress()
        text.select(start, end)
        self._progress()
        if comes_true(is_selected):
            return True
        self.give_up(caret)
        return False

    def place_caret(self, offset: int) -> None:
        if walk := self._walk(offset):
            self._send(walk, lambda: self._text.caret() == offset)

    def give_up(self, caret: int) -> None:
        """A walk has already taken its own keys back."""
        if self._has_selected:
            self._progress()
            self._text.select(caret, caret)

    def _walk(self, offset: int) -> list[Stroke] | None:
        caret = self._text.caret()
        steps = _steps(self._text.between(*sorted((caret, offset)))) if caret >= 0 else None
        return None if steps is None else self._strokes.named("Left" if offset < caret else "Right", steps)

    def _send(self, strokes: Sequence[Stroke], is_done: Callable[[], bool], seconds: float = PATIENCE) -> bool:
        self._strokes.send(self._window.focus, strokes)
        self._progress()
        return comes_true(is_done, seconds)


def _steps(text: str) -> int | None:
    return None if _UNWALKABLE.search(text) else len(graphemes(text))
