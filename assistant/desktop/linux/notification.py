"""A desktop notification, for where there is no tray to show one. Plain GNOME has none."""

import contextlib
from typing import Any

from jeepney import DBusAddress, new_method_call
from jeepney.io.blocking import open_dbus_connection

from assistant.program import COMMAND, NAME

_SERVICE = "org.freedesktop.Notifications"
_NOTIFICATIONS = DBusAddress("/org/freedesktop/Notifications", _SERVICE, _SERVICE)
_NEW, _USUAL_TIME = 0, -1


class Notifier:
    def __init__(self) -> None:
        # GNOME takes an application's notifications down when their sender leaves the bus.
        self._connection: Any = None

    def __call__(self, message: str) -> None:
        body: tuple[object, ...] = (
            NAME,
            _NEW,
            COMMAND,
            NAME,
            message,
            [],
            {"desktop-entry": ("s", COMMAND)},
            _USUAL_TIME,
        )
        with contextlib.suppress(KeyError, OSError, ValueError, RuntimeError):
            self._connection = self._connection or open_dbus_connection("SESSION")
            self._connection.send(new_method_call(_NOTIFICATIONS, "Notify", "susssasa{sv}i", body))
