"""The application that has the keyboard. Wayland tells nobody, so each one on the accessibility bus is asked."""

import contextlib
from dataclasses import dataclass

from assistant.desktop.core.text import NoAnswer
from assistant.desktop.linux.atspi.bus import Accessible, Bus, Signal
from assistant.desktop.linux.atspi.kinds import ACTIVE, states_of
from assistant.desktop.linux.processes import program_of

# Its one window always says that it is active.
SHELL = "gnome-shell"


@dataclass(eq=False)
class Window:
    name: str
    process: int
    bus_name: str


class Windows:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self.current: Window | None = None

    def look(self) -> None:
        """With no signal to go by."""
        self.check()
        with contextlib.suppress(NoAnswer):
            if not self.current:
                self.current = next(filter(None, map(self._active, self._bus.applications().values())), None)

    def check(self) -> None:
        """GTK 4 does not say when its window stops being the active one."""
        if self.current and not self._active(Accessible(self.current.bus_name, "").application):
            self.current = None

    def follow(self, signal: Signal) -> bool:
        """Returns whether the signal comes from the application that has the keyboard."""
        source, member, detail = signal
        if not self.current or source.bus_name != self.current.bus_name:
            if member == "Activate" or (detail if member == "StateChanged" else not self.current):
                self.current = self._active(source.application) or self.current
        elif member == "Deactivate" or (member == "StateChanged" and not detail):
            self.check()
        return self.current is not None and source.bus_name == self.current.bus_name

    def _active(self, application: Accessible) -> Window | None:
        bus = self._bus
        with contextlib.suppress(NoAnswer):
            if program_of(process := bus.process_of(application)) != SHELL:
                frames = bus.call(application, "Accessible.GetChildren")
                if any(states_of(bus, Accessible(*frame)) & ACTIVE for frame in frames):
                    return Window(str(bus.get(application, "Accessible.Name")), process, application.bus_name)
        return None
