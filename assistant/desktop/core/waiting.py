"""Waiting for an application to show the effect of what we have done."""

import contextlib
import time
from collections.abc import Callable

from assistant.desktop.core.text import NoAnswer

# How long an application is given to show the effect of one step of an edit.
STEP_TIMEOUT_S = 0.7
_POLL_INTERVAL_S = 0.002


def wait_until(is_done: Callable[[], bool], seconds: float = STEP_TIMEOUT_S) -> bool:
    """Asks `is_done` until it says yes or the time is up, and returns which. No answer counts as "not yet"."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with contextlib.suppress(NoAnswer):
            if is_done():
                return True
        time.sleep(_POLL_INTERVAL_S)
    return False
