"""Our IBus engine. A thread of its own answers for each key, so that none waits for an application or the tray."""

import contextlib
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from jeepney import DBusAddress, HeaderFields, MessageType, new_error, new_method_call, new_method_return, new_signal
from jeepney.io.threading import open_dbus_connection

from assistant.desktop.gate import Gate, Key
from assistant.desktop.ibus.keys import (
    ALT,
    COMMAND,
    MEANINGFUL,
    RELEASE,
    Event,
    key_of,
    means_the_same,
    modifiers_after,
)
from assistant.desktop.linux.ibus_daemon import IBUS
from assistant.desktop.linux.keysyms import Composer, character_of
from assistant.engine.desktop import NOWHERE, Off, Rect
from assistant.program import COMMAND as PROGRAM
from assistant.program import NAME

_ENGINE = DBusAddress("/org/freedesktop/IBus/Engine/1", interface="org.freedesktop.IBus.Engine")
# IBus's purposes of a field, and its hint that nothing typed there may be kept.
_PURPOSES = {5: Off.ADDRESS, 6: Off.ADDRESS, 8: Off.PASSWORD, 9: Off.PASSWORD, 10: Off.INNER_TERMINAL}
_PRIVATE = 1 << 11
# Seconds that a key is given to reach its application before text follows it.
_HEAD_START = 0.03
# Half of GNOME's default, for those who have shortened it.
_REPEAT_DELAY = 0.25
_CONTROL, _NO_KEY = Event(0xFFE3, 29, 0), Event(0xFFFFFF, 240, RELEASE)


class InputMethod:
    def __init__(self, address: str, ring: Callable[[], None]) -> None:
        """`ring` is called when there is news other than a key that has gone on."""
        # `doctor` runs a second one beside the tray's.
        self.name, self._ring = f"{PROGRAM}-{os.getpid()}", ring
        self.gate = Gate(self._deliver, ring, _REPEAT_DELAY)
        self.caret, self.has_ended = NOWHERE, False
        self.off: Off | None = None
        # How often the focus has left a field, and whether a key has come since that was last asked.
        self.departures, self.was_typed_in, self.rings_for_keys = 0, False, False
        self._composer, self._modifiers, self._passed_at = Composer(), 0, 0.0
        self._connection = open_dbus_connection(address)
        _wake_when_stopped(self._connection.sock.fileno())
        self._connection.send(new_method_call(IBUS, "RegisterComponent", "v", (_component(self.name),)))
        while self._connection.receive(timeout=10).header.message_type is MessageType.signal:
            pass
        threading.Thread(target=self._serve, name="ibus", daemon=True).start()

    def write(self, text: str) -> None:
        attributes: object = "(sa{sv}av)", ("IBusAttrList", {}, [])
        self._send(new_signal(_ENGINE, "CommitText", "v", (("(sa{sv}sv)", ("IBusText", {}, text, attributes)),)))
        self._forward(_NO_KEY)  # Or GNOME may send two texts as one change, of which the application keeps the last.

    def press(self, event: Event) -> None:
        self._forward(event)
        self._forward(Event(event.keysym, event.code, event.state | RELEASE))

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._connection.sock.shutdown(socket.SHUT_RDWR)

    def modifiers_are_as_in(self, event: Event) -> bool:
        """A key that comes late gets the modifiers that are down by then, whatever it was sent with."""
        return not (event.state ^ self._modifiers) & MEANINGFUL

    def mask(self, event: Event) -> None:
        """Follows a taken key. Or the application sees Alt tapped alone, and opens its menu."""
        if event.state & ALT:
            self.press(_CONTROL)

    def _deliver(self, key: Key[Event], passes: bool) -> None:
        """A letter whose modifiers have changed goes as text. Text overtakes keys, so the letters before it do too."""
        event = key.event
        if passes and key.is_press and not key.is_modifier:
            letters = [each.event for each in self.gate.waiting() if each.is_press and _letter_of(each.event)]
            if (letter := _letter_of(event)) and not all(map(self.modifiers_are_as_in, letters)):
                time.sleep(max(0, self._passed_at + _HEAD_START - time.monotonic()))
                self.write(letter)
                passes = False
            else:
                # Any other key is better lost than changed: Ctrl+S would type a letter, and Shift+Enter send a message.
                passes = self.modifiers_are_as_in(event) or means_the_same(event, self._modifiers)
                self._passed_at = time.monotonic()
        self._send(new_method_return(event.call, "b", (not passes,)))

    def _forward(self, event: Event) -> None:
        self._send(new_signal(_ENGINE, "ForwardKeyEvent", "uuu", (event.keysym, event.code, event.state)))

    def _send(self, message: Any) -> None:
        with contextlib.suppress(OSError):  # The thread notices that the daemon has ended.
            self._connection.send(message)

    def _serve(self) -> None:
        try:
            while True:
                if (call := self._connection.receive()).header.message_type is MessageType.method_call:
                    self._answer(call)
        except OSError:
            pass
        finally:
            self.has_ended = True
            self._connection.close()
            self._ring()

    def _answer(self, call: Any) -> None:
        answer = new_method_return(call)
        match call.header.fields[HeaderFields.member], call.body:
            case "ProcessKeyEvent", body:
                self._hear(Event(body[0], body[1], body[2], call))
                return
            case "CreateEngine", _:
                answer = new_method_return(call, "o", (_ENGINE.object_path,))
            case "SetCursorLocation", body:
                self.caret = Rect(body[0], body[1], 1, body[3]) if body[3] else NOWHERE
            case "Set", (_, "ContentType", (_, (purpose, hints))):
                self.off = Off.UNKNOWN_KIND if hints & _PRIVATE else _PURPOSES.get(purpose)
            case "FocusOut", _:
                self.departures += 1
                self._composer.end_composing()
                self.gate.take({})
            case "Reset", _:  # After a click.
                self.gate.heard.lose_track()
            case "GetAll", _:
                answer = new_method_return(call, "a{sv}", ({},))
            case "Get", _:
                answer = new_error(call, "org.freedesktop.DBus.Error.UnknownProperty")
        self._send(answer)
        self._ring()

    def _hear(self, event: Event) -> None:
        key = key_of(event, self._composer)
        self._modifiers = modifiers_after(event)
        if self.gate.admit(key):
            self._send(new_method_return(event.call, "b", (False,)))
        if key.is_press and self.rings_for_keys:
            self.was_typed_in = True
            self._ring()


def _letter_of(event: Event) -> str:
    letter = character_of(event.keysym)
    return letter if letter.isprintable() and not event.state & COMMAND else ""


def _component(engine: str) -> tuple[str, tuple[object, ...]]:
    """The layout "default" is whichever the user has on."""
    about = engine, NAME, "", "en", "MIT", "", "", "default", 0, *[""] * 8
    description = "(sa{sv}ssssssssussssssss)", ("IBusEngineDesc", {}, *about)
    return "(sa{sv}ssssssssavav)", ("IBusComponent", {}, engine, NAME, *[""] * 6, [], [description])


def _wake_when_stopped(descriptor: int) -> None:
    """GNOME keeps each key until we answer. So a key's arrival makes the kernel continue us, if we were stopped."""
    if sys.platform == "linux":
        import fcntl

        fcntl.fcntl(descriptor, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(descriptor, fcntl.F_SETSIG, signal.SIGCONT)
        fcntl.fcntl(descriptor, fcntl.F_SETFL, fcntl.fcntl(descriptor, fcntl.F_GETFL) | os.O_ASYNC)
