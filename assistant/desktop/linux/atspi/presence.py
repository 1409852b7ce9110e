"""Whether an application's window is active, and still open, where only the accessibility bus can tell."""

import contextlib

from assistant.desktop.core.text import NoAnswer
from assistant.desktop.linux.atspi.ancestry import children_of
from assistant.desktop.linux.atspi.bus import AccessibilityBus, Accessible
from assistant.desktop.linux.atspi.kinds import ACTIVE, states_of
from assistant.desktop.linux.processes import is_running


def has_active_window(bus: AccessibilityBus, application: Accessible) -> bool:
    return any(states_of(bus, frame) & ACTIVE for frame in children_of(bus, application))


class WindowPresence:
    """A watch on the window of this process that is active as the watch is made."""

    def __init__(self, bus: AccessibilityBus, process: int) -> None:
        self._bus = bus
        self._process = process
        self._application: Accessible | None = None
        self.frames: set[Accessible] = set()
        with contextlib.suppress(NoAnswer):
            self._application = bus.applications().get(process)
            frames = set(children_of(bus, self._application)) if self._application else set()
            # A new window of GTK 4.8 may not say that it is active. Then any of them may be the one.
            self.frames = {frame for frame in frames if states_of(bus, frame) & ACTIVE} or frames

    def is_open(self) -> bool:
        """A window that is not on the bus, or does not answer, counts as open for as long as its process runs."""
        if not is_running(self._process):
            return False
        if self._application is None:
            return True
        try:
            open_frames = children_of(self._bus, self._application)
        except NoAnswer:
            return True
        return bool(open_frames) and self.frames.issubset(open_frames)
