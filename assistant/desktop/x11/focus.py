"""Follows the focus: which application has it, whether we are on there, and which field."""

import contextlib
from collections.abc import Sequence

from assistant.desktop.x11.bus import Accessible, Bus, NoAnswer, Signal
from assistant.desktop.x11.ears import Ears
from assistant.desktop.x11.field import Field
from assistant.desktop.x11.kinds import EDITABLE, FOCUSED, states_of
from assistant.desktop.x11.mute import MuteField
from assistant.desktop.x11.server import Server
from assistant.desktop.x11.strokes import Strokes
from assistant.desktop.x11.windows import Window, Windows, program_of
from assistant.engine.desktop import Off
from assistant.program import COMMAND
from assistant.storage.applications import quirks_of, reason_to_stay_off
from assistant.storage.values import application_key

# Sandboxed applications reach the bus through this program, so their own process is unknown.
_PROXY = "xdg-dbus-proxy"
# A field may get the focus before it can be edited, or before it has grown to its size.
_PASSING = (Off.NO_FIELD, Off.CANVAS)
_MOST_NESTED = 8


class Focus:
    def __init__(
        self, server: Server, bus: Bus, windows: Windows, ears: Ears, strokes: Strokes, ignores_ours: bool
    ) -> None:
        self._server, self._bus, self._windows = server, bus, windows
        self._ears, self._strokes, self._ignores_ours = ears, strokes, ignores_ours
        self.on_in: Sequence[str] = ()
        self.off_in: Sequence[str] = ()
        self.window: Window | None = None
        self._names: list[str] = []
        # Whether the application is on the accessibility bus.
        self._speaks = False
        self._field: Field | None = None
        self._mute: MuteField | None = None

    @property
    def is_ours(self) -> bool:
        return self.window is not None and self._is_ignored(self.window.name)

    def field(self) -> Field | MuteField | Off:
        window = self.window
        if not window or self.is_ours or self._windows.is_away:
            return Off.AWAY
        if off := self._off_by_rule():
            return off
        is_terminal = reason_to_stay_off(self._names) == "terminal"
        if self._field and not (is_terminal and self._field.kind.off is Off.INNER_TERMINAL):
            return self._field
        if self._speaks and not self._field:
            return Off.NO_FIELD
        if quirks_of(self._names).needs_flag:
            return Off.NEEDS_RESTART
        if application_key(window.name) not in self.on_in:
            return Off.MUTE
        self._mute = self._mute or MuteField(self._server, self._ears, self._strokes, window, is_terminal)
        return self._mute

    def follow_window(self) -> bool:
        """Returns whether it is another one."""
        if (window := self._windows.current) is self.window:
            return False
        self.window, self._field, self._mute, self._speaks = window, None, None, False
        self._names = [window.name, program_of(window.process)] if window else []
        self._ears.lose_track()
        self.greet()
        return True

    def follow(self, signal: Signal) -> bool:
        """Returns whether the field may read otherwise now."""
        source, member, detail = signal
        field = self._field
        if member == "Activate":
            self.greet(source.application)
        elif member == "Deactivate" or (member == "StateChanged" and not detail):
            if not field or (
                source != field.target and (member, source.bus_name) != ("Deactivate", field.target.bus_name)
            ):
                return False
            self._field = None
        elif (
            not field
            or source not in (field.target, field.watched)
            or member == "StateChanged"
            or field.kind.off in _PASSING
        ):
            # A moving caret also shows us a field that had the focus before we started.
            return self._adopt(source, member == "StateChanged") or bool(
                field and source.bus_name == field.target.bus_name
            )
        return True

    def greet(self, active: Accessible | None = None) -> None:
        """Finds the window's application on the bus. Chromium shares a page only once it has been asked these."""
        if not self.window or self.is_ours or self._off_by_rule():
            return
        with contextlib.suppress(NoAnswer):
            sandboxed = active if active and program_of(self._bus.process_of(active)) == _PROXY else None
            if application := self._bus.applications().get(self.window.process) or sandboxed:
                self._speaks = True
                self._bus.call(application, "Accessible.GetAttributes")
                for frame in self._bus.call(application, "Accessible.GetChildren"):
                    self._bus.call(Accessible(*frame), "Accessible.GetAttributes")
                    self._bus.call(Accessible(*frame), "Accessible.GetRelationSet")

    def _is_ignored(self, application: str) -> bool:
        return self._ignores_ours and application_key(application) == COMMAND

    def _off_by_rule(self) -> Off | None:
        key = application_key(self.window.name) if self.window else ""
        off = Off[reason.upper()] if (reason := reason_to_stay_off(self._names)) else None
        if off and not (off.can_be_lifted and key in self.on_in):
            return off
        return Off.SWITCHED_OFF if key in self.off_in else None

    def _adopt(self, target: Accessible, got_focus: bool) -> bool:
        bus, window = self._bus, self.window
        if not window or self.is_ours:
            return False
        try:
            states = states_of(bus, target)
            if not states & (FOCUSED | EDITABLE):
                return False
            name, toolkit, version = (
                str(bus.get(target.application, part))
                for part in ("Accessible.Name", "Application.ToolkitName", "Application.Version")
            )
            quirks = quirks_of([*self._names, name], f"{toolkit} {version.partition('.')[0]}")
            process = bus.process_of(target)
            for _ in range(_MOST_NESTED * (quirks.edited_by_keys and not self._field)):
                if states & EDITABLE and not states & FOCUSED:  # A web editor's caret moves in one of its paragraphs.
                    target = Accessible(*bus.get(target, "Accessible.Parent"))
                    states = states_of(bus, target)
            if self._is_ignored(name) or not (states & FOCUSED or (quirks.hides_passwords and not self._field)):
                return False
            if quirks.keeps_focus and process != window.process and program_of(process) != _PROXY:
                return False
            field = Field(bus, target, quirks, window, self._server, self._ears, self._strokes)
            if field.kind.off is Off.NO_FIELD and self._field and states_of(bus, self._field.target) & FOCUSED:
                return False  # LibreOffice says that the panes around a field have the focus too.
            self._field, self._speaks, self._names = field, True, [*self._names[:2], name]
        except NoAnswer:
            self._field = None if got_focus else self._field
        return True
