"""Follows the focus: which application has it, whether we are on there, and which field."""

import contextlib
from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

from assistant.desktop.core.field import Field
from assistant.desktop.core.rules import Rules, is_terminal
from assistant.desktop.core.text import NoAnswer
from assistant.desktop.linux.atspi.bus import Accessible, Bus, Signal
from assistant.desktop.linux.atspi.field import SharedField
from assistant.desktop.linux.atspi.kinds import EDITABLE, FOCUSED, states_of
from assistant.desktop.linux.atspi.text import SharedText
from assistant.desktop.linux.processes import program_of
from assistant.program import COMMAND
from assistant.protocol.desktop import Off
from assistant.settings.applications import quirks_of
from assistant.settings.values import application_key

# Sandboxed applications reach the bus through this program, so their own process is unknown.
_PROXY = "xdg-dbus-proxy"
# A field may get the focus before it can be edited, has grown to its size, or is joined to its page.
_PASSING = (Off.NO_FIELD, Off.CANVAS, Off.UNREADABLE)
_MOST_NESTED = 8


class Window(Protocol):
    name: str
    process: int


W = TypeVar("W", bound=Window)


class Focus(Generic[W]):
    def __init__(
        self,
        bus: Bus,
        rules: Rules,
        make_field: Callable[[SharedText, W], SharedField],
        make_mute: Callable[[W, bool], Field],
        ignores_ours: bool,
    ) -> None:
        """`make_mute` is told whether the window is a terminal's."""
        self._bus, self._rules, self._ignores_ours = bus, rules, ignores_ours
        self._make_field, self._make_mute = make_field, make_mute
        self.window: W | None = None
        self._names: list[str] = []
        # Whether the application is on the accessibility bus.
        self._speaks = False
        self._field: SharedField | None = None
        self._mute: Field | None = None
        self._watched: tuple[Accessible | None, bool] = None, False

    @property
    def is_ours(self) -> bool:
        return self.window is not None and self._is_ignored(self.window.name)

    def field(self) -> Field | Off:
        window = self.window
        if not window or self.is_ours:
            return Off.AWAY
        if off := self._rules.reason(self._names):
            return off
        if self._field and not (is_terminal(self._names) and self._field.kind.off is Off.INNER_TERMINAL):
            return self._field
        if self._speaks and not self._field:
            return Off.NO_FIELD
        if quirks_of(self._names).needs_flag:
            return Off.NEEDS_RESTART
        if not self._rules.is_turned_on(window.name):
            return Off.MUTE
        self._mute = self._mute or self._make_mute(window, is_terminal(self._names))
        return self._mute

    def watch(self, text: bool, focus: bool) -> None:
        """Which signals come: those of the field's text, and those of the focus."""
        field = self._field if text and self._field and not self._field.kind.off else None
        if (watched := (field.watched.target if field else None, focus)) != self._watched:
            self._watched = watched
            self._bus.listen(*watched)

    def follow_window(self, window: W | None) -> bool:
        """Returns whether it is another one."""
        if window is self.window:
            return False
        self.window, self._field, self._mute, self._speaks = window, None, None, False
        self._names = [window.name, program_of(window.process)] if window else []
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
            or source not in (field.target, field.watched.target)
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
        if not self.window or self.is_ours or self._rules.reason(self._names):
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
            self._speaks = True  # Even if the field cannot be judged: its keys must not be followed in its place.
            field = self._make_field(SharedText(bus, target, quirks), window)
            if field.kind.off is Off.NO_FIELD and self._field and states_of(bus, self._field.target) & FOCUSED:
                return False  # LibreOffice says that the panes around a field have the focus too.
            self._field = field
            self._names = [*self._names[:2], name]
        except NoAnswer:
            self._field = None if got_focus else self._field
        return True
