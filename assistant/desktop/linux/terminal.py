"""Whether a terminal shows what is typed into it. If it does not, it may be asking for a password.

The modes of its pseudo-terminal tell:

    canonical, with echo       a plain prompt, as of `cat`        keys may be followed
    canonical, without echo    a password prompt, as of `sudo`    they may not
    raw                        the program echoes, or does not    only in a known line editor, such as bash

Raw mode says no more than that: ssh and tmux look the same at a prompt for a password as at any other.
"""

import os
import sys
import termios
from pathlib import Path
from typing import NamedTuple

from assistant.protocol.off import Off
from assistant.settings.applications import is_line_editor


class _Shell(NamedTuple):
    """A terminal's child process, and the pseudo-terminal that it reads."""

    process: str
    device: str


def reason_not_to_listen(terminal: int) -> Off | None:
    """Returns why the keys typed into the terminal with this process id must not be followed, or None if they may."""
    if sys.platform != "linux":
        return Off.UNKNOWN_KIND
    try:
        shell = _only_shell(terminal)
        if not shell:
            return Off.UNKNOWN_KIND
        descriptor = os.open(shell.device, os.O_RDONLY | os.O_NOCTTY | os.O_NONBLOCK)
        try:
            input_modes, _, _, local_modes, *_ = termios.tcgetattr(descriptor)
        finally:
            os.close(descriptor)
        if local_modes & termios.ICANON:
            return None if local_modes & termios.ECHO else Off.PASSWORD
        reads_enter_raw = not input_modes & termios.ICRNL  # A line editor does, and `read -s -n1` does not.
        if _runs_line_editor(shell) and reads_enter_raw:
            return None
    except (OSError, ValueError, termios.error):
        pass  # It is not logged: this runs at each key, which may be a password's.
    return Off.UNKNOWN_KIND


def _only_shell(terminal: int) -> _Shell | None:
    """Returns None unless there is just one. With several tabs or windows there is no knowing which has the keys."""
    lists_of_children = Path(f"/proc/{terminal}/task").glob("*/children")
    children = [child for file in lists_of_children for child in file.read_text().split()]
    child_by_input = {_standard_input_of(child): child for child in children}
    shells = [_Shell(child, device) for device, child in child_by_input.items() if device.startswith("/dev/pts/")]
    return shells[0] if len(shells) == 1 else None


def _runs_line_editor(shell: _Shell) -> bool:
    """Whether the program in the foreground is a known line editor, and reads the terminal's keys itself."""
    # The fields of proc_pid_stat(5) that follow the program's name, which stands in brackets and may hold spaces.
    fields = Path(f"/proc/{shell.process}/stat").read_text().rpartition(")")[2].split()
    _state, _parent, _group, _session, _tty, foreground, *_ = fields
    command = Path(f"/proc/{foreground}/cmdline").read_text().split("\0")[:-1]
    has_the_keys = _standard_input_of(foreground) == shell.device
    return bool(command) and is_line_editor(command) and has_the_keys


def _standard_input_of(process: str) -> str:
    return str(Path(f"/proc/{process}/fd/0").readlink())
