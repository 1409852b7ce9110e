"""Whether a terminal is showing what is typed into it."""

import contextlib
import os
import sys
import termios
from pathlib import Path

from assistant.protocol.desktop import Off
from assistant.settings.applications import is_line_editor


def reason_not_to_listen(terminal: int) -> Off | None:
    """`terminal` is its process. With several tabs or windows there is no knowing which one has the keys."""
    if sys.platform != "linux":
        return Off.UNKNOWN_KIND
    with contextlib.suppress(OSError, ValueError, termios.error):
        tasks = Path(f"/proc/{terminal}/task").glob("*/children")
        children = [child for task in tasks for child in task.read_text().split()]
        inputs = {str(Path(f"/proc/{child}/fd/0").readlink()): child for child in children}
        ((device, shell),) = [item for item in inputs.items() if item[0].startswith("/dev/pts/")]
        descriptor = os.open(device, os.O_RDONLY | os.O_NOCTTY | os.O_NONBLOCK)
        try:
            input_modes, _, _, local_modes, *_ = termios.tcgetattr(descriptor)
        finally:
            os.close(descriptor)
        if local_modes & termios.ICANON:
            return None if local_modes & termios.ECHO else Off.PASSWORD
        # The program echoes by itself, or not at all: ssh and tmux look the same at a prompt for a password.
        foreground = Path(f"/proc/{shell}/stat").read_text().rpartition(")")[2].split()[5]
        process = Path("/proc", foreground)
        command = process.joinpath("cmdline").read_text().split("\0")[:-1]
        has_the_keys = str(process.joinpath("fd/0").readlink()) == device
        # A line editor reads Enter raw, which `read -s -n1` does not.
        if command and is_line_editor(command) and has_the_keys and not input_modes & termios.ICRNL:
            return None
    return Off.UNKNOWN_KIND
