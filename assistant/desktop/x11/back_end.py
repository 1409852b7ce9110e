"""The X11 helper process: serves the desktop protocol to the tray."""

import itertools
import math
import select
import socket
import time
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from assistant.desktop.channel import SecretField
from assistant.desktop.serving import serve
from assistant.desktop.x11.bus import Accessible, Bus, NoAnswer
from assistant.desktop.x11.ears import Ears
from assistant.desktop.x11.field import Field
from assistant.desktop.x11.focus import Focus
from assistant.desktop.x11.input_methods import InputMethods
from assistant.desktop.x11.keys import Keys
from assistant.desktop.x11.mute import MuteField
from assistant.desktop.x11.server import Server
from assistant.desktop.x11.strokes import Strokes
from assistant.desktop.x11.windows import Windows
from assistant.engine.desktop import EditEnded, InApplication, KeyTaken, Off, Snapshot
from assistant.storage.chord import Chord
from assistant.text.edit import Edit

# An edit may come for a snapshot that typing has overtaken, but no later than this many seconds.
OVERTAKEN_FOR = 1.0
# Seconds that a whole sentence's edits may take in a slow application.
LONGEST_EDIT = 10.0


class BackEnd:
    def __init__(self, report: Callable[[object], None], ignores_ours: bool) -> None:
        self._report = report
        self._server, self._bus, self._input_methods = Server(), Bus(), InputMethods()
        windows = Windows(self._server)
        self._strokes, self._ears = Strokes(self._server), Ears(self._server)
        self._keys = Keys(self._server, windows, self._strokes)
        self._focus = Focus(self._server, self._bus, windows, self._ears, self._strokes, ignores_ours)
        self._numbers = itertools.count(time.monotonic_ns() // 1000)  # They go on rising after a restart.
        self._begun = self._paused = False
        self._secrets: set[str] = set()
        self._state: Snapshot | Off | None = None
        self._field: Field | MuteField | Off = Off.NO_FIELD
        self._watched: tuple[Accessible | None, bool] = None, False
        self._overtaken: deque[tuple[float, Snapshot]] = deque(maxlen=64)

    def begin(self, secrets: Iterable[str]) -> None:
        """Nothing is read before the tray has said where not to."""
        self._secrets.update(secrets)
        self._begun = True
        self._follow(read=True)

    def take_keys(self, seconds: Mapping[Chord, float]) -> None:
        self._keys.take(seconds if isinstance(self._state, Snapshot) else {})

    def give_back(self, chord: Chord) -> None:
        self._keys.give_back(chord)

    def edit(self, snapshot: int, edits: Sequence[Edit]) -> None:
        recent = [old for at, old in self._overtaken if at > time.monotonic() - OVERTAKEN_FOR]
        base = next((s for s in (self._state, *recent) if isinstance(s, Snapshot) and s.number == snapshot), None)
        field = self._field

        def checked() -> Snapshot | None:
            self._follow_focus()
            now = self._read()
            fits = base and self._field is field and isinstance(now, Snapshot) and now.continues(base, edits)
            return now if fits and isinstance(now, Snapshot) else None

        self._keys.promise(working=LONGEST_EDIT)
        try:
            landed = base is not None and not isinstance(field, Off) and field.edit(edits, checked)
        except NoAnswer:
            landed = False
        self._report(EditEnded(landed))
        self._overtaken.clear()
        self._state = None
        self._follow(read=True)
        self._keys.update()

    def pause(self, paused: bool) -> None:
        self._paused = paused
        self._follow(read=True)

    def switch(self, on_in: Sequence[str], off_in: Sequence[str]) -> None:
        self._focus.on_in, self._focus.off_in = on_in, off_in
        self._focus.greet()
        self._follow(read=True)

    def serve(self, wake: socket.socket) -> None:
        wait = self._keys.deadline() - time.monotonic()
        sources: list[Any] = [self._server, self._bus, wake, *self._input_methods.sockets()]
        select.select(sources, [], [], None if math.isinf(wait) else max(wait, 0))
        self._server.pump()
        for chord in self._keys.presses():
            if not isinstance(self._field, Off):
                self._field.catch_up()
            self._follow(read=True)
            self._report(KeyTaken(chord))
        self._follow()
        self._keys.update()

    def close(self) -> None:
        self._strokes.close()

    def _follow(self, read: bool = False) -> None:
        if not self._begun:
            deque(self._bus.signals(), maxlen=0)
        elif self._follow_focus() | self._input_methods.has_news() | read:
            self._set_state(self._read())

    def _follow_focus(self) -> bool:
        """Returns whether the field may read otherwise now."""
        signals = list(dict.fromkeys(reversed(list(self._bus.signals()))))[::-1]
        self._server.pump()
        if changed := self._focus.follow_window():
            self._input_methods.look_for_them()
            if self._focus.window and not self._focus.is_ours:
                self._set_state(Off.PAUSED if self._paused else Off.AWAY)
                self._report(InApplication(self._focus.window.name))
                self._state = None
        for signal in () if self._paused else signals:
            changed |= self._focus.follow(signal)
        field = Off.PAUSED if self._paused else self._focus.field()
        changed |= field is not self._field or isinstance(field, MuteField)
        self._field = field
        return changed

    def _read(self) -> Snapshot | Off:
        field = self._field
        if isinstance(field, Off):
            return field
        name = "".join(field.target) if isinstance(field, Field) else ""
        if name in self._secrets:
            return Off.PASSWORD  # Even while it is set to show its text.
        try:
            state = field.read(next(self._numbers))
        except NoAnswer:
            return Off.UNREADABLE
        if state is Off.PASSWORD and name:
            self._secrets.add(name)
            self._report(SecretField(name))
        return Off.INPUT_METHOD if isinstance(state, Snapshot) and self._input_methods.is_on() else state

    def _set_state(self, state: Snapshot | Off) -> None:
        old, field = self._state, self._field
        readable = isinstance(state, Snapshot)
        # A terminal's keys are what tells us that its prompt for a password has ended.
        self._ears.listen(
            not isinstance(field, Off) and field.needs_ears and (readable or isinstance(field, MuteField))
        )
        if state is Off.INPUT_METHOD:
            self._ears.lose_track()
        watched = field.watched if readable and not isinstance(field, Off) else None, not self._paused
        if watched != self._watched:
            self._watched = watched
            self._bus.listen(*watched)
        if isinstance(old, Snapshot) and isinstance(state, Snapshot):
            if old == replace(state, number=old.number):
                return
            self._overtaken.append((time.monotonic(), old))
        if isinstance(state, Off):
            self._keys.take({})
            self._overtaken.clear()
        if state is not old:
            self._state = state
            self._report(state)


if __name__ == "__main__":
    serve(BackEnd)
