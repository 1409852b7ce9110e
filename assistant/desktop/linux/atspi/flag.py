"""The desktop's accessibility flag. Browsers share their text only if it was on when they started.

From at-spi2-core 2.61 on, the flag is off at each login and goes on when any client registers for events. That also
turns on the desktop's lasting setting, toolkit-accessibility. So there, to register needs the user's consent.
"""

import contextlib
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, MatchRule, Properties
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from assistant.errors import UserError
from assistant.storage.files import write_whole
from assistant.storage.folders import data_folder

_STATUS = Properties(DBusAddress("/org/a11y/bus", "org.a11y.Bus", "org.a11y.Status"))
# This file is the user's consent. It exists for as long as the flag is on because of us.
_RECORD = "accessibility-was-off"


def flag_is_on() -> bool:
    return bool(_ask(_STATUS.get("IsEnabled"))[0][1])


def flag_follows_listeners() -> bool:
    """Whether registering for events turns it on. The launchers that do so no longer have ScreenReaderEnabled."""
    return "ScreenReaderEnabled" not in _ask(_STATUS.get_all())[0]


def may_register() -> bool:
    """Whether registering for events changes nothing that the user has not agreed to."""
    return flag_is_on() or not flag_follows_listeners() or (data_folder() / _RECORD).exists()


def set_flag(on: bool) -> None:
    _ask(_STATUS.set("IsEnabled", "b", on))


def turn_flag_on() -> None:
    """Only with the user's consent."""
    if not flag_is_on():
        write_whole(data_folder() / _RECORD, "")
        set_flag(True)


def put_flag_back() -> bool:
    """Returns whether it was ours to put back."""
    record = data_folder() / _RECORD
    if ours := record.exists():
        if flag_follows_listeners():
            set_flag(True)  # The flag went off with our helper, and only a change of it reaches the setting.
        set_flag(False)
        record.unlink()
    return ours


class FlagWatch:
    """A connection that becomes readable when the flag changes."""

    def __init__(self) -> None:
        self._session = open_dbus_connection("SESSION")
        changes = MatchRule(type="signal", path="/org/a11y/bus", member="PropertiesChanged")
        self._session.send_and_get_reply(message_bus.AddMatch(changes), timeout=10)

    def fileno(self) -> int:
        return int(self._session.sock.fileno())

    def has_changed(self) -> bool:
        messages = []
        with contextlib.suppress(TimeoutError):
            while True:
                messages.append(self._session.receive(timeout=0))
        return bool(messages)

    def close(self) -> None:
        self._session.close()


def _ask(message: Any) -> Any:
    try:
        with open_dbus_connection("SESSION") as session:
            return unwrap_msg(session.send_and_get_reply(message, timeout=10))
    except (KeyError, OSError, ValueError, RuntimeError, DBusErrorResponse):
        raise UserError("The accessibility flag cannot be reached. Run this inside your desktop session.") from None
