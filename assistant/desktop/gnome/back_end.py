"""The Wayland helper process: serves the desktop protocol to the tray."""

import select
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from assistant.desktop.core.back_end import BackEnd
from assistant.desktop.core.field import KEYS_COMPARED, Field
from assistant.desktop.core.keystroke_field import KeystrokeField
from assistant.desktop.core.serving import serve
from assistant.desktop.core.wakeup import Wakeup
from assistant.desktop.gnome.field import WaylandField, WaylandTerminal
from assistant.desktop.gnome.system import NO_IBUS
from assistant.desktop.gnome.windows import Windows
from assistant.desktop.linux.atspi.bus import Bus
from assistant.desktop.linux.atspi.focus import Focus
from assistant.desktop.linux.ibus.daemon import Daemon
from assistant.desktop.linux.ibus.engine_slot import EngineSlot
from assistant.desktop.linux.ibus.input_method import InputMethod
from assistant.desktop.linux.ibus.keys import Event
from assistant.errors import UserError
from assistant.protocol.desktop import DesktopWarning, EditEnded, KeyTaken, Off, Snapshot
from assistant.settings.chord import Chord
from assistant.text.edit import Edit

# In these, a field to help in may be a moment away. For any other reason to be off, no key passes through us.
_PASSING = (Off.AWAY, Off.NO_FIELD, Off.UNREADABLE)
# Reads of a field with no client in IBus. The first ones may only have come before the application has joined.
_UNHEARD_READS = 8
_UNHEARD = (
    "Keys cannot be heard in {}, which passes them to no input method. Start a Chromium or Electron application with "
    "--enable-wayland-ime, and any other without a GTK_IM_MODULE or QT_IM_MODULE of its own."
)
_RESTARTED = "IBus has stopped. The assistant joins it again once it is back."
_LOST_KEY = "A key had to wait, and this version of GNOME would have made another key of it. Press it again."


@dataclass
class _TakenKey:
    """A key that the tray has been told of, and has yet to keep or give back."""

    chord: Chord
    event: Event
    # The arguments of an edit that has come meanwhile. It is made only if the key is kept.
    edit: tuple[int, Sequence[Edit]] | None = None


class WaylandBackEnd(BackEnd):
    def __init__(self, report: Callable[[object], None], ignores_ours: bool) -> None:
        self._bus, self._wakeup = Bus(), Wakeup()
        try:
            self._daemon = Daemon()
            self._method = method = InputMethod(self._daemon.address, self._wakeup.wake)
        except OSError:
            raise UserError(NO_IBUS) from None
        self._key_queue, self._windows = method.key_queue, Windows(self._bus)
        super().__init__(report, self._key_queue.take, self._key_queue)
        fields = partial(WaylandField, method), partial(WaylandTerminal, method)
        self._focus = Focus(self._bus, self._rules, *fields, ignores_ours)
        self._place, self._departures = EngineSlot(self._daemon, method.name, comes_first=not ignores_ours), 0
        self._unheard: Counter[str] = Counter()
        self._taken: _TakenKey | None = None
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

    def keep(self, chord: Chord) -> None:
        if (taken := self._taken) and taken.chord == chord and self._key_queue.decide(passes=False):
            self._taken = None
            self._method.mask(taken.event)
            if taken.edit:
                super().edit(*taken.edit)

    def give_back(self, chord: Chord) -> None:
        if self._taken and self._taken.chord == chord:
            self._key_queue.decide(passes=True)
            self._forget_passed_key()

    def edit(self, snapshot: int, edits: Sequence[Edit]) -> None:
        if self._taken:
            self._taken.edit = snapshot, edits
        else:
            super().edit(snapshot, edits)

    def serve(self, wake: Wakeup) -> None:
        sources: list[Any] = [wake, self._wakeup, self._daemon]
        if self._begun and not self._is_application_blocked():
            sources.append(self._bus)
        select.select(sources, [], [])
        was_woken = self._wakeup.was_woken()
        self._serve_keys()
        try:
            if has_changed := self._daemon.has_news():
                self._place.look()
        except OSError:
            raise UserError(_RESTARTED) from None
        if self._method.has_ended:
            raise UserError(_RESTARTED)
        self._follow(read=was_woken or has_changed)

    def close(self) -> None:
        self._key_queue.let_all_go()
        self._place.leave(self._method.close)

    def _serve_keys(self) -> None:
        """A taken key stays unanswered until the tray decides, since GNOME cannot be trusted to forward it later."""
        delivery = self._method.delivery
        if self._taken and not self._key_queue.is_undecided():
            self._forget_passed_key()
        if press := self._key_queue.undecided_press():
            chord, key = press
            delivery.send_text()
            self._taken = _TakenKey(chord, key.event)
            if not delivery.client.blocks:
                self._key_taken(chord)
            elif self._has_read_every_key():
                self._report(KeyTaken(chord))
            else:
                self.give_back(chord)
        if delivery.has_lost_key:
            delivery.has_lost_key = False
            self._report(DesktopWarning(_LOST_KEY))

    def _forget_passed_key(self) -> None:
        """The application has the taken key after all, so no edit that was made for it may land as well."""
        taken, self._taken = self._taken, None
        if taken and taken.edit:
            self._report(EditEnded(landed=False))
        self._overtaken.clear()
        self._state = None
        self._follow(read=True)

    def _has_read_every_key(self) -> bool:
        last_keys = self._key_queue.typed_keys.text[-KEYS_COMPARED:].rpartition("\n")[2]
        return isinstance(self._state, Snapshot) and self._state.before.endswith(last_keys)

    def _is_application_blocked(self) -> bool:
        return self._key_queue.is_undecided() and self._method.delivery.client.blocks

    def _follow(self, read: bool = False) -> None:
        if not self._is_application_blocked():
            super()._follow(read)

    def _focused(self) -> tuple[Field | Off, bool]:
        focus, method, signals = self._focus, self._method, self._bus.signals()
        if changed := method.departures != self._departures:
            self._departures = method.departures
            self._windows.check()
            self._key_queue.typed_keys.lose_track()
            self._set_state(Off.PAUSED if self._paused else Off.AWAY)
        for signal in () if self._paused else signals:
            if self._windows.follow(signal):
                changed |= self._follow_window() | focus.follow(signal)
        if method.was_typed_in and isinstance(self._field, KeystrokeField):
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
            self._key_queue.typed_keys.lose_track()
            if self._focus.window and not self._focus.is_ours:
                self._enter(self._focus.window.name)
        return changed

    def _read(self) -> Snapshot | Off:
        field, method = self._field, self._method
        self._is_needed = isinstance(field, KeystrokeField)
        is_secret = self._place.is_ours and method.is_in_secret_field
        if is_secret and isinstance(field, WaylandField) and field.looks_ordinary():
            self._is_needed = True  # Only while our engine stands does IBus tell us what the field is.
            return method.off or Off.UNKNOWN_KIND
        return super()._read()

    def _reason_not_to_type(self) -> Off | None:
        self._is_needed = True
        was_ours = self._place.is_ours
        if not self._place.take():
            return Off.INPUT_METHOD
        if not was_ours and not self._method.catch_up():  # The field's kind comes to the engine's own thread.
            return Off.UNKNOWN_KIND
        if not self._daemon.has_client():
            self._unheard[name := self._focus.window.name if self._focus.window else ""] += 1
            if self._unheard[name] == _UNHEARD_READS:
                self._report(DesktopWarning(_UNHEARD.format(name)))
            return Off.UNHEARD
        self._unheard = Counter({name: reads for name, reads in self._unheard.items() if reads >= _UNHEARD_READS})
        off = self._method.off
        return None if off is Off.INNER_TERMINAL and isinstance(self._field, KeystrokeField) else off

    def _adapt(self, state: Snapshot | Off) -> None:
        self._focus.watch(isinstance(state, Snapshot), not self._paused)
        is_unknown = not self._focus.window and not self._is_lost
        self._method.rings_for_keys = is_unknown or isinstance(self._field, KeystrokeField)
        is_in_the_way = isinstance(state, Off) and state not in _PASSING and not self._is_needed
        if is_in_the_way and not self._method.has_keys_in_hand:
            self._place.give_up()


if __name__ == "__main__":
    serve(WaylandBackEnd)
