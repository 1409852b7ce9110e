"""The channel between the tray and its helper: pickled messages over the helper's standard streams."""

import contextlib
import pickle
import queue
import threading
from collections.abc import Callable
from typing import IO, Generic, TypeVar

from assistant.debug import log

Sent = TypeVar("Sent")
Received = TypeVar("Received")
# If this many messages wait, the other side is stuck.
MOST_WAITING_MESSAGES = 1000
_FLUSH_TIMEOUT_S = 1.0


class Channel(Generic[Sent, Received]):
    """One end of the channel. A thread of its own writes, so that sending never waits for the other side."""

    def __init__(self, writer: IO[bytes]) -> None:
        # Beside messages, it holds an Event for each `flush`, and None for `close`.
        self._outbox: queue.Queue[Sent | threading.Event | None] = queue.Queue(MOST_WAITING_MESSAGES)
        threading.Thread(target=self._write, args=(writer,), name="channel writer", daemon=True).start()

    def listen(self, reader: IO[bytes], receive: Callable[[Received | None], None]) -> None:
        """Has `receive` called in a new thread with each message, and with None once the other side ends."""
        threading.Thread(target=self._read, args=(reader, receive), name="channel reader", daemon=True).start()

    def send(self, message: Sent) -> None:
        """Sends the message. When the other side is stuck, the oldest one gives way."""
        self._put(message)

    def send_if_room(self, message: Sent) -> None:
        """Sends a message that may be lost. It never makes another one give way."""
        if self._outbox.qsize() < MOST_WAITING_MESSAGES // 2:
            self._put(message)

    def flush(self) -> None:
        """Waits a moment for what has been sent to be written."""
        written = threading.Event()
        self._put(written)
        written.wait(_FLUSH_TIMEOUT_S)

    def close(self) -> None:
        """Closes the stream after what has been sent, which tells the other side that this one has ended."""
        self._put(None)

    def _put(self, item: Sent | threading.Event | None) -> None:
        # Another thread may empty or fill the outbox between any two of these steps.
        if self._outbox.full():
            with contextlib.suppress(queue.Empty):
                self._outbox.get_nowait()
        with contextlib.suppress(queue.Full):
            self._outbox.put_nowait(item)

    @staticmethod
    def _read(reader: IO[bytes], receive: Callable[[Received | None], None]) -> None:
        try:
            with reader:
                while True:
                    # Pickle is safe here: both ends are our own processes, and the pipes are private.
                    receive(pickle.load(reader))
        except EOFError:
            pass
        except (OSError, pickle.UnpicklingError) as error:
            log.debug("The channel cannot be read: %s", error)
        receive(None)

    def _write(self, writer: IO[bytes]) -> None:
        try:
            with writer:
                while (item := self._outbox.get()) is not None:
                    if isinstance(item, threading.Event):
                        item.set()
                    else:
                        writer.write(pickle.dumps(item))
                        writer.flush()
        except OSError as error:
            log.debug("The channel cannot be written: %s", error)
