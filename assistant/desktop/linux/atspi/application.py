"""The application whose window has the keyboard: its names, and finding it and its field on the accessibility bus."""

import contextlib

from assistant.debug import log
from assistant.desktop.core.text import NoAnswer
from assistant.desktop.linux.atspi.ancestry import children_of
from assistant.desktop.linux.atspi.bus import AccessibilityBus, Accessible
from assistant.desktop.linux.atspi.search import find_focused_field
from assistant.desktop.linux.desktop_entries import identity_of
from assistant.desktop.linux.processes import program_of
from assistant.settings.applications import quirks_of

# Sandboxed applications reach the bus through this program, so their own process is unknown.
_SANDBOX_PROXY = "xdg-dbus-proxy"
# An application that is starting may stall again in the middle of a search for its field.
_MOST_SEARCHES = 3


class WindowApplication:
    """An application, for as long as one of its windows has the keyboard."""

    def __init__(self, bus: AccessibilityBus, window_name: str, process: int) -> None:
        self.identity = identity_of(window_name, program_of(process))
        # Those of its window and its program, and once a field is found also its own on the bus.
        self.names = list(self.identity.names)
        self.is_on_bus = False
        self._bus = bus
        self._process = process
        self._searches_left = 0

    def may_own(self, target: Accessible) -> bool:
        """Returns whether an object is of this process, or of one that a sandbox hides."""
        process = self._bus.process_of(target)
        return process == self._process or program_of(process) == _SANDBOX_PROXY

    def wake(self, activated: Accessible | None = None) -> None:
        """Finds it on the bus, and asks what Chromium must be asked before it shares a page.

        `activated` is an application that has just said that its window is active. Only so is a sandboxed one found.
        """
        bus = self._bus
        try:
            root = bus.applications().get(self._process)
            if root is None and activated and self.may_own(activated):
                root = activated
            if root:
                self.is_on_bus = True
                self._searches_left = _MOST_SEARCHES
                bus.ping(root)
                bus.call(root, "Accessible.GetAttributes")
                for frame in children_of(bus, root):
                    bus.call(frame, "Accessible.GetAttributes")
                    bus.call(frame, "Accessible.GetRelationSet")
        except NoAnswer as error:
            log.debug("The application could not be woken: %s", error)

    def find_field(self) -> Accessible | None:
        """Searches for a field that got the focus before we could hear it. That sends no signal before a key."""
        if not self.is_on_bus:
            return None
        try:
            root = self._bus.applications().get(self._process)
            target = find_focused_field(self._bus, root) if root else None
        except NoAnswer as error:
            log.debug("The search for the focused field failed: %s", error)
            return None
        log.debug("The search found the focused field: %s", target is not None)
        return target

    def find_silent_field(self, answered: Accessible) -> Accessible | None:
        """Searches an application that has answered a ping, if it is one whose fields do not make themselves known.

        A GTK 4 field keeps the focus while its window lacks it, so it says nothing when the window is activated.
        In GTK 4.18 it reports no moving caret either. The next ping's answer brings another search, if one is needed.
        """
        if not self._searches_left:
            return None
        self._searches_left -= 1
        with contextlib.suppress(NoAnswer):
            if not quirks_of([], toolkit_of(self._bus, answered)).keeps_focus:
                return None
        target = self.find_field()
        self._bus.ping(answered)
        return target


def toolkit_of(bus: AccessibilityBus, application: Accessible) -> str:
    """Returns the toolkit's name and major version, as in "GTK 4"."""
    toolkit = bus.get(application, "Application.ToolkitName")
    major_version, _, _ = str(bus.get(application, "Application.Version")).partition(".")
    return f"{toolkit} {major_version}"
