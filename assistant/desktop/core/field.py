"""One text field that shares its text: whether we may touch it now, and what it reads."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Generic, Protocol, TypeVar

from assistant.desktop.core.editing import TextWriter, apply, touches_deletion
from assistant.desktop.core.nearby import NearbyText
from assistant.desktop.core.text import NoAnswer, Text
from assistant.desktop.core.typed_keys import Keyboard
from assistant.protocol.desktop import CHARACTERS_AFTER_CARET, MOST_READ_CHARACTERS, Off, Rect, Snapshot, snapshot_start
from assistant.text.edit import Edit
from assistant.text.markup.scrolling import OpenMarkup

T = TypeVar("T", bound=Text)
READ_ATTEMPTS = 4
# A field that answers late has caught up once it ends with this many of the keys heard, or after so many seconds.
# Chromium takes 10 to 30 ms.
KEYS_COMPARED, LONGEST_LAG = 12, 0.3
# A key that a field has not shown after this many seconds is one that it has refused.
LONGEST_STALL = 5.0
_PLAIN = str.maketrans("‘’“”\u00a0\r", "''\"\" \n")


class Field(Protocol):
    # By which it is known again once it was seen to hold a password. A field that shares no text has none.
    name: str
    needs_typed_keys: bool

    def read(self, number: int) -> Snapshot | Off: ...

    def catch_up(self) -> bool:
        """Waits until the field has shown every key that it was sent. False if it does not, or is in mid-character."""

    def edit(self, edits: Sequence[Edit], checked: Callable[[], Snapshot | None]) -> bool:
        """`checked` reads the field, and gives None unless the edits are still right. Returns whether they landed."""


class TextField(ABC, Generic[T]):
    def __init__(self, name: str, application: str, text: T, keyboard: Keyboard) -> None:
        self.name, self.needs_typed_keys, self.multi_line = name, True, False
        self._application, self._text, self._keyboard = application, text, keyboard
        self._start = 0
        self._markup = OpenMarkup(text.units)
        # The identity of the text that `_markup` follows.
        self._markup_of = name
        # Where the caret was last seen, and when it was first seen there.
        self._caret_at, self._moved_at = -1, 0.0

    @abstractmethod
    def _reason_to_stay_off(self) -> Off | None:
        """Asked before each read: a field can turn into a password's."""

    @abstractmethod
    def _rectangle(self, offset: int, before: str) -> Rect:
        """The caret's. `before` runs from `offset` to it."""

    @abstractmethod
    def _writer(self) -> TextWriter: ...

    def _text_at_caret(self) -> T:
        """Some fields are read by the paragraph."""
        return self._text

    def _identity(self) -> str:
        return self.name

    def read(self, number: int) -> Snapshot | Off:
        self._keyboard.typed_keys.enter(self.name)
        for _ in range(READ_ATTEMPTS):
            if state := self._reason_to_stay_off() or self._read(number):
                return state
        return Off.UNREADABLE

    def _read(self, number: int) -> Snapshot | None:
        """None if a key came between the calls."""
        text = self._text = self._text_at_caret()
        caret, length = self._noted(text.caret()), text.length()
        if not 0 <= caret <= length:
            return None
        self._start = snapshot_start(self._start, caret)
        before, after = (
            text.between(self._start, caret),
            text.between(caret, min(length, caret + CHARACTERS_AFTER_CARET)),
        )
        snapshot = Snapshot(
            number=number,
            field=self._identity(),
            application=self._application,
            multi_line=self.multi_line,
            offset=self._start,
            before=before,
            after=after,
            rectangle=self._rectangle(self._start, before),
            has_selection=bool(text.selection()),
            opener=self._opener(before, after, caret),
        )
        is_whole = self._start + text.units(before) == caret
        return snapshot if is_whole and (text.caret(), text.length()) == (caret, length) else None

    def _opener(self, before: str, after: str, caret: int) -> str:
        if self._identity() != self._markup_of:
            self._markup = OpenMarkup(self._text.units)
            self._markup_of = self._identity()
        earliest = max(0, caret + CHARACTERS_AFTER_CARET - MOST_READ_CHARACTERS)
        return self._markup.opener(self._start, before, after, lambda: self._text.between(earliest, self._start))

    def _noted(self, caret: int) -> int:
        if caret != self._caret_at:
            self._caret_at, self._moved_at = caret, time.monotonic()
        return caret

    def catch_up(self) -> bool:
        heard = self._keyboard.typed_keys
        last = heard.text[-KEYS_COMPARED:].translate(_PLAIN)
        while self.needs_typed_keys and (now := time.monotonic()) < heard.last_key + LONGEST_STALL:
            try:
                if self._reason_to_stay_off():
                    return False
                text = self._text_at_caret()
                caret = self._noted(text.caret())
                shown = "\n" + text.between(max(0, caret - len(last)), caret).translate(_PLAIN)
            except NoAnswer:
                return False
            if last and shown.endswith(last) and (len(last) > 2 or now > heard.last_jump + LONGEST_LAG):
                break
            if now > heard.last_key + LONGEST_LAG:
                # The application may make other letters of the keys, but one that has stalled makes none.
                if last and (self._moved_at < heard.last_key or (len(last) > 2 and shown.endswith(last[:-1]))):
                    return False
                break
            time.sleep(0.003)
        return not (self.needs_typed_keys and self._keyboard.is_in_mid_character())

    def edit(self, edits: Sequence[Edit], checked: Callable[[], Snapshot | None]) -> bool:
        with self._keyboard.input_held() as held:
            if not (held and self.catch_up() and (now := checked())) or touches_deletion(self._text, now, edits):
                return False
            added = sum(self._text.units(edit.new) for edit in edits)
            end_of_snapshot = now.offset + self._text.units(now.before + now.after)
            nearby = NearbyText(self._text, max(end_of_snapshot, now.offset + MOST_READ_CHARACTERS - added))
            if landed := apply(self._writer(), nearby, now, edits):
                self._keyboard.typed_keys.text = (
                    now.edited(edits).before[-KEYS_COMPARED:] if self.needs_typed_keys else ""
                )
            return landed
