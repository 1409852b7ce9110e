"""The desktop's accessibility flag, `org.a11y.Status.IsEnabled`.

Browsers share their text only if it was on when they started.

From at-spi2-core 2.61 on, the flag is off at each login and goes on when any client registers for events. That also
turns on the desktop's lasting setting, toolkit-accessibility. So there, to register needs the user's consent.
"""

from pathlib import Path
from typing import Any

from jeepney import DBusAddress, MatchRule, Properties
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from assistant.debug import log
from assistant.desktop.linux.dbus import SETUP_TIMEOUT_S, UNREACHABLE_ERRORS, variant_value, waiting_messages
from assistant.errors import UserError
from assistant.storage.files import write_atomically
from assistant.storage.folders import data_folder

_STATUS_PATH = "/org/a11y/bus"
_STATUS = Properties(DBusAddress(_STATUS_PATH, "org.a11y.Bus", "org.a11y.Status"))


def flag_is_on() -> bool:
    (is_enabled,) = _call(_STATUS.get("IsEnabled"))
    return bool(variant_value(is_enabled))


def flag_follows_listeners() -> bool:
    """Whether registering for events turns the flag on. The bus launchers that do so lack ScreenReaderEnabled."""
    (properties,) = _call(_STATUS.get_all())
    return "ScreenReaderEnabled" not in properties


def may_register() -> bool:
    """Whether registering for events changes nothing that the user has not agreed to."""
    return flag_is_on() or not flag_follows_listeners() or _consent_file().exists()


def set_flag(on: bool) -> None:
    _call(_STATUS.set("IsEnabled", "b", on))


def turn_flag_on() -> None:
    """Turns the flag on, and records that we did. Call it only with the user's consent."""
    if not flag_is_on():
        write_atomically(_consent_file(), "")
        set_flag(True)


def put_flag_back() -> bool:
    """Turns the flag off if it was we who turned it on. Returns whether it was."""
    consent_file = _consent_file()
    if not consent_file.exists():
        return False
    if flag_follows_listeners():
        set_flag(True)  # The flag went off with our helper, and only a change of it reaches the lasting setting.
    set_flag(False)
    consent_file.unlink()
    return True


class FlagWatch:
    """A connection that becomes readable when the flag changes."""

    def __init__(self) -> None:
        self._session_bus = open_dbus_connection("SESSION")
        changes = MatchRule(type="signal", path=_STATUS_PATH, member="PropertiesChanged")
        self._session_bus.send_and_get_reply(message_bus.AddMatch(changes), timeout=SETUP_TIMEOUT_S)

    def fileno(self) -> int:
        return int(self._session_bus.sock.fileno())

    def has_changed(self) -> bool:
        """Whether the flag may have changed since the last call."""
        return bool(list(waiting_messages(self._session_bus)))

    def close(self) -> None:
        self._session_bus.close()


def _consent_file() -> Path:
    """Returns the record of the user's consent, which exists for as long as the flag is on because of us."""
    return data_folder() / "accessibility-was-off"


def _call(message: Any) -> Any:
    try:
        with open_dbus_connection("SESSION") as session_bus:
            return unwrap_msg(session_bus.send_and_get_reply(message, timeout=SETUP_TIMEOUT_S))
    except UNREACHABLE_ERRORS as error:
        log.debug("The accessibility flag cannot be reached: %s", error)
        raise UserError("The accessibility flag cannot be reached. Run this inside your desktop session.") from None
