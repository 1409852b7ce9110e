"""Keeps a process that the keyboard waits for from staying stopped."""

import os
import signal
import sys


def continue_on_input(descriptor: int) -> None:
    """Has the kernel send this process SIGCONT whenever data arrives on the socket.

    A Wayland desktop keeps each key until the input method answers, so one that is stopped, as by Ctrl+Z or SIGSTOP,
    would freeze the keyboard. This is signal-driven I/O (O_ASYNC), with SIGCONT in the place of SIGIO. The next key's
    message then continues the process, and the user notices nothing. A process that is running ignores that signal.
    """
    if sys.platform == "linux":
        import fcntl

        fcntl.fcntl(descriptor, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(descriptor, fcntl.F_SETSIG, signal.SIGCONT)
        fcntl.fcntl(descriptor, fcntl.F_SETFL, fcntl.fcntl(descriptor, fcntl.F_GETFL) | os.O_ASYNC)
