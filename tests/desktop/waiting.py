"""Ways for a test to wait that hold on a busy machine, where a fixed sleep may end too soon.

`wait_for` waits for something that the test can see. Where there is nothing to see, as when a test checks that
something does not happen, `wait_until_idle` waits until every program has done all that it had to do.
"""

import os
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

POLL_INTERVAL_S = 0.03
# The threads are not all looked at in one instant, so one look could miss work that passes from thread to thread.
IDLE_LOOKS = 3
IDLE_LOOK_INTERVAL_S = 0.01
IDLE_TIMEOUT_S = 90
# Linux's letters for a thread that runs or waits for a core, and for one that waits for the disk.
_BUSY_STATES = ("R", "D")
# The processes of `every_core_busy`, which never rest.
_load_processes = set()


def wait_for(probe, what, seconds=20):
    """Returns the first true result of `probe`. `what` names it if the time runs out, and may be a function."""
    deadline = time.monotonic() + seconds
    while not (result := probe()):
        assert time.monotonic() < deadline, f"Timed out waiting for {what() if callable(what) else what}"
        time.sleep(POLL_INTERVAL_S)
    return result


def wait_until_idle(*ancestors):
    """Waits until no thread of the test's programs has work to do, or none of these processes and their descendants.

    A key or a message wakes the thread that it is sent to, and the kernel shows that thread as running even while it
    waits for a core. So once all of them sleep, each key has been through the X server, the application, the helper
    and the model. Only timers can still be due, and `wait_past` is for those.
    """
    deadline = time.monotonic() + IDLE_TIMEOUT_S
    ancestor_pids = {process.pid for process in ancestors} or {os.getpid()}
    idle_looks = 0
    while idle_looks < IDLE_LOOKS:
        time.sleep(IDLE_LOOK_INTERVAL_S)
        if idle_looks == 0:
            processes = _families_of(ancestor_pids)
        busy = _busy_thread(processes)
        if busy:
            assert time.monotonic() < deadline, f"Timed out waiting for the thread {busy.name!r} to rest"
            idle_looks = 0
            time.sleep(POLL_INTERVAL_S)
        else:
            idle_looks += 1


def wait_past(timer_s):
    """Waits until any timer of up to that length, which the input so far may start, has run and been dealt with."""
    wait_until_idle()
    time.sleep(timer_s)
    wait_until_idle()


@contextmanager
def every_core_busy():
    """Keeps each core busy with a process of its own, which `wait_until_idle` does not wait for."""
    processes = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(os.cpu_count())]
    _load_processes.update(process.pid for process in processes)
    try:
        yield
    finally:
        for process in processes:
            process.kill()
            process.wait()
        _load_processes.clear()


class _Status(NamedTuple):
    """What Linux's `stat` file says of a process or a thread."""

    name: str
    state: str
    parent: int
    session_leader: int


def _status_in(folder):
    """Raises OSError if the process or thread has ended."""
    head, _, tail = Path(folder, "stat").read_bytes().decode(errors="replace").rpartition(")")
    state, parent, _group, session_leader, _ = tail.split(maxsplit=4)
    return _Status(head.partition("(")[2], state, int(parent), int(session_leader))


def _families_of(ancestor_pids):
    """The processes and their descendants. A daemon that has left its parent is known by its session's leader."""
    statuses = {}
    for entry in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            statuses[int(entry.name)] = _status_in(entry)
    found = set()
    added = ancestor_pids
    while added:
        found |= added
        added = {pid for pid, status in statuses.items() if {status.parent, status.session_leader} & found} - found
    return found - _load_processes


def _busy_thread(processes):
    """The status of a thread that has work to do, other than the caller's, or None."""
    caller = str(threading.get_native_id())
    for pid in processes:
        with suppress(OSError):
            for thread in Path(f"/proc/{pid}/task").iterdir():
                status = _status_in(thread)
                if status.state in _BUSY_STATES and thread.name != caller:
                    return status
    return None
