"""What runs when no command is given: the tray, or the window of the one that is running."""

import sys
from argparse import Namespace

from assistant.desktop.choose import this_system
from assistant.lm.catalogue import value_to_save
from assistant.program import NAME
from assistant.settings.file import load_settings
from assistant.storage import instance

# `instance.is_running` holds the lock for a moment, which must not pass for a running app.
_CLAIM_TIMEOUT_S = 0.2


def check_choices(options: Namespace) -> None:
    """Raises UserError for faulty settings or an unknown model, so that it is named before any window opens."""
    load_settings()
    if options.model is not None:
        value_to_save("model", options.model)


def run(options: Namespace) -> int:
    check_choices(options)
    system = this_system()
    lock = instance.claim(_CLAIM_TIMEOUT_S)
    if not lock:
        instance.request("window")
        print(f"{NAME} is already running, so its window opens.", file=sys.stderr)
        return 0
    with lock:
        for _ in instance.take_requests():
            pass  # They were meant for an earlier run.
        from assistant.app import run_tray  # Importing Qt can itself fail where there is no desktop.

        return run_tray(system, options.model)
