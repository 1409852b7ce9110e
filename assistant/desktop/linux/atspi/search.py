"""Searches an application for the field that has the focus, where no signal has named it."""

import contextlib
import time
from collections import deque

from assistant.desktop.core.text import NoAnswer
from assistant.desktop.linux.atspi.ancestry import children_of
from assistant.desktop.linux.atspi.bus import AccessibilityBus, Accessible
from assistant.desktop.linux.atspi.kinds import ACTIVE, EDITABLE, FOCUSED, VISIBLE, states_of

# An object takes about a millisecond, and Chromium's own window has about 250. Past this many the search gives up,
# and the field is found when its caret next moves.
MOST_OBJECTS_SEARCHED = 1000
# The helper does nothing else meanwhile, so a slow application is given up on too.
SEARCH_TIMEOUT_S = 3.0


def find_focused_field(bus: AccessibilityBus, application: Accessible) -> Accessible | None:
    """Walks the active window breadth first. It reads states and no text. Raises NoAnswer if the application stalls."""
    deadline = time.monotonic() + SEARCH_TIMEOUT_S
    waiting = deque(window for window in _children(bus, application) if states_of(bus, window) & ACTIVE)
    for _ in range(MOST_OBJECTS_SEARCHED):
        if not waiting or time.monotonic() > deadline:
            break
        candidate = waiting.popleft()
        with contextlib.suppress(NoAnswer):  # An object may have gone since its parent listed it.
            states = states_of(bus, candidate)
            if states & FOCUSED and states & EDITABLE:
                return candidate
            if states & VISIBLE:
                waiting.extend(_children(bus, candidate))
    return None


def _children(bus: AccessibilityBus, parent: Accessible) -> list[Accessible]:
    """They are counted first, because a spreadsheet would make an object for each of its cells."""
    if not 0 < bus.get(parent, "Accessible.ChildCount") <= MOST_OBJECTS_SEARCHED:
        return []
    return children_of(bus, parent)
