"""One text field: whether we may touch it, what it reads, and how it is edited."""

import contextlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from assistant.desktop.applications import stays_off
from assistant.desktop.x11.bus import Accessible, Bus, Call
from assistant.desktop.x11.caret import Caret
from assistant.engine.desktop import AFTER, Off, Snapshot
from assistant.text.edit import Edit
from assistant.text.literals import open_fence

# AT-SPI's numbers. Role names will not do: Qt calls a password field "text".
_PASSWORD_ROLE, _TERMINAL_ROLE = 40, 60
_EDITABLE, _FOCUSED, _MULTI_LINE, _READ_ONLY = 1 << 7, 1 << 12, 1 << 17, 1 << 43

# The text before the caret is read from a place that seldom moves, so that the model's cache stays good.
LEAST_BEFORE, MOST_BEFORE = 600, 1600
# Whether that place is inside a code fence is known this far into a document.
FENCES_WITHIN = 200_000


class Field:
    def __init__(self, bus: Bus, target: Accessible) -> None:
        self._bus, self.target = bus, target
        self.application = str(bus.get(target.application, "Accessible.Name"))
        self._is_qt = bus.get(target.application, "Application.ToolkitName") == "Qt"
        process = bus.process_of(target)
        program = ""
        with contextlib.suppress(OSError):
            program = Path(f"/proc/{process}/exe").readlink().name
        self.is_ours = process == os.getppid()
        self._excluded = stays_off(self.application, program)
        self._has_edits = any(name.endswith(".EditableText") for name in self._call("Accessible.GetInterfaces"))
        self._start, self._fence = 0, ""
        self._caret = Caret(bus, target, self._units, self._is_qt)

    def read(self, number: int) -> Snapshot | Off:
        """The role is asked first each time, because a field can turn into a password field."""
        role = self._call("Accessible.GetRole")
        if role == _PASSWORD_ROLE:
            return Off.PASSWORD
        if role == _TERMINAL_ROLE:
            return Off.TERMINAL
        if self._excluded:
            return Off.APPLICATION
        states = _states(self._bus, self.target)
        if not states & _FOCUSED or not states & _EDITABLE or states & _READ_ONLY:
            return Off.NO_FIELD
        if not self._has_edits:
            return Off.NOT_EDITABLE

        caret, length = self._caret_and_length()
        if not 0 <= caret <= length:
            return Off.UNREADABLE
        if not min(caret, LEAST_BEFORE // 2) <= caret - self._start <= MOST_BEFORE:
            self._start = max(0, caret - LEAST_BEFORE)
            reaches_top = 0 < self._start <= FENCES_WITHIN
            self._fence = open_fence(self._call("Text.GetText", "ii", 0, self._start)) if reaches_top else ""
        before = self._call("Text.GetText", "ii", self._start, caret) if caret > self._start else ""
        after = self._call("Text.GetText", "ii", caret, min(length, caret + AFTER)) if length > caret else ""
        return Snapshot(
            number=number,
            field="".join(self.target),
            application=self.application,
            multi_line=bool(states & _MULTI_LINE),
            offset=self._start,
            before=before,
            after=after,
            rectangle=self._caret.rectangle(self._start, before),
            has_selection=self._has_selection(),
            fence=self._fence,
        )

    def is_as_read(self, snapshot: Snapshot) -> bool:
        """Whether no key came between the several calls that made the snapshot."""
        caret, length = self._caret_and_length()
        rest = length - caret
        at_caret = caret == snapshot.offset + self._units(snapshot.before)
        return at_caret and min(rest, AFTER) == self._units(snapshot.after)

    def apply(self, now: Snapshot, edits: Sequence[Edit]) -> bool:
        """Edits at absolute offsets, which keys typed meanwhile do not disturb. Returns whether they landed."""
        text, expected = now.before + now.after, now.edited(edits)
        caret, length = self._caret_and_length()
        # Typing does not change how much text follows the caret.
        rest = length - caret + self._units(expected.after) - self._units(now.after)
        for whole in sorted(edits, reverse=True):
            # Words are replaced whole, so that the application's own undo never stops at half of one.
            small = whole.smallest()
            edit = small if small.end == whole.end and not (small.old and small.new) else whole
            if not self._replace(now.offset + self._units(text[: edit.start - now.offset]), edit.old, edit.new):
                return False
        caret, length = self._caret_and_length()
        if length - caret != rest and expected.after:
            self._call("Text.SetCaretOffset", "i", length - rest)  # Qt's one-line fields throw it to the end.
        return self._reads(now.offset, expected.before)

    def _replace(self, start: int, old: str, new: str) -> bool:
        length = self._caret_and_length()[1]
        self._swap(start, self._units(old), new)
        if self._reads(start, new):
            return True
        # The field was full, or refused some of the letters. What it took makes way for the old text again.
        taken = self._caret_and_length()[1] - length + self._units(old)
        if not (old and self._reads(start, old)) and 0 <= taken < self._units(new):
            self._swap(start, taken, old)
        return False

    def _swap(self, start: int, units: int, new: str) -> None:
        calls: list[Call] = [("EditableText.DeleteText", "ii", (start, start + units))] if units else []
        if new:
            length = self._units(new) if self._is_qt else len(new.encode())
            calls.append(("EditableText.InsertText", "isi", (start, new, length)))
        self._bus.call_together(self.target, calls)

    def _reads(self, start: int, text: str) -> bool:
        return not text or self._call("Text.GetText", "ii", start, start + self._units(text)) == text

    def _units(self, text: str) -> int:
        """Qt counts UTF-16 units, and GTK code points."""
        return len(text.encode("utf-16-le")) // 2 if self._is_qt else len(text)

    def _caret_and_length(self) -> tuple[int, int]:
        return self._bus.get(self.target, "Text.CaretOffset"), self._bus.get(self.target, "Text.CharacterCount")

    def _has_selection(self) -> bool:
        if not self._call("Text.GetNSelections"):
            return False
        start, end = self._call("Text.GetSelection", "i", 0)
        return bool(start != end)

    def _call(self, method: str, signature: str | None = None, *arguments: object) -> Any:
        return self._bus.call(self.target, method, signature, *arguments)


def has_focus(bus: Bus, target: Accessible) -> bool:
    return bool(_states(bus, target) & _FOCUSED)


def _states(bus: Bus, target: Accessible) -> int:
    low, high = bus.call(target, "Accessible.GetState")
    return int(high << 32 | low)
