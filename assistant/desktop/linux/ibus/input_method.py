"""Our IBus engine. A thread of its own answers for each key, so that none waits for an application or the tray."""

import contextlib
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from jeepney import HeaderFields, MessageType, new_error, new_method_call, new_method_return
from jeepney.bus_messages import message_bus
from jeepney.io.threading import open_dbus_connection

from assistant.desktop.core.key_queue import KeyQueue
from assistant.desktop.linux.ibus.client import Client, gnome_version
from assistant.desktop.linux.ibus.compose_table import ComposeTable
from assistant.desktop.linux.ibus.composing import Composition, Step
from assistant.desktop.linux.ibus.daemon import IBUS, PATIENCE
from assistant.desktop.linux.ibus.delivery import Delivery
from assistant.desktop.linux.ibus.extensions import Extensions
from assistant.desktop.linux.ibus.keys import ALT, COMMAND, RELEASE, Event, key_of, modifiers_after
from assistant.desktop.linux.ibus.signals import ENGINE, Signals
from assistant.program import COMMAND as PROGRAM
from assistant.program import NAME
from assistant.protocol.desktop import NOWHERE, Off, Rect

# IBus's purposes of a field, and its hints that nothing typed there may be kept, and that the text is hidden.
_PURPOSES = {5: Off.ADDRESS, 6: Off.ADDRESS, 8: Off.PASSWORD, 9: Off.PASSWORD, 10: Off.INNER_TERMINAL}
_PRIVATE, _HIDDEN_TEXT = 1 << 11, 1 << 12
# Half of GNOME's default, for those who have shortened it.
_REPEAT_DELAY = 0.25
_CONTROL = Event(0xFFE3, 29, 0)
# Has the daemon name the client with each focus.
_FOCUS_ID = "b", True


class InputMethod:
    """The engine's side of its talk with the daemon: the keys, the focus and the kind of field."""

    def __init__(self, address: str, ring: Callable[[], None]) -> None:
        """`wake` is called when there is news other than a key that has gone on."""
        # `doctor` runs a second one beside the tray's.
        self.name, self._ring = f"{PROGRAM}-{os.getpid()}", ring
        self.caret, self.has_ended = NOWHERE, False
        # How often the focus has left a field, and whether a key has come since that was last asked.
        self.departures, self.was_typed_in, self.rings_for_keys = 0, False, False
        self._off_for_content: Off | None = None
        self._composition = Composition(ComposeTable())
        self._extensions = Extensions()
        self._has_caught_up = threading.Event()
        self._connection = open_dbus_connection(address)
        self._signals = Signals(self._connection)
        self.delivery: Delivery = Delivery(self._signals, Client(gnome_version()), lambda: self.key_queue.waiting())
        self.key_queue: KeyQueue[Event] = KeyQueue(self.delivery.deliver, ring, _REPEAT_DELAY)
        _wake_when_stopped(self._connection.sock.fileno())
        self._connection.send(new_method_call(IBUS, "RegisterComponent", "v", (_component(self.name),)))
        while self._connection.receive(timeout=10).header.message_type is MessageType.signal:
            pass
        threading.Thread(target=self._serve, name="ibus", daemon=True).start()

    @property
    def off(self) -> Off | None:
        """The reason that IBus gives not to help in the focused field."""
        return self._off_for_content or (Off.INPUT_METHOD if self._extensions.active else None)

    @property
    def is_in_secret_field(self) -> bool:
        return self._off_for_content in (Off.PASSWORD, Off.UNKNOWN_KIND)

    @property
    def has_keys_in_hand(self) -> bool:
        """Whether keys of the user's would be lost if another engine took over now."""
        return self._composition.is_open or self.key_queue.is_holding()

    def catch_up(self) -> bool:
        """Waits until all that the daemon has sent so far is dealt with. Returns False if it does not answer."""
        self._has_caught_up.clear()
        self._signals.send(message_bus.GetId())
        return self._has_caught_up.wait(PATIENCE)

    def write(self, text: str) -> None:
        self._signals.commit(text)

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._connection.sock.shutdown(socket.SHUT_RDWR)

    def mask(self, event: Event) -> None:
        """Follows a key that we keep. Or the application sees Alt tapped alone, and opens its menu."""
        if event.state & ALT:
            self._signals.forward(_CONTROL)
            self._signals.forward(replace(_CONTROL, state=RELEASE))

    def _serve(self) -> None:
        try:
            while True:
                message = self._connection.receive()
                if message.header.message_type is MessageType.method_call:
                    self._answer(message)
                elif message.header.message_type is not MessageType.signal:
                    self._has_caught_up.set()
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
                self._extensions.active = ""
                answer = new_method_return(call, "o", (ENGINE.object_path,))
            case "SetCursorLocation", body:
                self.caret = Rect(body[0], body[1], 1, body[3]) if body[3] else NOWHERE
            case "Set", (_, "ContentType", (_, (purpose, hints))):
                is_private = hints & (_PRIVATE | _HIDDEN_TEXT)
                self._off_for_content = Off.UNKNOWN_KIND if is_private else _PURPOSES.get(purpose)
            case "FocusIn", _:
                self.delivery.client = Client(self.delivery.client.gnome_version)
            case "FocusInId", (_, name):
                self.delivery.client = replace(self.delivery.client, name=name)
            case (("FocusOut" | "FocusOutId"), _):
                self.departures += 1
                self._cancel_composition()
                self.key_queue.take({})
            case "Reset", _:  # After a click, or an edit of ours, which must not cost a dead key that waits for it.
                if not self.key_queue.is_holding():
                    self._cancel_composition()
                self.key_queue.typed_keys.lose_track()
            case "PanelExtensionRegisterKeys", (shortcuts,):
                self._extensions.register(shortcuts)
            case "PanelExtensionReceived", (event,):
                self._extensions.follow(event)
            case "GetAll", _:
                answer = new_method_return(call, "a{sv}", ({"FocusId": _FOCUS_ID},))
            case "Get", (_, "FocusId"):
                answer = new_method_return(call, "v", (_FOCUS_ID,))
            case "Get", _:
                answer = new_error(call, "org.freedesktop.DBus.Error.UnknownProperty")
        self._signals.send(answer)
        self._ring()

    def _cancel_composition(self) -> None:
        self._composition.cancel()
        self.delivery.drop_preedit()

    def _hear(self, event: Event) -> None:
        if event.is_press and not event.is_modifier:
            event = self._with_effect(event)
        self.delivery.modifiers = modifiers_after(event)
        if self.key_queue.admit(key_of(event, self.delivery.client.keeps_modifiers)):
            self.delivery.deliver_at_once(event)
        if event.is_press and self.rings_for_keys:
            self.was_typed_in = True
            self._ring()
        elif event.step:
            self._ring()

    def _with_effect(self, event: Event) -> Event:
        """Adds what a key press does in the engine itself. That takes effect when the key's turn comes."""
        if switch := self._extensions.press(event):
            self._composition.cancel()
            self.key_queue.take({})
            return replace(event, step=Step(), switch=switch)
        return event if event.state & COMMAND else replace(event, step=self._composition.press(event.keysym))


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
