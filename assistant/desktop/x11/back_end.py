"""The X11 helper process: serves the desktop protocol to the tray."""

import math
import select
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from assistant.desktop.core.back_end import BackEnd
from assistant.desktop.core.field import Field
from assistant.desktop.core.serving import serve
from assistant.desktop.core.wakeup import Wakeup
from assistant.desktop.linux.atspi.bus import Bus
from assistant.desktop.linux.atspi.focus import Focus
from assistant.desktop.x11.field import X11Field
from assistant.desktop.x11.input_methods import InputMethods
from assistant.desktop.x11.key_listener import KeyListener
from assistant.desktop.x11.keys import Keys
from assistant.desktop.x11.keystroke_field import X11KeystrokeField
from assistant.desktop.x11.server import Server
from assistant.desktop.x11.strokes import Strokes
from assistant.desktop.x11.windows import Windows
from assistant.protocol.desktop import Off, Snapshot
from assistant.settings.chord import Chord
from assistant.text.edit import Edit

# Seconds that a whole sentence's edits may take in a slow application.
LONGEST_EDIT = 10.0


class X11BackEnd(BackEnd):
    def __init__(self, report: Callable[[object], None], ignores_ours: bool) -> None:
        self._server, self._bus, self._input_methods = Server(), Bus(), InputMethods()
        self._windows, self._strokes, self._key_listener = (
            Windows(self._server),
            Strokes(self._server),
            KeyListener(self._server),
        )
        self._keys = Keys(self._server, self._windows, self._strokes, lambda: isinstance(self._field, X11Field))
        super().__init__(report, self._keys.take, self._key_listener)
        field = partial(X11Field, self._key_listener, self._strokes)
        mute = partial(X11KeystrokeField, self._server, self._key_listener, self._strokes)
        self._focus = Focus(self._bus, self._rules, field, mute, ignores_ours)

    def give_back(self, chord: Chord) -> None:
        self._keys.give_back(chord)

    def edit(self, snapshot: int, edits: Sequence[Edit]) -> None:
        self._keys.promise(working=LONGEST_EDIT)
        super().edit(snapshot, edits)
        self._keys.update()

    def switch(self, on_in: Sequence[str], off_in: Sequence[str]) -> None:
        super().switch(on_in, off_in)
        self._focus.greet()
        self._follow(read=True)

    def serve(self, wake: Wakeup) -> None:
        wait = self._keys.deadline() - time.monotonic()
        sources: list[Any] = [self._server, wake, *([self._bus, *self._input_methods.sockets()] * self._begun)]
        select.select(sources, [], [], None if math.isinf(wait) else max(wait, 0))
        self._server.pump()
        for chord in self._keys.presses():
            self._key_taken(chord)
        self._follow()
        self._keys.update()

    def close(self) -> None:
        self._keys.close()
        self._strokes.close()

    def _focused(self) -> tuple[Field | Off, bool]:
        signals, focus = self._bus.signals(), self._focus
        self._server.pump()
        if changed := focus.follow_window(self._windows.current):
            self._key_listener.typed_keys.lose_track()
            self._input_methods.look_for_them()
            if focus.window and not focus.is_ours:
                self._enter(focus.window.name)
        for signal in () if self._paused else signals:
            changed |= focus.follow(signal)
        return Off.AWAY if self._windows.is_away else focus.field(), changed

    def _follow(self, read: bool = False) -> None:
        super()._follow(self._input_methods.has_news() or read)

    def _reason_not_to_type(self) -> Off | None:
        return Off.INPUT_METHOD if self._input_methods.is_on() else None

    def _adapt(self, state: Snapshot | Off) -> None:
        self._focus.watch(isinstance(state, Snapshot), not self._paused)


if __name__ == "__main__":
    serve(X11BackEnd)
