"""The desktop's accessibility flag. Browsers share their text only if it was on when they started."""

from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, Properties
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from assistant.errors import UserError
from assistant.storage.files import write_whole
from assistant.storage.folders import data_folder

_STATUS = Properties(DBusAddress("/org/a11y/bus", "org.a11y.Bus", "org.a11y.Status"))
# This file exists for as long as the flag is on because of us.
_RECORD = "accessibility-was-off"


def flag_is_on() -> bool:
    return bool(_ask(_STATUS.get("IsEnabled"))[0][1])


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
        set_flag(False)
        record.unlink()
    return ours


def _ask(message: Any) -> Any:
    try:
        with open_dbus_connection("SESSION") as session:
            return unwrap_msg(session.send_and_get_reply(message, timeout=10))
    except (KeyError, OSError, ValueError, RuntimeError, DBusErrorResponse):
        raise UserError("The accessibility flag cannot be reached. Run this inside your desktop session.") from None
