"""The application that has the keyboard. Wayland tells nobody, so each one on the accessibility bus is asked."""

from dataclasses import dataclass

from assistant.debug import log
from assistant.desktop.core.text import NoAnswer
from assistant.desktop.linux.atspi.bus import AccessibilityBus, Accessible, AtspiSignal
from assistant.desktop.linux.atspi.presence import has_active_window
from assistant.desktop.linux.processes import program_of

# The shell's program. Its one window always says that it is active.
SHELL = "gnome-shell"
# The program that draws the title bars of Xwayland's windows. A title bar says that it is active when its window is.
_TITLE_BARS = "mutter-x11-frames"


@dataclass(eq=False)
class WaylandWindow:
    """An application for as long as one of its windows is the active one."""

    name: str
    process: int
    application: Accessible


class WindowTracker:
    """The active window, as far as the applications on the bus tell it."""

    def __init__(self, bus: AccessibilityBus) -> None:
        self._bus = bus
        self.current: WaylandWindow | None = None

    def search(self) -> None:
        """Asks each application in turn, for when there is no signal to go by."""
        self.drop_if_inactive()
        if self.current:
            return
        try:
            applications = self._bus.applications().values()
        except NoAnswer as error:
            log.debug("The applications could not be listed: %s", error)
            return
        for application in applications:
            if window := self._active_window_of(application):
                self.current = window
                return

    def drop_if_inactive(self) -> None:
        """Asks the current application again. GTK 4 does not say when its window stops being the active one."""
        if self.current and not self._active_window_of(self.current.application):
            self.current = None

    def follow(self, signal: AtspiSignal) -> bool:
        """Deals with one signal. Returns whether it comes from the application that has the keyboard."""
        if not self._is_from_current(signal):
            if self._may_show_activation(signal):
                self.current = self._active_window_of(signal.source.application) or self.current
        elif signal.member == "Deactivate" or (signal.member == "StateChanged" and not signal.detail):
            self.drop_if_inactive()
        return self._is_from_current(signal)

    def _is_from_current(self, signal: AtspiSignal) -> bool:
        return self.current is not None and signal.source.bus_name == self.current.application.bus_name

    def _may_show_activation(self, signal: AtspiSignal) -> bool:
        if signal.member == "StateChanged":
            return bool(signal.detail)  # An object has got the focus.
        if signal.member == "ChildrenChanged":
            return False  # It comes from the registry, which has no window.
        return signal.member == "Activate" or self.current is None

    def _active_window_of(self, application: Accessible) -> WaylandWindow | None:
        bus = self._bus
        try:
            process = bus.process_of(application)
            if program_of(process) in (SHELL, _TITLE_BARS):
                return None
            if has_active_window(bus, application):
                return WaylandWindow(str(bus.get(application, "Accessible.Name")), process, application)
        except NoAnswer:
            # It has ended, or is stuck. That is not logged: this may run for each key, in a field of any kind.
            pass
        return None
