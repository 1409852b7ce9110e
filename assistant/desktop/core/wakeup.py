"""Wakes the helper's main thread from another one."""

import contextlib
import socket
import weakref


class Wakeup:
    def __init__(self) -> None:
        self._ear, self._tongue = socket.socketpair()
        for end in (self._ear, self._tongue):
            end.setblocking(False)
            weakref.finalize(self, end.close)
        with contextlib.suppress(OSError):  # On Windows the pair is TCP, which would gather small writes.
            self._tongue.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def fileno(self) -> int:
        return self._ear.fileno()

    def wake(self) -> None:
        with contextlib.suppress(BlockingIOError):
            self._tongue.send(b".")

    def was_woken(self) -> bool:
        try:
            return bool(self._ear.recv(65536))
        except BlockingIOError:
            return False
