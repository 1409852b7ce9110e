"""A stand-in for at-spi-bus-launcher from version 2.61 on, as 2.62.1 was seen to behave.

IsEnabled starts false, turns true when a client registers for events, and turns false when the last such client has
gone. Only a change by a registration or by Set is written to the desktop's setting, which is the file in argv[1].
"""

import contextlib
import select
import subprocess
import sys
from pathlib import Path

from jeepney import DBusAddress, HeaderFields, MatchRule, MessageType, new_error, new_method_return, new_signal
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection

CONFIGURATION = "/usr/share/defaults/at-spi2/accessibility.conf"
PROPERTIES = DBusAddress("/org/a11y/bus", interface="org.freedesktop.DBus.Properties")


class Launcher:
    """Owns org.a11y.Bus on the session bus, and runs the accessibility bus."""

    def __init__(self, setting):
        self._setting = setting
        self._is_enabled = False
        self._clients = set()
        command = ["dbus-daemon", f"--config-file={CONFIGURATION}", "--nofork", "--print-address"]
        self._address = subprocess.Popen(command, stdout=subprocess.PIPE, text=True).stdout.readline().strip()
        self._bus = open_dbus_connection(self._address)
        for member in ("EventListenerRegistered", "NameOwnerChanged"):
            self._bus.send_and_get_reply(message_bus.AddMatch(MatchRule(type="signal", member=member)))
        self._session = open_dbus_connection("SESSION")
        self._session.send_and_get_reply(message_bus.RequestName("org.a11y.Bus"))

    def serve(self):
        while True:
            for signal in arrived_messages(self._bus):
                self._follow(signal)
            for call in arrived_messages(self._session):
                self._answer(call)
            select.select([self._bus.sock, self._session.sock], [], [])

    def _follow(self, signal):
        match signal.header.fields.get(HeaderFields.member), signal.body:
            case "EventListenerRegistered", (client, *_):
                self._clients.add(client)
                self._change(True, is_saved=True)
            case "NameOwnerChanged", (client, _, "") if client in self._clients:
                self._clients.remove(client)
                self._change(bool(self._clients), is_saved=False)

    def _answer(self, call):
        if call.header.message_type is not MessageType.method_call:
            return
        match call.header.fields[HeaderFields.member], call.body:
            case "GetAddress", _:
                answer = new_method_return(call, "s", (self._address,))
            case "Get", (_, "IsEnabled"):
                answer = new_method_return(call, "v", (("b", self._is_enabled),))
            case "GetAll", _:
                answer = new_method_return(call, "a{sv}", (self._properties(),))
            case "Set", (_, "IsEnabled", (_, is_enabled)):
                self._change(bool(is_enabled), is_saved=True)
                answer = new_method_return(call)
            case _:
                answer = new_error(call, "org.freedesktop.DBus.Error.InvalidArgs")
        self._session.send(answer)

    def _properties(self):
        return {"IsEnabled": ("b", self._is_enabled)}

    def _change(self, is_enabled, is_saved):
        if is_enabled == self._is_enabled:
            return
        self._is_enabled = is_enabled
        if is_saved:
            self._setting.parent.mkdir(parents=True, exist_ok=True)
            self._setting.write_text(f"toolkit-accessibility={str(is_enabled).lower()}\n")
        body = "org.a11y.Status", self._properties(), []
        self._session.send(new_signal(PROPERTIES, "PropertiesChanged", "sa{sv}as", body))


def arrived_messages(connection):
    with contextlib.suppress(TimeoutError):
        while True:
            yield connection.receive(timeout=0)


if __name__ == "__main__":
    Launcher(Path(sys.argv[1])).serve()
