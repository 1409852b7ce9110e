"""The accessibility bus (AT-SPI)."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from jeepney import (
    DBusAddress,
    DBusErrorResponse,
    HeaderFields,
    MatchRule,
    MessageFlag,
    Properties,
    new_method_call,
)
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from assistant.desktop.core.text import NoAnswer
from assistant.desktop.linux.atspi.flag import FlagWatch, may_register
from assistant.errors import UserError
from assistant.settings.values import application_key

# An application that takes longer than this many seconds to answer is left alone.
PATIENCE = 0.5
_PREFIX = "org.a11y.atspi."
_REGISTRY = DBusAddress("/org/a11y/atspi/registry", "org.a11y.atspi.Registry", "org.a11y.atspi.Registry")
_LAUNCHER = DBusAddress("/org/a11y/bus", "org.a11y.Bus", "org.a11y.Bus")
_EVENTS = (
    "object:state-changed:focused",
    "object:text-caret-moved",
    "object:text-changed",
    "object:text-selection-changed",
    "window:activate",
    "window:deactivate",
)
_RESTARTED = (
    "The accessibility bus restarted, and the assistant is joining it again. "
    "An application that gets no suggestions now needs a restart."
)


Call = tuple[str, str | None, tuple[object, ...]]  # "Interface.Method", signature, arguments


class Accessible(NamedTuple):
    bus_name: str
    path: str

    @property
    def application(self) -> "Accessible":
        return Accessible(self.bus_name, "/org/a11y/atspi/accessible/root")


class Signal(NamedTuple):
    source: Accessible
    member: str
    detail: int


class Bus:
    """Gives no signal until it may register for events, which on some desktops needs the user's consent."""

    def __init__(self) -> None:
        try:
            with open_dbus_connection("SESSION") as session:
                request = new_method_call(_LAUNCHER, "GetAddress")
                (address,) = unwrap_msg(session.send_and_get_reply(request, timeout=10))
            self._calls, self._signals = open_dbus_connection(address), open_dbus_connection(address)
            unwrap_msg(self._calls.send_and_get_reply(message_bus.StartServiceByName(_REGISTRY.bus_name), timeout=10))
            # Until the events are registered for.
            self._flag_watch: FlagWatch | None = FlagWatch()
            self._register_if_allowed()
            self._signals.send_and_get_reply(message_bus.AddMatch(_owner_changes(_REGISTRY.bus_name)), timeout=10)
        except (KeyError, OSError, ValueError, RuntimeError, DBusErrorResponse):
            raise UserError(
                "Text fields cannot be read: there is no accessibility bus. "
                "Install at-spi2-core, and start Typing Assistant inside your desktop session."
            ) from None
        self._rules: list[MatchRule] = []

    def _register_if_allowed(self) -> None:
        if self._flag_watch and may_register():
            for event in _EVENTS:
                request = new_method_call(_REGISTRY, "RegisterEvent", "s", (event,))
                unwrap_msg(self._signals.send_and_get_reply(request, timeout=10))
            self._flag_watch.close()
            self._flag_watch = None

    def close(self) -> None:
        if self._flag_watch:
            self._flag_watch.close()
        self._calls.close()
        self._signals.close()

    def fileno(self) -> int:
        return self._flag_watch.fileno() if self._flag_watch else int(self._signals.sock.fileno())

    def listen(self, field: Accessible | None, for_focus: bool) -> None:
        """Signals that carry text are received from `field` alone, so a password's never reach us."""
        rules = []
        if for_focus:
            focus = MatchRule(type="signal", interface=f"{_PREFIX}Event.Object", member="StateChanged")
            focus.add_arg_condition(0, "focused")
            caret = MatchRule(type="signal", interface=f"{_PREFIX}Event.Object", member="TextCaretMoved")
            rules = [
                focus,
                caret,
                MatchRule(type="signal", interface=f"{_PREFIX}Event.Window", member="Activate"),
                MatchRule(type="signal", interface=f"{_PREFIX}Event.Window", member="Deactivate"),
            ]
        if field:
            rules.append(_owner_changes(field.bus_name))
            rules += [
                MatchRule(type="signal", sender=field.bus_name, path=field.path, member=member)
                for member in ("TextChanged", "TextSelectionChanged")
            ]
        for message in [*map(message_bus.AddMatch, rules), *map(message_bus.RemoveMatch, self._rules)]:
            message.header.flags |= MessageFlag.no_reply_expected
            self._signals.send(message)
        self._rules = rules

    def signals(self) -> list[Signal]:
        """Those that have arrived. One that came several times stands at its last place."""
        arrived = list(self._arrived())
        if self._flag_watch:
            if self._flag_watch.has_changed():
                self._register_if_allowed()
            return []
        return list(dict.fromkeys(reversed(arrived)))[::-1]

    def _arrived(self) -> Iterator[Signal]:
        with contextlib.suppress(TimeoutError):
            while True:
                try:
                    message = self._signals.receive(timeout=0)
                except ConnectionError:
                    raise UserError(_RESTARTED) from None
                header = message.header.fields
                if header.get(HeaderFields.member) == "NameOwnerChanged":
                    if message.body[0] == _REGISTRY.bus_name:
                        raise UserError(_RESTARTED)  # A new registry has forgotten which events we want.
                    # An application that has died is one whose windows are no longer active.
                    yield Signal(Accessible(message.body[0], "/"), "Deactivate", 0)
                elif header.get(HeaderFields.interface, "").startswith(f"{_PREFIX}Event."):
                    source = Accessible(header[HeaderFields.sender], header[HeaderFields.path])
                    yield Signal(source, header[HeaderFields.member], message.body[1])

    def call(self, target: Accessible, method: str, signature: str | None = None, *arguments: object) -> Any:
        """Calls "Interface.Method". A single result comes back by itself."""
        body = self._exchange(_request(target, (method, signature, arguments)))
        return body[0] if len(body) == 1 else body

    def call_together(self, target: Accessible, calls: Sequence[Call]) -> None:
        """The calls leave in one write, so that the application gets all of them even if we are killed."""
        messages = [_request(target, call) for call in calls]
        for message in messages:
            message.header.flags |= MessageFlag.no_reply_expected
        self._calls.sock.sendall(b"".join(m.serialise(serial=next(self._calls.outgoing_serial)) for m in messages))

    def get(self, target: Accessible, name: str) -> Any:
        """Reads "Interface.Property"."""
        interface, name = name.split(".")
        address = DBusAddress(target.path, target.bus_name, _PREFIX + interface)
        return self._exchange(Properties(address).get(name))[0][1]

    def applications(self) -> dict[int, Accessible]:
        """By their processes."""
        found = {}
        for child in self.call(Accessible(_REGISTRY.bus_name, "").application, "Accessible.GetChildren"):
            with contextlib.suppress(NoAnswer):
                found[self.process_of(Accessible(*child))] = Accessible(*child)
        return found

    def application_names(self) -> set[str]:
        """As the settings write them. A sandbox hides an application's process, but not its name."""
        names = set()
        for application in self.applications().values():
            with contextlib.suppress(NoAnswer):
                names.add(application_key(self.get(application, "Accessible.Name")))
        return names

    def process_of(self, target: Accessible) -> int:
        return int(self._exchange(message_bus.GetConnectionUnixProcessID(target.bus_name))[0])

    def _exchange(self, message: Any) -> Any:
        try:
            return unwrap_msg(self._calls.send_and_get_reply(message, timeout=PATIENCE))
        except (TimeoutError, DBusErrorResponse):
            raise NoAnswer from None
        except ConnectionError:
            raise UserError(_RESTARTED) from None


def _owner_changes(name: str) -> MatchRule:
    rule = MatchRule(type="signal", sender="org.freedesktop.DBus", member="NameOwnerChanged")
    rule.add_arg_condition(0, name)
    return rule


def _request(target: Accessible, call: Call) -> Any:
    interface, name = call[0].split(".")
    return new_method_call(DBusAddress(target.path, target.bus_name, _PREFIX + interface), name, *call[1:])
