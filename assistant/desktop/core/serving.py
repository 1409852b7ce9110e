"""The helper process's main loop, for any back end."""

import contextlib
import os
import queue
import signal
import sys
from collections.abc import Callable
from typing import Any, NoReturn

from assistant.desktop.core.back_end import BackEnd
from assistant.desktop.core.channel import Channel, Ending
from assistant.desktop.core.wakeup import Wakeup
from assistant.errors import describe


def serve(make: Callable[[Callable[[object], None], bool], BackEnd]) -> NoReturn:
    """`make` takes the way to report, and whether our own windows are to be ignored."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # It ends when the tray does, in good order.
    sys.setswitchinterval(0.001)  # A key's thread waits no longer than this for the interpreter.
    calls: queue.SimpleQueue[Any] = queue.SimpleQueue()
    wake = Wakeup()

    def receive(call: Any) -> None:
        calls.put(call)
        wake.wake()

    signal.signal(signal.SIGTERM, lambda *_: receive(None))
    # The pipe is the channel's alone: a library's stray print goes to standard error.
    channel, sys.stdout = Channel(sys.stdout.buffer), sys.stderr
    try:
        back_end = make(channel.send, sys.argv[-1] == "True")
        channel.listen(sys.stdin.buffer, receive)  # Only now: on Windows a waiting read can block a DLL's loading.
        try:
            run(back_end, calls, wake)
        finally:
            with contextlib.suppress(Exception):  # The desktop may be what has gone.
                back_end.close()
    except Exception as error:
        channel.send(Ending(describe(error)))
        channel.flush()
        os._exit(1)
    os._exit(0)


def run(back_end: BackEnd, calls: "queue.SimpleQueue[Any]", wake: Wakeup) -> None:
    """Until None comes in the place of a call: the tray has ended."""
    while True:
        back_end.serve(wake)
        wake.was_woken()
        while not calls.empty():
            if (call := calls.get()) is None:
                return
            getattr(back_end, call[0])(*call[1:])
