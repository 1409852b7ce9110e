"""The Wayland helper process: serves the desktop protocol to the tray."""

import select
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from assistant.desktop.atspi.bus import Bus
from assistant.desktop.atspi.focus import Focus
from assistant.desktop.base import BackEnd
from assistant.desktop.bell import Bell
from assistant.desktop.field import Field
from assistant.desktop.ibus.field import WaylandField, WaylandTerminal
from assistant.desktop.ibus.input_method import InputMethod
from assistant.desktop.ibus.keys import Event
from assistant.desktop.ibus.place import Place
from assistant.desktop.ibus.system import NO_IBUS
from assistant.desktop.ibus.windows import Windows
from assistant.desktop.linux.ibus_daemon import Daemon
from assistant.desktop.mute import MuteField
from assistant.desktop.serving import serve
from assistant.engine.desktop import Off, Snapshot, Trouble
from assistant.errors import UserError
from assistant.storage.chord import Chord

# In these, a field to help in may be a moment away. For any other reason to be off, no key passes through us.
_PASSING = (Off.AWAY, Off.NO_FIELD, Off.UNREADABLE)
# Reads of a field with no client in IBus. The first ones may only have come before the application has joined.
_UNHEARD_READS = 8
_UNHEARD = (
    "Keys cannot be heard in {}, which passes them to no input method. Start a Chromium or Electron application with "
    "--enable-wayland-ime, and any other without a GTK_IM_MODULE or QT_IM_MODULE of its own."
)
_RESTARTED = "IBus has stopped. The assistant joins it again once it is back."


class WaylandBackEnd(BackEnd):
    def __init__(self, report: Callable[[object], None], ignores_ours: bool) -> None:
        self._bus, self._bell = Bus(), Bell()
        try:
            self._daemon = Daemon()
            self._method = method = InputMethod(self._daemon.address, self._bell.ring)
        except OSError:
            raise UserError(NO_IBUS) from None
        self._gate, self._windows = method.gate, Windows(self._bus)
        super().__init__(report, self._gate.take, self._gate)
        fields = partial(WaylandField, method), partial(WaylandTerminal, method)
        self._focus = Focus(self._bus, self._rules, *fields, ignores_ours)
        self._place, self._departures = Place(self._daemon, method.name, comes_first=not ignores_ours), 0
        self._unheard: Counter[str] = Counter()
        self._taken: dict[Chord, Event] = {}
        # Whether the last read found a field that we would help in, and whether keys go to an unknown application.
        self._is_needed = self._is_lost = False

    def pause(self, paused: bool) -> None:
        self._windows.look()
        super().pause(paused)

    def begin(self, secrets: Iterable[str]) -> None:
        self._windows.look()
        if not self._paused:
            self._place.take()
        super().begin(secrets)

    def switch(self, on_in: Sequence[str], off_in: Sequence[str]) -> None:
        super().switch(on_in, off_in)
        self._focus.greet()
        self._follow(read=True)

    def give_back(self, chord: Chord) -> None:
        if (event := self._taken.get(chord)) and self._method.modifiers_are_as_in(event):
            self._gate.heard.lose_track()
            self._method.press(event)

    def serve(self, wake: Bell) -> None:
        sources: list[Any] = [wake, self._bell, self._daemon, *[self._bus] * self._begun]
        select.select(sources, [], [])
        has_rung = self._bell.has_rung()
        for chord, key in self._gate.presses():
            self._taken[chord] = key.event
            self._method.mask(key.event)
            self._key_taken(chord)
        try:
            if has_changed := self._daemon.has_news():
                self._place.look()
        except OSError:
            raise UserError(_RESTARTED) from None
        if self._method.has_ended:
            raise UserError(_RESTARTED)
        self._follow(read=has_rung or has_changed)

    def close(self) -> None:
        self._gate.let_all_go()
        self._place.leave(self._method.close)

    def _focused(self) -> tuple[Field | Off, bool]:
        focus, method, signals = self._focus, self._method, self._bus.signals()
        if changed := method.departures != self._departures:
            self._departures = method.departures
            self._windows.check()
            self._gate.heard.lose_track()
            self._set_state(Off.PAUSED if self._paused else Off.AWAY)
        for signal in () if self._paused else signals:
            if self._windows.follow(signal):
                changed |= self._follow_window() | focus.follow(signal)
        if method.was_typed_in and isinstance(self._field, MuteField):
            self._windows.check()  # Nothing else shows that these keys still go to the terminal.
        changed |= self._follow_window()
        if method.was_typed_in and not focus.window and not self._is_lost and not self._paused:
            self._windows.look()
            self._is_lost = not self._follow_window()
            if self._is_lost:
                self._enter("")
        method.was_typed_in = False
        return Off.MUTE if self._is_lost else focus.field(), changed

    def _follow_window(self) -> bool:
        if changed := self._focus.follow_window(self._windows.current):
            self._is_lost = False
            self._gate.heard.lose_track()
            if self._focus.window and not self._focus.is_ours:
                self._enter(self._focus.window.name)
        return changed

    def _read(self) -> Snapshot | Off:
        self._is_needed = isinstance(self._field, MuteField)
        return super()._read()

    def _reason_not_to_type(self) -> Off | None:
        self._is_needed = True
        if not self._place.take():
            return Off.INPUT_METHOD
        if not self._daemon.has_client():
            self._unheard[name := self._focus.window.name if self._focus.window else ""] += 1
            if self._unheard[name] == _UNHEARD_READS:
                self._report(Trouble(_UNHEARD.format(name)))
            return Off.UNHEARD
        self._unheard = Counter({name: reads for name, reads in self._unheard.items() if reads >= _UNHEARD_READS})
        off = self._method.off
        return None if off is Off.INNER_TERMINAL and isinstance(self._field, MuteField) else off

    def _adapt(self, state: Snapshot | Off) -> None:
        self._focus.watch(isinstance(state, Snapshot), not self._paused)
        is_unknown = not self._focus.window and not self._is_lost
        self._method.rings_for_keys = is_unknown or isinstance(self._field, MuteField)
        if isinstance(state, Off) and state not in _PASSING and not self._is_needed:
            self._place.give_up()


if __name__ == "__main__":
    serve(WaylandBackEnd)
