"""What runs when no command is given: the tray, the window of the one that is running, or else the pad."""

import queue
import sys
from argparse import Namespace
from typing import TYPE_CHECKING, NoReturn

from assistant.cli.startup import starting_settings
from assistant.desktop.choose import UnsupportedDesktop, this_system
from assistant.desktop.core.helper_process import HelperDesktop
from assistant.desktop.windowing import check_window_system
from assistant.program import NAME
from assistant.protocol.switches import Switches
from assistant.storage import instance

if TYPE_CHECKING:
    from assistant.engine.engine import Event

# `instance.is_running` holds the lock for a moment, which must not pass for a running app.
_CLAIM_TIMEOUT_S = 0.2


def run(options: Namespace) -> int:
    settings = starting_settings(options)
    try:
        system = this_system()
    except UnsupportedDesktop as reason:
        _run_pad_instead(options.model, str(reason))
    lock = instance.claim(_CLAIM_TIMEOUT_S)
    if not lock:
        instance.request(instance.Action.OPEN_SETTINGS)
        print(f"{NAME} is already running, so its window opens.", file=sys.stderr)
        return 0
    with lock:
        for _ in instance.take_requests():
            pass  # They were meant for an earlier run.
        # The helper starts before the slow imports, so that it sees what is typed meanwhile. Its reports wait.
        events: queue.SimpleQueue[Event] = queue.SimpleQueue()
        desktop = HelperDesktop(system.helper, events.put, Switches.of(settings))
        from assistant.app import run_tray  # Importing Qt can itself fail where there is no desktop.

        return run_tray(system, options.model, desktop, events)


def _run_pad_instead(model: str | None, reason: str) -> NoReturn:
    print(reason, file=sys.stderr)
    check_window_system()
    from assistant.app import run_pad  # Importing Qt can itself fail where there is no desktop.

    run_pad(model, files=(), notice=reason)
