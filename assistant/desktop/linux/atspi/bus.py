"""The connection to the accessibility bus (AT-SPI), on which applications show their widgets and text."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from jeepney import (
    DBusAddress,
    DBusErrorResponse,
    HeaderFields,
    MatchRule,
    MessageFlag,
    MessageType,
    Properties,
    new_method_call,
)
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from assistant.debug import log
from assistant.desktop.core.text import NoAnswer
from assistant.desktop.linux.atspi.flag import FlagWatch, may_register
from assistant.desktop.linux.dbus import SETUP_TIMEOUT_S, UNREACHABLE_ERRORS, variant_value, waiting_messages
from assistant.errors import UserError
from assistant.settings.values import application_key

# An application that takes longer than this to answer is left alone.
CALL_TIMEOUT_S = 0.5
# The member of the signal that stands for the reply to `ping`.
ANSWERED = "Answered"
_INTERFACE_PREFIX = "org.a11y.atspi."
_ROOT_PATH = "/org/a11y/atspi/accessible/root"
_REGISTRY = DBusAddress("/org/a11y/atspi/registry", "org.a11y.atspi.Registry", "org.a11y.atspi.Registry")
# The service on the session bus that knows the accessibility bus's address.
_LAUNCHER = DBusAddress("/org/a11y/bus", "org.a11y.Bus", "org.a11y.Bus")
_EVENTS = (
    "object:state-changed:focused",
    "object:text-caret-moved",
    "object:text-changed",
    "object:text-selection-changed",
    "window:activate",
    "window:deactivate",
)
_NO_BUS = (
    "Text fields cannot be read: there is no accessibility bus. "
    "Install at-spi2-core, and start Typing Assistant inside your desktop session."
)
_RESTARTED = (
    "The accessibility bus restarted, and the assistant is joining it again. "
    "An application that gets no suggestions now needs a restart."
)


class Accessible(NamedTuple):
    """The address of an object on the bus, such as a window or a field."""

    bus_name: str
    path: str

    @property
    def application(self) -> "Accessible":
        """The root object of its application."""
        return Accessible(self.bus_name, _ROOT_PATH)


class AtspiCall(NamedTuple):
    """A call of a method, such as `AtspiCall("Text.GetText", "ii", (0, 5))`."""

    method: str
    signature: str | None
    arguments: tuple[object, ...]


class AtspiSignal(NamedTuple):
    """An event that an object has sent, without any text that came with it."""

    source: Accessible
    # The signal's name, such as "TextCaretMoved".
    member: str
    # Its first number. For "StateChanged" that is 1 if the source has got the focus, and 0 if it has lost it.
    detail: int


class AccessibilityBus:
    """Calls to applications, and their signals, over a connection each.

    Applications send signals only once a client has registered for them, and on some desktops that needs the user's
    consent (see `flag`). Until then this gives no signal, and watches for the consent to come.
    """

    def __init__(self) -> None:
        try:
            address = _bus_address()
            self._calls = open_dbus_connection(address)
            self._signals = open_dbus_connection(address)
            start_registry = message_bus.StartServiceByName(_REGISTRY.bus_name)
            unwrap_msg(self._calls.send_and_get_reply(start_registry, timeout=SETUP_TIMEOUT_S))
            # None once the events are registered for.
            self._flag_watch: FlagWatch | None = FlagWatch()
            self._register_if_allowed()
            watch_registry = message_bus.AddMatch(_owner_change_rule(_REGISTRY.bus_name))
            self._signals.send_and_get_reply(watch_registry, timeout=SETUP_TIMEOUT_S)
        except UNREACHABLE_ERRORS as error:
            log.debug("The accessibility bus cannot be joined: %s", error)
            raise UserError(_NO_BUS) from None
        self._match_rules: list[MatchRule] = []

    def close(self) -> None:
        if self._flag_watch:
            self._flag_watch.close()
        self._calls.close()
        self._signals.close()

    def fileno(self) -> int:
        """Returns the descriptor that becomes readable when `signals` has work to do."""
        if self._flag_watch:
            return self._flag_watch.fileno()
        return int(self._signals.sock.fileno())

    def listen(self, parts: Sequence[Accessible], for_focus: bool) -> None:
        """Chooses the signals to receive. Those with text come only from these parts of a field, never a password's."""
        rules = []
        if for_focus:
            rules += _focus_rules()
        for part in parts:
            rules += _field_rules(part)
        # The new rules come before the old ones go, so that no signal falls between them.
        for message in [*map(message_bus.AddMatch, rules), *map(message_bus.RemoveMatch, self._match_rules)]:
            message.header.flags |= MessageFlag.no_reply_expected
            self._signals.send(message)
        self._match_rules = rules

    def signals(self) -> list[AtspiSignal]:
        """Returns the signals that have arrived. One that came several times is given once, at its last place."""
        arrived = list(self._arrived_signals())
        if self._flag_watch:
            if self._flag_watch.has_changed():
                self._register_if_allowed()
            return []
        newest_first = dict.fromkeys(reversed(arrived))
        return list(reversed(newest_first))

    def call(self, target: Accessible, method: str, signature: str | None = None, *arguments: object) -> Any:
        """Calls "Interface.Method". A single result comes back by itself, and several as a tuple."""
        results = self._send_and_wait(_message_for(target, AtspiCall(method, signature, arguments)))
        return results[0] if len(results) == 1 else results

    def call_together(self, target: Accessible, calls: Sequence[AtspiCall]) -> None:
        """Sends the calls in one write, so that the application gets all of them even if we are killed."""
        data = b""
        for call in calls:
            message = _message_for(target, call)
            message.header.flags |= MessageFlag.no_reply_expected
            data += message.serialise(serial=next(self._calls.outgoing_serial))
        self._calls.sock.sendall(data)

    def ping(self, application: Accessible) -> None:
        """Has the signal ANSWERED come from the application once it is free to answer. This does not wait."""
        self._signals.send(_message_for(application, AtspiCall("Accessible.GetRole", None, ())))

    def get(self, target: Accessible, name: str) -> Any:
        """Reads "Interface.Property"."""
        interface, property_name = name.split(".")
        results = self._send_and_wait(Properties(_address_of(target, interface)).get(property_name))
        return variant_value(results[0])

    def applications(self) -> dict[int, Accessible]:
        """Returns the root object of each application, by its process id."""
        found = {}
        for child in self.call(Accessible(_REGISTRY.bus_name, _ROOT_PATH), "Accessible.GetChildren"):
            application = Accessible(*child)
            try:
                found[self.process_of(application)] = application
            except NoAnswer:
                log.debug("An application left the bus while it was being listed")
        return found

    def application_names(self) -> set[str]:
        """Returns the applications' names, as the settings write them. A sandbox hides a process, but not a name."""
        names = set()
        for application in self.applications().values():
            try:
                names.add(application_key(self.get(application, "Accessible.Name")))
            except NoAnswer:
                log.debug("An application did not give its name")
        return names

    def process_of(self, target: Accessible) -> int:
        (process,) = self._send_and_wait(message_bus.GetConnectionUnixProcessID(target.bus_name))
        return int(process)

    def _register_if_allowed(self) -> None:
        if not self._flag_watch:
            return
        if not may_register():
            log.debug("Not registering for accessibility events, since the user has not agreed to it")
            return
        for event in _EVENTS:
            request = new_method_call(_REGISTRY, "RegisterEvent", "s", (event,))
            unwrap_msg(self._signals.send_and_get_reply(request, timeout=SETUP_TIMEOUT_S))
        self._flag_watch.close()
        self._flag_watch = None

    def _arrived_signals(self) -> Iterator[AtspiSignal]:
        try:
            for message in waiting_messages(self._signals):
                if signal := _signal_in(message):
                    yield signal
        except ConnectionError:
            raise UserError(_RESTARTED) from None

    def _send_and_wait(self, message: Any) -> Any:
        """Returns the reply's body. Raises NoAnswer for an error, or for no reply in time."""
        try:
            return unwrap_msg(self._calls.send_and_get_reply(message, timeout=CALL_TIMEOUT_S))
        except (TimeoutError, DBusErrorResponse):
            raise NoAnswer from None
        except ConnectionError:
            raise UserError(_RESTARTED) from None


def _bus_address() -> str:
    with open_dbus_connection("SESSION") as session:
        reply = session.send_and_get_reply(new_method_call(_LAUNCHER, "GetAddress"), timeout=SETUP_TIMEOUT_S)
        (address,) = unwrap_msg(reply)
    return str(address)


def _signal_in(message: Any) -> AtspiSignal | None:
    header = message.header.fields
    if message.header.message_type is MessageType.method_return:
        return AtspiSignal(Accessible(header[HeaderFields.sender], _ROOT_PATH), ANSWERED, 0)
    if header.get(HeaderFields.member) == "NameOwnerChanged":
        bus_name = message.body[0]
        if bus_name == _REGISTRY.bus_name:
            raise UserError(_RESTARTED)  # A new registry has forgotten which events we want.
        # An application that has died is one whose windows are no longer active.
        return AtspiSignal(Accessible(bus_name, "/"), "Deactivate", 0)
    if header.get(HeaderFields.interface, "").startswith(f"{_INTERFACE_PREFIX}Event."):
        source = Accessible(header[HeaderFields.sender], header[HeaderFields.path])
        _subtype, detail, *_ = message.body
        return AtspiSignal(source, header[HeaderFields.member], detail)
    return None


def _focus_rules() -> list[MatchRule]:
    """Returns the rules for the signals, from any application, that tell where the focus is."""
    object_events = f"{_INTERFACE_PREFIX}Event.Object"
    window_events = f"{_INTERFACE_PREFIX}Event.Window"
    focus_changed = MatchRule(type="signal", interface=object_events, member="StateChanged")
    focus_changed.add_arg_condition(0, "focused")
    return [
        focus_changed,
        MatchRule(type="signal", interface=object_events, member="TextCaretMoved"),
        MatchRule(type="signal", interface=window_events, member="Activate"),
        MatchRule(type="signal", interface=window_events, member="Deactivate"),
        # An application has joined the bus, or left it.
        MatchRule(type="signal", sender=_REGISTRY.bus_name, interface=object_events, member="ChildrenChanged"),
    ]


def _field_rules(field: Accessible) -> list[MatchRule]:
    """Returns the rules for one field's changes, and for the end of its application."""
    return [
        _owner_change_rule(field.bus_name),
        MatchRule(type="signal", sender=field.bus_name, path=field.path, member="TextChanged"),
        MatchRule(type="signal", sender=field.bus_name, path=field.path, member="TextSelectionChanged"),
    ]


def _owner_change_rule(bus_name: str) -> MatchRule:
    rule = MatchRule(type="signal", sender="org.freedesktop.DBus", member="NameOwnerChanged")
    rule.add_arg_condition(0, bus_name)
    return rule


def _address_of(target: Accessible, interface: str) -> DBusAddress:
    return DBusAddress(target.path, target.bus_name, _INTERFACE_PREFIX + interface)


def _message_for(target: Accessible, call: AtspiCall) -> Any:
    interface, method = call.method.split(".")
    return new_method_call(_address_of(target, interface), method, call.signature, call.arguments)
