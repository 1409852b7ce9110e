"""One text field that shares its text: whether we may touch it now, and what it reads."""

import time
from collections.abc import Callable, Sequence

from assistant.desktop.x11.bus import Accessible, Bus, NoAnswer
from assistant.desktop.x11.caret import Caret
from assistant.desktop.x11.ears import Ears
from assistant.desktop.x11.editing import DirectPen, KeyPen, Pen, apply
from assistant.desktop.x11.kinds import EDITABLE, FOCUSED, PASSWORD_ROLE, READ_ONLY, kind_of, states_of
from assistant.desktop.x11.server import Server
from assistant.desktop.x11.strokes import Strokes
from assistant.desktop.x11.text import Text
from assistant.desktop.x11.windows import Window
from assistant.engine.desktop import AFTER, FENCES_WITHIN, Off, Snapshot, snapshot_start
from assistant.storage.applications import Quirks
from assistant.text.edit import Edit
from assistant.text.literals import open_fence

READ_ATTEMPTS = 4
# A field that answers late has caught up once it ends with this many of the keys heard, or after so many seconds.
# Chromium takes 10 to 30 ms.
KEYS_COMPARED, LONGEST_LAG = 12, 0.3
_PLAIN_QUOTES = str.maketrans("‘’“”\u00a0", "''\"\" ")


class Field:
    def __init__(
        self, bus: Bus, target: Accessible, quirks: Quirks, window: Window, server: Server, ears: Ears, strokes: Strokes
    ) -> None:
        self.target, self.needs_ears = target, quirks.edited_by_keys
        self._quirks, self._window = quirks, window
        self._server, self._ears, self._strokes = server, ears, strokes
        self._whole = self._text = Text(bus, target, quirks)
        self.kind = kind_of(bus, target, quirks)
        self._start, self._fence = 0, ""
        self._caret = Caret(self._whole, window, self.kind.frame)

    @property
    def watched(self) -> Accessible:
        """The object whose text is read."""
        return self._text.target

    def read(self, number: int) -> Snapshot | Off:
        for _ in range(READ_ATTEMPTS):
            if state := self._read(number):
                return state
        return Off.UNREADABLE

    def _read(self, number: int) -> Snapshot | Off | None:
        """None if a key came between the calls. The role is asked each time: a field can turn into a password's."""
        if self._whole.call("Accessible.GetRole") == PASSWORD_ROLE:
            return Off.PASSWORD
        if self.kind.off:
            return self.kind.off
        states = states_of(self._whole.bus, self.target)
        if not states & FOCUSED or not states & EDITABLE or states & READ_ONLY:
            return Off.NO_FIELD

        text = self._text = self._whole.at_caret() if self._quirks.edited_by_keys else self._whole
        caret, length = text.caret(), text.length()
        if not 0 <= caret <= length:
            return None
        if (start := snapshot_start(self._start, caret)) != self._start:
            self._start = start
            self._fence = open_fence(text.between(0, self._start)) if self._start <= FENCES_WITHIN else ""
        before, after = text.between(self._start, caret), text.between(caret, min(length, caret + AFTER))
        snapshot = Snapshot(
            number=number,
            field="".join(text.target),
            application=self._window.name,
            multi_line=self.kind.multi_line,
            offset=self._start,
            before=before,
            after=after,
            rectangle=self._caret.rectangle(text, self._start, before),
            has_selection=bool(text.selection()),
            fence=self._fence,
        )
        is_whole = self._start + text.units(before) == caret
        return snapshot if is_whole and (text.caret(), text.length()) == (caret, length) else None

    def catch_up(self) -> bool:
        """Waits until the field has shown every key that it was sent. False if it is in the middle of a character."""
        ears = self._ears
        if not self.needs_ears:
            return True
        heard = ears.text[-KEYS_COMPARED:].translate(_PLAIN_QUOTES)
        while (now := time.monotonic()) < ears.last_key + LONGEST_LAG:
            if heard and (len(heard) > 2 or now > ears.last_jump + LONGEST_LAG):
                try:
                    text = self._whole.at_caret()
                    caret = text.caret()
                    if (
                        ("\n" + text.between(max(0, caret - len(heard)), caret))
                        .translate(_PLAIN_QUOTES)
                        .endswith(heard)
                    ):
                        break
                except NoAnswer:
                    return False
            time.sleep(0.003)
        return not ears.is_in_mid_character()

    def edit(self, edits: Sequence[Edit], checked: Callable[[], Snapshot | None]) -> bool:
        """`checked` reads the field, and gives None unless the edits are still right. Returns whether they landed."""
        with self._server.input_held() as held:
            if not (held and self.catch_up() and (now := checked())):
                return False
            keys = KeyPen(self._text, self._strokes, self._window, self._server.still_working)
            pen: Pen = keys if self._quirks.edited_by_keys else DirectPen(self._text, keys, self._server.still_working)
            if landed := apply(pen, self._text, now, edits):
                self._ears.text = now.edited(edits).before[-KEYS_COMPARED:] if self.needs_ears else ""
            return landed
