"""Edits by keys, where a field has no other way."""

from collections.abc import Callable, Sequence

import regex
from Xlib import X

from assistant.desktop.atspi.text import SharedText
from assistant.desktop.editing import PATIENCE, comes_true
from assistant.desktop.text import EMBEDDED, reads
from assistant.desktop.x11.strokes import Stroke, Strokes
from assistant.desktop.x11.windows import Window

# Arrow keys do not step over these one character at a time.
_UNWALKABLE = regex.compile(rf"[{EMBEDDED}\p{{Bidi_Class=R}}\p{{Bidi_Class=AL}}]")


class KeyPen:
    """Walks to the word with the arrow keys, and types there once the field shows that it has followed.

    Nothing after the word is typed again, so links and formatting there stay, and Enter is never sent.
    """

    def __init__(self, text: SharedText, strokes: Strokes, window: Window, progress: Callable[[], None]) -> None:
        self._text, self._strokes, self._window, self._progress = text, strokes, window, progress

    def swap(self, start: int, old: str, new: str) -> bool:
        text, strokes = self._text, self._strokes
        end, length, typing, letters = start + text.units(old), text.length(), strokes.typing(new), _steps(old)
        if typing is None or letters is None:
            return False
        # Only typing over a selection keeps a word's formatting. But it also fills X's primary selection.
        selects = bool(old) and (letters != len(old) or text.begins_formatting(start, end))
        if not (self._select(start, old, letters) if selects else self._stand_at(end)):
            return False
        erasing = strokes.named("BackSpace", int(not new) if selects else letters)
        added = text.units(new)

        def has_landed() -> bool:
            grown = text.length() == length - (end - start) + added
            return grown and text.caret() == start + added and reads(text, start, new)

        if not self._send([*erasing, *typing], has_landed) and text.selection():
            self._send(strokes.named("Right"), lambda: not text.selection())
        return True

    def _stand_at(self, offset: int) -> bool:
        """A caret that is there already steps aside and back, which shows that no key of the user's is still unseen."""
        text, length = self._text, self._text.length()
        if offset and text.caret() == offset and text.between(offset - 1, offset).isascii():
            return self._go(offset - 1, length) and self._go(offset, length)
        return self._go(offset, length)

    def _go(self, offset: int, length: int) -> bool:
        text = self._text
        if (walk := self._walk(offset)) is None:
            return False
        if not (arrived := self._send(walk, lambda: (text.caret(), text.length()) == (offset, length))):
            self._go_back(walk, [])
        return arrived

    def _select(self, start: int, old: str, letters: int) -> bool:
        text, strokes = self._text, self._strokes
        end, length = start + text.units(old), text.length()
        # Qt gives typed text the looks of the character before the caret, so there the selection must end at it.
        anchor, onward, backward = (start, "Right", "Left") if text.quirks.retypes_formatted else (end, "Left", "Right")
        if (walk := self._walk(anchor)) is None:
            return False

        def is_ready() -> bool:
            # After an emoji, Chromium gives a selection's length rightly and its place wrongly.
            first, last = text.selection() or (0, 0)
            in_place = last - first == end - start and text.caret() in (start, end)
            return in_place and text.length() == length and reads(text, start, old)

        if not (ready := self._send([*walk, *strokes.named(onward, letters, X.ShiftMask)], is_ready)):
            self._go_back(walk, strokes.named(backward, letters, X.ShiftMask))
        return ready

    def _go_back(self, walk: list[Stroke], unselecting: list[Stroke]) -> None:
        """Blind: the field may only be slow, and these keys change no text."""
        back = self._strokes.named("Left" if walk[:1] == self._strokes.named("Right") else "Right", len(walk))
        self._send([*unselecting, *back], lambda: False, PATIENCE / 4)

    def place_caret(self, offset: int) -> None:
        if walk := self._walk(offset):
            self._send(walk, lambda: self._text.caret() == offset)

    def give_up(self, caret: int) -> None:
        """Each step has already taken its own keys back."""

    def _walk(self, offset: int) -> list[Stroke] | None:
        caret = self._text.caret()
        steps = _steps(self._text.between(*sorted((caret, offset)))) if caret >= 0 else None
        return None if steps is None else self._strokes.named("Left" if offset < caret else "Right", steps)

    def _send(self, strokes: Sequence[Stroke], is_done: Callable[[], bool], seconds: float = PATIENCE) -> bool:
        self._strokes.send(self._window.focus, strokes)
        self._progress()
        return comes_true(is_done, seconds)


def _steps(text: str) -> int | None:
    return None if _UNWALKABLE.search(text) else len(regex.findall(r"\X", text))
