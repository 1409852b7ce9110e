"""Edits through EditableText."""

from collections.abc import Callable

from assistant.desktop.core.editing import TextWriter
from assistant.desktop.linux.atspi.bus import Call
from assistant.desktop.linux.atspi.text import SharedText


class EditableTextWriter:
    def __init__(self, text: SharedText, keys: TextWriter, progress: Callable[[], None]) -> None:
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
        self._progress()
        text.bus.call_together(text.target, calls)
        return True

    def place_caret(self, offset: int) -> None:
        # Calc and Qt's one-line fields leave it elsewhere.
        if self._text.caret() != offset:
            self._text.call("Text.SetCaretOffset", "i", offset)

    def give_up(self, caret: int) -> None:
        self._keys.give_up(caret)

    @staticmethod
    def _deletion(start: int, end: int) -> list[Call]:
        return [("EditableText.DeleteText", "ii", (start, end))] if start < end else []

    def _insertion(self, start: int, new: str) -> list[Call]:
        length = self._text.units(new) if self._text.quirks.inserts_units else len(new.encode())
        return [("EditableText.InsertText", "isi", (start, new, length))] if new else []
