"""The relay's connection to one helper."""

import itertools
import math
import socket
import time
from typing import NamedTuple

from assistant.desktop.kde import relay_protocol
from assistant.desktop.kde.relay.context import GrabbedKey
from assistant.desktop.kde.relay_protocol import FieldStatus, KeyEvent, Notice, Request

# A helper lets its keys go by itself after two seconds without progress. One that takes twice as long has hung.
ANSWER_TIMEOUT_S = 4.0


class _Question(NamedTuple):
    """A key that a helper has been asked about, and when."""

    key: GrabbedKey
    asked_at: float


class HelperLink:
    """A helper, and the keys that wait for its answer. Nothing here waits for it."""

    def __init__(self, connection: socket.socket) -> None:
        connection.setblocking(False)
        self.wants_keys = False
        self.has_failed = False
        self._socket = connection
        self._questions: dict[int, _Question] = {}
        self._numbers = itertools.count()
        self._status: FieldStatus | None = None

    def fileno(self) -> int:
        return self._socket.fileno()

    @property
    def has_unanswered_keys(self) -> bool:
        return bool(self._questions)

    @property
    def deadline(self) -> float:
        """When it counts as hung, by `time.monotonic`."""
        oldest = next(iter(self._questions.values()), None)
        return oldest.asked_at + ANSWER_TIMEOUT_S if oldest else math.inf

    def ask(self, key: GrabbedKey) -> None:
        number = next(self._numbers)
        self._questions[number] = _Question(key, time.monotonic())
        self.send(KeyEvent(number, key.code, key.keysym, key.modifiers.mask, key.is_press))

    def answered(self, number: int) -> GrabbedKey | None:
        """Returns the key that an answer is for."""
        question = self._questions.pop(number, None)
        return question.key if question else None

    def tell(self, status: FieldStatus) -> None:
        if status != self._status:
            self._status = status
            self.send(status)

    def send(self, notice: Notice) -> None:
        try:
            relay_protocol.send(self._socket, notice)
        except OSError:  # It has ended, or has stopped reading.
            self.has_failed = True

    def receive(self) -> list[Request | Notice]:
        """Returns the messages that have arrived."""
        messages = []
        try:
            while True:
                messages.append(relay_protocol.receive(self._socket))
        except BlockingIOError:
            pass
        except OSError:
            self.has_failed = True
        return messages

    def close(self) -> list[GrabbedKey]:
        """Ends the connection. Returns the keys that got no answer, in their order."""
        self._socket.close()
        return [question.key for question in self._questions.values()]
