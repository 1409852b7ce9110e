"""Makes edits in a field while the user's keys wait. Each step is read back, and one that fails is undone."""

import contextlib
import time
from collections.abc import Callable, Sequence
from typing import Protocol

import regex
from Xlib import X

from assistant.desktop.x11.bus import Call, NoAnswer
from assistant.desktop.x11.strokes import Stroke, Strokes
from assistant.desktop.x11.text import EMBEDDED, Text
from assistant.desktop.x11.windows import Window
from assistant.engine.desktop import Snapshot
from assistant.text.edit import Edit

# Seconds for an application to show the effect of our keys.
PATIENCE = 0.7
# This much of the text after an edit is read back too.
MOST_CHECKED = 2000
# Arrow keys do not step over these one character at a time.
_UNWALKABLE = regex.compile(rf"[{EMBEDDED}\p{{Bidi_Class=R}}\p{{Bidi_Class=AL}}]")


class Pen(Protocol):
    def swap(self, start: int, old: str, new: str) -> bool:
        """Returns once the field shows what came of it, which may be anything. False if nothing was tried."""

    def place_caret(self, offset: int) -> None: ...


def apply(pen: Pen, text: Text, now: Snapshot, edits: Sequence[Edit]) -> bool:
    """Returns whether all the edits landed. If not, the text is as it was."""
    whole, expected = now.before + now.after, now.edited(edits)
    made: list[tuple[int, Edit]] = []
    length = text.length()
    for edit in map(_widest_needed, sorted(edits, reverse=True)):
        start = now.offset + text.units(whole[: edit.start - now.offset])
        if not _replace(pen, text, start, edit.old, edit.new):
            for start, done in reversed(made):
                _replace(pen, text, start, done.new, done.old)
            # If a late key of the user's has come in, the caret belongs after that.
            if text.length() == length:
                pen.place_caret(now.offset + text.units(now.before))
            return False
        made.append((start, edit))
    pen.place_caret(now.offset + text.units(expected.before))
    return text.reads(now.offset, expected.before)


def _widest_needed(edit: Edit) -> Edit:
    """Words are replaced whole, so that the application's own undo never stops at half of one."""
    small = edit.smallest()
    return small if small.end == edit.end and not (small.old and small.new) else edit


def _replace(pen: Pen, text: Text, start: int, old: str, new: str) -> bool:
    end, length = start + text.units(old), text.length()
    unread = max(0, length - end - MOST_CHECKED)
    tail = text.between(end, length - unread)
    if not pen.swap(start, old, new):
        return False
    there = text.between(start, text.length() - unread)
    if there not in (old + tail, new + tail) and len(there) <= len(old + new + tail):
        # The field refused some of the letters, or was full and dropped its last ones.
        back = Edit(0, there, old + tail).smallest()
        pen.swap(start + text.units(there[: back.start]), back.old, back.new)
    return there == new + tail


class DirectPen:
    """Edits through EditableText."""

    def __init__(self, text: Text, keys: "KeyPen", progress: Callable[[], None]) -> None:
        self._text, self._keys, self._progress = text, keys, progress

    def swap(self, start: int, old: str, new: str) -> bool:
        text = self._text
        end, added = start + text.units(old), text.units(new)
        calls = [*self._deletion(start, end), *self._insertion(start, new)]
        if old and new and text.begins_formatting(start, end):
            if text.quirks.retypes_formatted:
                return self._keys.swap(start, old, new)
            if len(old) > 1:  # Text takes on the formatting that is on both sides of it.
                calls = self._insertion(start + 1, new)
                calls += self._deletion(start + 1 + added, end + added) + self._deletion(start, start + 1)
        text.bus.call_together(text.target, calls)
        self._progress()
        return True

    def place_caret(self, offset: int) -> None:
        # Calc and Qt's one-line fields leave it elsewhere.
        if self._text.caret() != offset:
            self._text.call("Text.SetCaretOffset", "i", offset)

    @staticmethod
    def _deletion(start: int, end: int) -> list[Call]:
        return [("EditableText.DeleteText", "ii", (start, end))] if start < end else []

    def _insertion(self, start: int, new: str) -> list[Call]:
        length = self._text.units(new) if self._text.quirks.inserts_units else len(new.encode())
        return [("EditableText.InsertText", "isi", (start, new, length))] if new else []


class KeyPen:
    """Walks to the word with the arrow keys, and types there once the field shows that it has followed.

    Nothing after the word is typed again, so links and formatting there stay, and Enter is never sent.
    """

    def __init__(self, text: Text, strokes: Strokes, window: Window, progress: Callable[[], None]) -> None:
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
            return grown and text.caret() == start + added and text.reads(start, new)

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
            return in_place and text.length() == length and text.reads(start, old)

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

    def _walk(self, offset: int) -> list[Stroke] | None:
        caret = self._text.caret()
        steps = _steps(self._text.between(*sorted((caret, offset)))) if caret >= 0 else None
        return None if steps is None else self._strokes.named("Left" if offset < caret else "Right", steps)

    def _send(self, strokes: Sequence[Stroke], is_done: Callable[[], bool], seconds: float = PATIENCE) -> bool:
        self._strokes.send(self._window.focus, strokes)
        self._progress()
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            with contextlib.suppress(NoAnswer):
                if is_done():
                    return True
            time.sleep(0.002)
        return False


def _steps(text: str) -> int | None:
    return None if _UNWALKABLE.search(text) else len(regex.findall(r"\X", text))
