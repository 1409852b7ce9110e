"""The IBus daemon, which has a bus of its own."""

import subprocess
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, MatchRule, MessageFlag, Properties, new_method_call
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

IBUS = DBusAddress("/org/freedesktop/IBus", "org.freedesktop.IBus", "org.freedesktop.IBus")
# Seconds.
PATIENCE = 0.5
# The daemon's own context, which has the focus while no application's does.
_IDLE_CONTEXT = "/org/freedesktop/IBus/InputContext_1"


def ask(connection: Any, message: Any) -> Any:
    """The answer's first part, or None."""
    message.header.flags |= MessageFlag.no_auto_start
    try:
        return next(iter(unwrap_msg(connection.send_and_get_reply(message, timeout=PATIENCE))), None)
    except (OSError, DBusErrorResponse):
        return None


def is_plain_layout(engine: str) -> bool:
    """Such an engine composes dead keys, and hands all other keys on."""
    return not engine or engine.startswith("xkb:")


class Daemon:
    def __init__(self) -> None:
        """Raises ConnectionError if there is none."""
        try:
            self.address = subprocess.run(["ibus", "address"], capture_output=True, text=True, timeout=3).stdout.strip()
            self._calls, self._signals = open_dbus_connection(self.address), open_dbus_connection(self.address)
        except (OSError, ValueError, KeyError, RuntimeError, subprocess.SubprocessError):
            raise ConnectionError from None
        ask(self._signals, message_bus.AddMatch(MatchRule(type="signal", member="GlobalEngineChanged")))

    def fileno(self) -> int:
        return int(self._signals.sock.fileno())

    def close(self) -> None:
        self._calls.close()
        self._signals.close()

    def has_news(self) -> bool:
        """Whether the engine has changed. Raises ConnectionError once the daemon has ended."""
        news = False
        try:
            while True:
                self._signals.receive(timeout=0)
                news = True
        except TimeoutError:
            return news

    def engine(self) -> str:
        description = ask(self._calls, new_method_call(IBUS, "GetGlobalEngine"))
        return description[1][2] if description else ""  # The third field is its name.

    def set_engine(self, name: str) -> None:
        ask(self._calls, new_method_call(IBUS, "SetGlobalEngine", "s", (name,)))

    def has_client(self) -> bool:
        """Whether the focused application passes its keys through IBus."""
        context = ask(self._calls, Properties(IBUS).get("CurrentInputContext"))
        return bool(context) and context[1] != _IDLE_CONTEXT
