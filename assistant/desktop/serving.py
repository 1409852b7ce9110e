"""The helper process's main loop, for any back end."""

import os
import queue
import signal
import socket
import sys
from collections.abc import Callable
from typing import Any, NoReturn

from assistant.desktop.base import BackEnd
from assistant.desktop.channel import Channel, Ending
from assistant.errors import describe


def serve(make: Callable[[Callable[[object], None], bool], BackEnd]) -> NoReturn:
    """`make` takes the way to report, and whether our own windows are to be ignored."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.setswitchinterval(0.001)  # A key's thread waits no longer than this for the interpreter.
    calls: queue.SimpleQueue[Any] = queue.SimpleQueue()
    wake, bell = socket.socketpair()

    def receive(call: Any) -> None:
        calls.put(call)
        bell.send(b".")

    # The pipe is the channel's alone: a library's stray print goes to standard error.
    pipe, sys.stdout = sys.stdout.buffer, sys.stderr
    channel = Channel(sys.stdin.buffer, pipe, receive)
    try:
        back_end = make(channel.send, sys.argv[-1] == "True")
        while True:
            back_end.serve(wake)
            while not calls.empty():
                wake.recv(1)
                if (call := calls.get()) is None:  # The tray has ended.
                    back_end.close()
                    os._exit(0)
                getattr(back_end, call[0])(*call[1:])
    except Exception as error:
        channel.send(Ending(describe(error)))
        channel.flush()
        os._exit(1)
