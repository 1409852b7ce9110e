"""The X11 helper process: follows the focused field, and serves the desktop protocol to the tray."""

import itertools
import math
import os
import queue
import select
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from assistant.desktop.channel import Channel
from assistant.desktop.x11.bus import Accessible, Bus, NoAnswer
from assistant.desktop.x11.field import Field, has_focus
from assistant.desktop.x11.keys import Keys
from assistant.engine.desktop import EditEnded, KeyTaken, Off, Report, Snapshot, Trouble
from assistant.errors import describe
from assistant.storage.chord import Chord
from assistant.text.edit import Edit

# An edit may come for a snapshot that typing has overtaken, but no later than this many seconds.
OVERTAKEN_FOR = 1.0
READ_ATTEMPTS = 4


class BackEnd:
    def __init__(self, report: Callable[[Report], None]) -> None:
        self._report = report
        self._keys = Keys()
        self._bus = Bus()
        self._bus.listen(None, for_focus=True)
        self._numbers = itertools.count(1)
        self._paused = False
        self._field: Field | None = None
        self._passwords: set[Accessible] = set()
        self._state: Snapshot | Off | None = None
        self._overtaken: deque[tuple[float, Snapshot]] = deque(maxlen=64)
        self._set_state(Off.NO_FIELD)

    def take_keys(self, seconds: Mapping[Chord, float]) -> None:
        self._keys.take(seconds if isinstance(self._state, Snapshot) else {})

    def give_back(self, chord: Chord) -> None:
        self._keys.give_back(chord)

    def edit(self, snapshot: int, edits: Sequence[Edit]) -> None:
        recent = [old for at, old in self._overtaken if at > time.monotonic() - OVERTAKEN_FOR]
        base = next((s for s in (self._state, *recent) if isinstance(s, Snapshot) and s.number == snapshot), None)
        now = self._read()
        try:
            fits = base and isinstance(now, Snapshot) and now.continues(base, edits)
            landed = bool(fits and self._field and isinstance(now, Snapshot) and self._field.apply(now, edits))
        except NoAnswer:
            landed = False
        self._report(EditEnded(landed))
        self._overtaken.clear()
        self._state = None
        self._set_state(self._read())

    def pause(self, paused: bool) -> None:
        self._paused, self._field = paused, None
        self._set_state(Off.PAUSED if paused else Off.NO_FIELD)

    def serve(self, wake: int) -> None:
        """Waits for the desktop, or for `wake` to be readable, and deals with what has happened."""
        wait = self._keys.deadline() - time.monotonic()
        select.select(
            [self._keys.fileno(), self._bus.fileno(), wake], [], [], None if math.isinf(wait) else max(wait, 0)
        )
        for chord in self._keys.presses():
            self._follow_signals(read=True)
            self._report(KeyTaken(chord))
        self._keys.update()
        self._follow_signals()

    def _follow_signals(self, read: bool = False) -> None:
        for source, member, detail in self._bus.signals():
            current = self._field.target if self._field else None
            if self._paused:
                continue
            if member == "Deactivate" or (member == "StateChanged" and not detail):
                if current and (source == current or (member == "Deactivate" and source.bus_name == current.bus_name)):
                    self._field, read = None, True
            elif source == current:
                read = True
            elif member in ("StateChanged", "TextCaretMoved"):
                # A moving caret also shows us a field that had the focus before we started.
                read |= self._adopt(source)
        if read and not self._paused:
            self._set_state(self._read())

    def _adopt(self, target: Accessible) -> bool:
        try:
            if not has_focus(self._bus, target):
                return False
            field = Field(self._bus, target)
            self._field = None if field.is_ours else field
        except NoAnswer:
            self._field = None
        return True

    def _read(self) -> Snapshot | Off:
        if self._paused or not self._field:
            return Off.PAUSED if self._paused else Off.NO_FIELD
        target = self._field.target
        if target in self._passwords:
            return Off.PASSWORD  # Even while it is set to show its text.
        try:
            for _ in range(READ_ATTEMPTS):
                state = self._field.read(next(self._numbers))
                if state is Off.PASSWORD:
                    self._passwords.add(target)
                if isinstance(state, Off) or self._field.is_as_read(state):
                    return state
        except NoAnswer:
            pass
        return Off.UNREADABLE

    def _set_state(self, state: Snapshot | Off) -> None:
        old = self._state
        if old == (
            replace(state, number=old.number) if isinstance(old, Snapshot) and isinstance(state, Snapshot) else state
        ):
            return
        if isinstance(old, Snapshot):
            self._overtaken.append((time.monotonic(), old))
        if not isinstance(old, Snapshot) or not isinstance(state, Snapshot) or old.field != state.field:
            readable = self._field.target if self._field and isinstance(state, Snapshot) else None
            self._bus.listen(readable, for_focus=not self._paused)
        if isinstance(state, Off):
            self._keys.take({})
            self._overtaken.clear()
        self._state = state
        self._report(state)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    calls: queue.SimpleQueue[Any] = queue.SimpleQueue()
    wake = os.eventfd(0, os.EFD_NONBLOCK)

    def receive(call: Any) -> None:
        if call is None:
            os._exit(0)  # The tray has ended. X lets go of our grabs with the connection.
        calls.put(call)
        os.eventfd_write(wake, 1)

    # The pipe is the channel's alone: a library's stray print goes to standard error.
    pipe, sys.stdout = sys.stdout.buffer, sys.stderr
    channel = Channel(sys.stdin.buffer, pipe, receive)
    try:
        back_end = BackEnd(channel.send)
        while True:
            back_end.serve(wake)
            if select.select([wake], [], [], 0)[0]:
                os.eventfd_read(wake)
            while not calls.empty():
                method, *arguments = calls.get()
                getattr(back_end, method)(*arguments)
    except Exception as error:
        channel.send(Trouble(describe(error)))
        channel.flush()
        os._exit(1)


if __name__ == "__main__":
    main()
