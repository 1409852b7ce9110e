"""Messages between the tray and its helper, over the helper's standard streams. Sending never waits."""

import contextlib
import pickle
import queue
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import IO, Any

# If this many messages wait, the other side is stuck.
BACKLOG = 1000


@dataclass(frozen=True)
class Ending:
    """The helper's last word."""

    cause: str


@dataclass(frozen=True)
class SecretField:
    """Was seen as a password field, which the next helper must know too."""

    field: str


class Channel:
    def __init__(self, writer: IO[bytes]) -> None:
        self._outbox: queue.Queue[object] = queue.Queue(BACKLOG)
        threading.Thread(target=self._write, args=(writer,), daemon=True).start()

    def listen(self, reader: IO[bytes], receive: Callable[[Any], None]) -> None:
        """`receive` is called in a thread of its own with each message, and with None once the other side ends."""
        threading.Thread(target=self._read, args=(reader, receive), daemon=True).start()

    def send(self, message: object) -> None:
        """When the other side is stuck, the oldest message gives way."""
        if self._outbox.full():
            with contextlib.suppress(queue.Empty):
                self._outbox.get_nowait()
        with contextlib.suppress(queue.Full):
            self._outbox.put_nowait(message)

    def close(self) -> None:
        self.send(None)

    def flush(self) -> None:
        """Waits a moment for what has been sent to be written."""
        written = threading.Event()
        self.send(written)
        written.wait(1)

    @staticmethod
    def _read(reader: IO[bytes], receive: Callable[[Any], None]) -> None:
        # Pickle is safe here: both ends are our own processes, and the pipes are private.
        with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError), reader:
            while True:
                receive(pickle.load(reader))
        receive(None)

    def _write(self, writer: IO[bytes]) -> None:
        with contextlib.suppress(OSError), writer:
            while (message := self._outbox.get()) is not None:
                if isinstance(message, threading.Event):
                    message.set()
                else:
                    writer.write(pickle.dumps(message))
                    writer.flush()
