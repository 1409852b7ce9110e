"""Desktop notifications, for where there is no tray to show one. Plain GNOME has none."""

from typing import Any

from jeepney import DBusAddress, new_method_call
from jeepney.io.blocking import open_dbus_connection

from assistant.debug import log
from assistant.program import COMMAND, NAME

_SERVICE = "org.freedesktop.Notifications"
_NOTIFICATIONS = DBusAddress("/org/freedesktop/Notifications", _SERVICE, _SERVICE)
_REPLACES_NONE = 0
_DEFAULT_EXPIRY = -1


class Notifier:
    """A callable that shows a message through the desktop's notification service, if it has one."""

    def __init__(self) -> None:
        # It stays open, because GNOME takes an application's notifications down when their sender leaves the bus.
        self._connection: Any = None

    def __call__(self, message: str) -> None:
        icon = COMMAND
        summary = NAME
        actions: list[str] = []
        hints = {"desktop-entry": ("s", COMMAND)}
        arguments = (NAME, _REPLACES_NONE, icon, summary, message, actions, hints, _DEFAULT_EXPIRY)
        try:
            if not self._connection:
                self._connection = open_dbus_connection("SESSION")
            self._connection.send(new_method_call(_NOTIFICATIONS, "Notify", "susssasa{sv}i", arguments))
        except (KeyError, OSError, ValueError, RuntimeError) as error:
            log.debug("A notification was not shown: %s", error)
