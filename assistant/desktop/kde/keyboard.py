"""The keyboard on Plasma: the relay asks us about each key, and a taken one stays unanswered there."""

import contextlib
import socket
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from assistant.debug import log
from assistant.desktop.core.key_queue import KeyQueue
from assistant.desktop.core.pressed_keys import Key
from assistant.desktop.core.text import EditInterrupted
from assistant.desktop.kde import relay_protocol
from assistant.desktop.kde.relay_protocol import (
    FieldStatus,
    KeyAnswer,
    KeyEvent,
    Request,
    TapControl,
    WantKeys,
    Write,
    Written,
)
from assistant.desktop.linux.keys import ALT, HEAD_START_S, REPEAT_DELAY_S, SHORTCUT_MODIFIERS, chords_for
from assistant.desktop.linux.keysyms import COMPOSE_KEY, DEAD_KEYS, MODIFIER_KEYSYMS, ComposeFollower
from assistant.desktop.linux.sigcont import continue_on_input
from assistant.protocol.edit_failure import EditFailure

# For the relay and KWin to act on a request.
_REPLY_TIMEOUT_S = 0.5


class RelayedKey(NamedTuple):
    """A key, and the connection that its answer belongs on."""

    notice: KeyEvent
    connection: socket.socket


class KdeKeyboard:
    """The `KeySource` for Plasma: our end of the connection to the relay.

    A thread of its own, "relay", answers for each key, so that none waits for an application or the tray. The main
    thread reads what the relay has told from `status`.
    """

    def __init__(self, wake: Callable[[], None]) -> None:
        """`wake` wakes the main thread for any news other than a key that has gone on."""
        self.key_queue: KeyQueue[RelayedKey] = KeyQueue(self._answer_after_wait, wake, REPEAT_DELAY_S)
        self.status = FieldStatus()
        self.wants_keys = False
        # While the main thread has this set, each key press wakes it.
        self.wakes_on_key_press = False
        self._wake = wake
        self._departures_seen = 0
        self._connection: socket.socket | None = None
        self._compose = ComposeFollower()
        self._last_press_passed_at = 0.0
        self._written: Written | None = None
        self._has_news = threading.Condition()

    @property
    def is_connected(self) -> bool:
        return self._connection is not None

    def connect(self) -> bool:
        """Joins the relay, unless that is done. Returns False if none is running."""
        if self._connection:
            return True
        connection = relay_protocol.connect()
        if not connection:
            return False
        log.debug("Connected to the keyboard relay")
        continue_on_input(connection.fileno())
        self._connection = connection
        self.wants_keys = False
        threading.Thread(target=self._serve, args=(connection,), name="relay", daemon=True).start()
        return True

    def has_left_field(self) -> bool:
        """Returns whether the focus has left a field since the last call."""
        departures = self.status.departures
        has_left = departures != self._departures_seen
        self._departures_seen = departures
        return has_left

    def want_keys(self) -> FieldStatus:
        """Asks for the keys. Returns the status once they come to us, or the field is known to be none for us."""
        if not self.wants_keys:
            self.wants_keys = True
            self._send(WantKeys(True))
        with self._has_news:
            self._has_news.wait_for(lambda: self.status.has_keys or self.status.reason, _REPLY_TIMEOUT_S)
            return self.status

    def give_up_keys(self) -> None:
        if self.wants_keys:
            self.wants_keys = False
            self._send(WantKeys(False))

    def commit(self, text: str, has_focus: Callable[[], bool]) -> None:
        """Inserts the text in the place of any selection. Raises EditInterrupted if nothing was sent.

        If the field has left and come back, the text goes through its new context.
        """
        departures = self._departures_seen
        while not self._send_write(Write(text, 0, departures)):
            status = self.want_keys()
            if status.departures == departures:
                raise EditInterrupted(EditFailure.CANNOT_BE_TYPED)
            if status.reason or not status.has_keys or not has_focus():
                raise EditInterrupted(EditFailure.FOCUS_LEFT)
            departures = status.departures

    def type(self, text: str, backspaces: int) -> None:
        """Types the Backspaces and the text. Raises EditInterrupted if nothing was sent."""
        if not self._send_write(Write(text, backspaces, self._departures_seen)):
            raise EditInterrupted(EditFailure.CANNOT_BE_TYPED)

    def flush(self) -> None:
        """Does nothing: the relay sends each key on as soon as it has the answer."""

    def blocks_application(self) -> bool:
        return False

    def mask_lone_alt(self, event: RelayedKey) -> None:
        if event.notice.mask & ALT:
            self._send(TapControl())

    def close(self) -> None:
        if connection := self._connection:
            with contextlib.suppress(OSError):  # The relay has ended first.
                connection.shutdown(socket.SHUT_RDWR)

    def _send_write(self, write: Write) -> bool:
        self.key_queue.still_working()
        with self._has_news:
            self._written = None
            self._send(write)
            written = self._has_news.wait_for(lambda: self._written, _REPLY_TIMEOUT_S)
        if not written:
            raise EditInterrupted(EditFailure.NO_ANSWER)
        return written.was_sent

    def _send(self, request: Request) -> None:
        if connection := self._connection:
            _send_on(connection, request)

    def _answer_after_wait(self, key: Key[RelayedKey], passes: bool) -> None:
        """Qt inserts a composed letter at once, ahead of any keys that came just before it, so those go first."""
        keysym = key.event.notice.keysym
        if key.is_press and (keysym in DEAD_KEYS or keysym == COMPOSE_KEY):
            time.sleep(max(0, self._last_press_passed_at + HEAD_START_S - time.monotonic()))
        self._answer(key, passes)

    def _answer(self, key: Key[RelayedKey], passes: bool) -> None:
        if passes and key.is_press:
            self._last_press_passed_at = time.monotonic()
        relayed = key.event
        _send_on(relayed.connection, KeyAnswer(relayed.notice.number, passes))

    def _serve(self, connection: socket.socket) -> None:
        """The thread "relay", which runs until the connection ends."""
        try:
            while True:
                match relay_protocol.receive(connection):
                    case KeyEvent() as event:
                        self._offer(RelayedKey(event, connection))
                    case FieldStatus() as status:
                        self._follow_status(status)
                    case Written() as written:
                        with self._has_news:
                            self._written = written
                            self._has_news.notify()
        except OSError as error:
            log.debug("The connection to the keyboard relay has ended: %s", error)
        self.key_queue.let_all_go()  # The relay has passed them on, so an edit that is under way must stop.
        self._follow_status(FieldStatus(departures=self.status.departures + 1))
        self._connection = None
        connection.close()
        self._wake()

    def _follow_status(self, status: FieldStatus) -> None:
        if status.departures != self.status.departures or not status.has_keys:
            self.key_queue.leave_field()
            self._compose.reset()
        with self._has_news:
            self.status = status
            self._has_news.notify()
        self._wake()

    def _offer(self, relayed: RelayedKey) -> None:
        event = relayed.notice
        is_modifier = event.keysym in MODIFIER_KEYSYMS
        chords = chords_for(event.keysym, event.code, event.mask)
        key = Key(relayed, event.code, event.is_press, is_modifier, chords, typed=lambda: self._typed_by(event))
        if self.key_queue.admit(key):
            self._answer(key, passes=True)
        if event.is_press and self.wakes_on_key_press:
            self._wake()

    def _typed_by(self, event: KeyEvent) -> str | None:
        """The application gets the keys themselves, and composes dead keys by itself."""
        return None if event.mask & SHORTCUT_MODIFIERS else self._compose.typed_by(event.keysym)


def _send_on(connection: socket.socket, request: Request) -> None:
    with contextlib.suppress(OSError):  # The relay has ended, which our thread notices and logs.
        relay_protocol.send(connection, request)
