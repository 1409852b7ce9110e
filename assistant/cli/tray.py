"""typing-assistant, with no command."""

import sys
from argparse import Namespace
from collections import deque

from assistant.desktop.choose import this_system
from assistant.lm.catalogue import value_to_save
from assistant.program import NAME
from assistant.settings.file import load_settings
from assistant.storage import instance


def check_choices(options: Namespace) -> None:
    """A fault is named before any window opens."""
    load_settings()
    if options.model is not None:
        value_to_save("model", options.model)


def run(options: Namespace) -> int:
    check_choices(options)
    system = this_system()
    # `is_running` holds the lock for a moment.
    if not (lock := instance.claim(0.2)):
        instance.request("window")
        print(f"{NAME} is already running, so its window opens.", file=sys.stderr)
        return 0
    with lock:
        deque(instance.take_requests(), maxlen=0)  # They were meant for an earlier run.
        from assistant.app import run_tray  # Importing Qt can itself fail where there is no desktop.

        return run_tray(system, options.model)
