"""Our IBus engine: the object that the daemon calls for each key, and for each change of the focused field."""

import os
import socket
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from jeepney import HeaderFields, MessageType, new_error, new_method_call, new_method_return
from jeepney.bus_messages import message_bus
from jeepney.io.threading import open_dbus_connection

from assistant.debug import NotTyped, log
from assistant.desktop.core.key_queue import KeyQueue
from assistant.desktop.core.text import EditInterrupted
from assistant.desktop.linux.dbus import SETUP_TIMEOUT_S, variant_value
from assistant.desktop.linux.ibus.client import IBusClient, gnome_version
from assistant.desktop.linux.ibus.compose_table import ComposeTable
from assistant.desktop.linux.ibus.composing import ComposeStep, Composition
from assistant.desktop.linux.ibus.daemon import CALL_TIMEOUT_S, IBUS
from assistant.desktop.linux.ibus.delivery import KeyDelivery
from assistant.desktop.linux.ibus.extensions import PanelExtensions
from assistant.desktop.linux.ibus.keys import RELEASE, IBusKeyEvent, key_of
from assistant.desktop.linux.ibus.objects import component
from assistant.desktop.linux.ibus.signals import ENGINE, IBusSignals
from assistant.desktop.linux.keys import ALT, REPEAT_DELAY_S, SHORTCUT_MODIFIERS, mask_after
from assistant.desktop.linux.sigcont import continue_on_input
from assistant.program import COMMAND
from assistant.protocol.edit_failure import EditFailure
from assistant.protocol.off import Off
from assistant.protocol.snapshot import NOWHERE, Rect

# By a field's IBusInputPurpose.
_OFF_BY_PURPOSE = {
    5: Off.ADDRESS,  # URL
    6: Off.ADDRESS,  # EMAIL
    8: Off.PASSWORD,  # PASSWORD
    9: Off.PASSWORD,  # PIN
    10: Off.INNER_TERMINAL,  # TERMINAL
}
# A field's hints that nothing typed there may be kept, and that its text is hidden.
_PRIVATE_HINT = 1 << 11
_HIDDEN_TEXT_HINT = 1 << 12
_LEFT_CONTROL = IBusKeyEvent(keysym=0xFFE3, code=29, state=0)
# With FocusId, the daemon names the client at each change of the focus.
_PROPERTIES = {"FocusId": ("b", True)}


class IBusEngine:
    """The engine's side of its talk with the daemon: the keys, the focus and the kind of field.

    GNOME holds each key back until we have answered for it. So a thread of its own, "ibus", answers the daemon, and
    no key waits for an application or the tray. For a call of ProcessKeyEvent, that thread:

    1. works out what the key does in the engine itself, as a dead key or an extension's shortcut;
    2. offers it to `key_queue`;
    3. answers at once if the queue lets it pass. A taken key, or one that comes during an edit, stays unanswered
       until the queue hands it to `delivery`.

    The main thread reads what the daemon has told from this object's attributes.
    """

    def __init__(self, address: str, wake: Callable[[], None]) -> None:
        """`address` is the daemon's. `wake` wakes the main thread for any news other than a key that has gone on."""
        # `doctor` runs a second engine beside the tray's, so each needs a name of its own.
        self.name = f"{COMMAND}-{os.getpid()}"
        self.caret = NOWHERE
        self.has_ended = False
        # How often the focus has left a field.
        self._focus_outs = 0
        self._focus_outs_seen = 0
        # While the main thread has this set, each key press wakes it and sets `was_typed_in`, which it then clears.
        self.wakes_on_key_press = False
        self.was_typed_in = False
        self._wake = wake
        self._off_for_content: Off | None = None
        self._composition = Composition(ComposeTable())
        self._extensions = PanelExtensions()
        self._has_caught_up = threading.Event()
        self._connection = open_dbus_connection(address)
        self._signals = IBusSignals(self._connection)
        client = IBusClient(gnome_version())
        self.delivery: KeyDelivery = KeyDelivery(self._signals, client, lambda: self.key_queue.waiting())
        self.key_queue: KeyQueue[IBusKeyEvent] = KeyQueue(self.delivery.deliver, wake, REPEAT_DELAY_S)
        continue_on_input(self._connection.sock.fileno())
        self._register()
        log.debug("The IBus engine is registered, under GNOME %s", client.gnome_version)
        threading.Thread(target=self._serve, name="ibus", daemon=True).start()

    @property
    def off(self) -> Off | None:
        """The reason that IBus gives not to help in the focused field."""
        if self._off_for_content:
            return self._off_for_content
        return Off.INPUT_METHOD if self._extensions.active else None

    @property
    def is_in_secret_field(self) -> bool:
        return self._off_for_content in (Off.PASSWORD, Off.UNKNOWN_KIND)

    @property
    def has_pending_keys(self) -> bool:
        """Whether keys of the user's would be lost if another engine took over now."""
        return self._composition.is_open or self.key_queue.is_holding()

    def catch_up(self) -> bool:
        """Waits until all that the daemon has sent so far is dealt with. Returns False if it does not answer.

        Any call does for that, because its reply reaches the engine's thread after all earlier messages.
        """
        self._has_caught_up.clear()
        self._signals.send(message_bus.GetId())
        return self._has_caught_up.wait(CALL_TIMEOUT_S)

    def write(self, text: str, has_focus: Callable[[], bool] = lambda: False) -> None:
        """Types the text in the place of any selection. Raises EditInterrupted if the focus has gone elsewhere."""
        if self._focus_outs != self._focus_outs_seen and not self._has_focus_returned(has_focus):
            raise EditInterrupted(EditFailure.FOCUS_LEFT)
        self._signals.commit(text)

    def has_left_field(self) -> bool:
        """Returns whether the focus has left a field since the last call."""
        focus_outs = self._focus_outs
        has_left = focus_outs != self._focus_outs_seen
        self._focus_outs_seen = focus_outs
        return has_left

    def close(self) -> None:
        """Leaves the daemon, which ends the engine's thread."""
        try:
            self._connection.sock.shutdown(socket.SHUT_RDWR)
        except OSError as error:
            log.debug("The connection to IBus had already ended: %s", error)

    def mask_lone_alt(self, event: IBusKeyEvent) -> None:
        """Taps Ctrl if the key was pressed with Alt."""
        if event.state & ALT:
            self._signals.forward(_LEFT_CONTROL)
            self._signals.forward(replace(_LEFT_CONTROL, state=RELEASE))

    def _has_focus_returned(self, has_focus: Callable[[], bool]) -> bool:
        """Returns whether the field has the focus again, and has not lost it while it was asked."""
        if not self.catch_up():
            return False
        focus_outs = self._focus_outs
        return has_focus() and self.catch_up() and self._focus_outs == focus_outs

    def _register(self) -> None:
        """Tells the daemon of the engine, and waits for its reply."""
        self._connection.send(new_method_call(IBUS, "RegisterComponent", "v", (component(self.name),)))
        while self._connection.receive(timeout=SETUP_TIMEOUT_S).header.message_type is MessageType.signal:
            pass

    def _serve(self) -> None:
        """The engine's thread, which runs until the connection ends."""
        try:
            while True:
                message = self._connection.receive()
                if message.header.message_type is MessageType.method_call:
                    self._handle_call(message)
                elif message.header.message_type is not MessageType.signal:  # The reply that `catch_up` waits for.
                    self._has_caught_up.set()
        except OSError as error:
            log.debug("The connection to IBus has ended: %s", error)
        finally:
            self.has_ended = True
            self._connection.close()
            self._wake()

    def _handle_call(self, call: Any) -> None:
        method = call.header.fields[HeaderFields.member]
        if method == "ProcessKeyEvent":
            keysym, code, state = call.body
            self._handle_key(IBusKeyEvent(keysym, code, state, call))
            return
        self._follow_field(method, call.body)
        self._follow_extensions(method, call.body)
        self._signals.send(_reply_to(call, method))
        self._wake()

    def _follow_field(self, method: str, arguments: tuple[Any, ...]) -> None:
        """Takes note of a call that tells of the focus, the caret or the kind of field."""
        match method, arguments:
            case "SetCursorLocation", (x, y, _width, height):
                self.caret = Rect(x, y, 1, height) if height else NOWHERE
            case "Set", (_interface, "ContentType", content_type):
                self._off_for_content = _off_for(*variant_value(content_type))
            case "FocusIn", _:
                self.delivery.client = IBusClient(self.delivery.client.gnome_version)
            case "FocusInId", (_context, client_name):
                log.debug("The IBus client %s has the focus", NotTyped(client_name))
                self.delivery.client = replace(self.delivery.client, name=client_name)
            case (("FocusOut" | "FocusOutId"), _):
                self._focus_outs += 1
                self._cancel_composition()
                self.key_queue.leave_field()
            case "Reset", _:
                # It follows a click, or an edit of ours, which must not cost a dead key that waits for that edit.
                if not self.key_queue.is_holding():
                    self._cancel_composition()
                self.key_queue.typed_keys.lose_track()

    def _follow_extensions(self, method: str, arguments: tuple[Any, ...]) -> None:
        match method, arguments:
            case "CreateEngine", _:
                self._extensions.active = ""
            case "PanelExtensionRegisterKeys", (shortcuts,):
                self._extensions.register(shortcuts)
            case "PanelExtensionReceived", (event,):
                self._extensions.follow(event)

    def _cancel_composition(self) -> None:
        self._composition.cancel()
        self.delivery.drop_preedit()

    def _handle_key(self, event: IBusKeyEvent) -> None:
        if event.is_press and not event.is_modifier:
            event = self._with_effect(event)
        self.delivery.modifiers = mask_after(event.state, event.keysym, event.is_press)
        if self.key_queue.admit(key_of(event, self.delivery.client.keeps_modifiers)):
            self.delivery.deliver_at_once(event)
        if event.is_press and self.wakes_on_key_press:
            self.was_typed_in = True
            self._wake()
        elif event.step:
            self._wake()

    def _with_effect(self, event: IBusKeyEvent) -> IBusKeyEvent:
        """Adds what a key press does in the engine itself. The application sees that when the key's turn comes."""
        if switch := self._extensions.press(event):
            self._composition.cancel()
            self.key_queue.take({})
            return replace(event, step=ComposeStep(), switch=switch)
        if event.state & SHORTCUT_MODIFIERS:
            return event
        return replace(event, step=self._composition.press(event.keysym))


def _reply_to(call: Any, method: str) -> Any:
    """Returns the reply to any call but ProcessKeyEvent. Most need only an empty one."""
    match method, call.body:
        case "CreateEngine", _:
            return new_method_return(call, "o", (ENGINE.object_path,))
        case "GetAll", _:
            return new_method_return(call, "a{sv}", (_PROPERTIES,))
        case "Get", (_interface, name) if name in _PROPERTIES:
            return new_method_return(call, "v", (_PROPERTIES[name],))
        case "Get", _:
            return new_error(call, "org.freedesktop.DBus.Error.UnknownProperty")
        case _:
            return new_method_return(call)


def _off_for(purpose: int, hints: int) -> Off | None:
    if hints & (_PRIVATE_HINT | _HIDDEN_TEXT_HINT):
        return Off.UNKNOWN_KIND
    return _OFF_BY_PURPOSE.get(purpose)
