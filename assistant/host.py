"""The operating system and the desktop that we run on. Outside `desktop`, this is the only module that asks."""

import contextlib
import os
import sys
import time

IS_LINUX = sys.platform == "linux"
IS_MACOS = sys.platform == "darwin"
IS_WINDOWS = sys.platform == "win32"
IS_PLASMA = "KDE" in os.environ.get("XDG_CURRENT_DESKTOP", "").split(":")

_PIPE_POLL_INTERVAL_S = 0.5


def usable_cores() -> int:
    """How many processor cores this process may run on."""
    cores = os.cpu_count() or 1
    if sys.platform == "linux":
        cores = len(os.sched_getaffinity(0))
    return cores


def wait_until_stdin_closes() -> None:
    """Blocks until the parent process, which holds the other end of the pipe, has ended."""
    if sys.platform == "win32":  # A read that waits on the pipe would block numpy's and torch's DLLs as they load.
        import _winapi
        import msvcrt

        with contextlib.suppress(OSError):
            while _winapi.PeekNamedPipe(msvcrt.get_osfhandle(sys.stdin.fileno())):
                time.sleep(_PIPE_POLL_INTERVAL_S)
    else:
        os.read(sys.stdin.fileno(), 1)
