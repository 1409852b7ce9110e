"""The way for another thread to wake the helper's main thread."""

import contextlib
import socket
import weakref
from typing import Protocol

_MOST_READ_BYTES = 65536


class Readable(Protocol):
    """Anything that `select` can wait for."""

    def fileno(self) -> int: ...


class Wakeup:
    """A flag that `select` can wait for, beside sockets."""

    def __init__(self) -> None:
        self._receiver, self._sender = socket.socketpair()
        for end in (self._receiver, self._sender):
            end.setblocking(False)
            weakref.finalize(self, end.close)
        # On Windows the pair is TCP, which would gather small writes. Elsewhere the option does not exist.
        with contextlib.suppress(OSError):
            self._sender.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def fileno(self) -> int:
        return self._receiver.fileno()

    def wake(self) -> None:
        """Sets the flag. This never waits."""
        with contextlib.suppress(BlockingIOError):  # A full socket is readable already.
            self._sender.send(b".")

    def was_woken(self) -> bool:
        """Clears the flag, and returns whether it was set."""
        try:
            return bool(self._receiver.recv(_MOST_READ_BYTES))
        except BlockingIOError:
            return False
