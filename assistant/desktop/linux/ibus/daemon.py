"""The connection to the IBus daemon, which has a bus of its own."""

import subprocess
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, HeaderFields, MatchRule, MessageFlag, Properties, new_method_call
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from assistant.debug import NotTyped, log
from assistant.desktop.linux.dbus import variant_value, waiting_messages

IBUS = DBusAddress("/org/freedesktop/IBus", "org.freedesktop.IBus", "org.freedesktop.IBus")
CALL_TIMEOUT_S = 0.5
# For a run of `ibus` or `gsettings`.
COMMAND_TIMEOUT_S = 3
# The daemon's own input context, which has the focus while no application's does.
_IDLE_CONTEXT = "/org/freedesktop/IBus/InputContext_1"


def call_or_none(connection: Any, message: Any) -> Any:
    """Returns a call's first result, or None if it has none or fails. It starts no service that is not running."""
    message.header.flags |= MessageFlag.no_auto_start
    try:
        results = unwrap_msg(connection.send_and_get_reply(message, timeout=CALL_TIMEOUT_S))
    except (OSError, DBusErrorResponse) as error:
        log.debug("The call %s failed: %s", NotTyped(message.header.fields[HeaderFields.member]), error)
        return None
    return results[0] if results else None


def is_plain_layout(engine: str) -> bool:
    """Whether this engine only composes dead keys and hands all other keys on, as `xkb:us::eng` does."""
    return not engine or engine.startswith("xkb:")


class IBusDaemon:
    """Reads and sets which engine the daemon runs, and tells when that changes. For the main thread."""

    def __init__(self) -> None:
        """Raises ConnectionError if no daemon is running."""
        try:
            answer = subprocess.run(["ibus", "address"], capture_output=True, text=True, timeout=COMMAND_TIMEOUT_S)
            self.address = answer.stdout.strip()
            self._calls = open_dbus_connection(self.address)
            self._signals = open_dbus_connection(self.address)
        except (OSError, ValueError, KeyError, RuntimeError, subprocess.SubprocessError) as error:
            raise ConnectionError from error
        call_or_none(self._signals, message_bus.AddMatch(MatchRule(type="signal", member="GlobalEngineChanged")))

    def fileno(self) -> int:
        return int(self._signals.sock.fileno())

    def close(self) -> None:
        self._calls.close()
        self._signals.close()

    def has_engine_changed(self) -> bool:
        """Whether the engine has changed since the last call. Raises ConnectionError once the daemon has ended."""
        return bool(list(waiting_messages(self._signals)))

    def engine(self) -> str:
        """Returns the name of the engine that is on, or "" if none is."""
        description = call_or_none(self._calls, new_method_call(IBUS, "GetGlobalEngine"))
        if not description:
            return ""
        _type_name, _attachments, name, *_ = variant_value(description)
        return str(name)

    def set_engine(self, name: str) -> None:
        call_or_none(self._calls, new_method_call(IBUS, "SetGlobalEngine", "s", (name,)))

    def has_client(self) -> bool:
        """Whether the focused application passes its keys through IBus."""
        context = call_or_none(self._calls, Properties(IBUS).get("CurrentInputContext"))
        return bool(context) and variant_value(context) != _IDLE_CONTEXT
