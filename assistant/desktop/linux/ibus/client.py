"""The IBus client that has the focus: gnome-shell, or an application that speaks to IBus itself."""

import os
from dataclasses import dataclass

from jeepney import DBusAddress, Properties
from jeepney.io.blocking import open_dbus_connection

from assistant.debug import log
from assistant.desktop.linux.dbus import variant_value
from assistant.desktop.linux.ibus.daemon import call_or_none

_SHELL_OBJECT = DBusAddress("/org/gnome/Shell", "org.gnome.Shell", "org.gnome.Shell")
# The names that clients give IBus.
_SHELL_CLIENT = "gnome-shell"
_GTK_4_CLIENT = "gtk4-im"
# From this version, Mutter applies a modifier only once the engine has answered for it.
_FIRST_GNOME_TO_KEEP_MODIFIERS = 45


@dataclass(frozen=True)
class IBusClient:
    """A client, and how it treats a key that we have yet to answer for."""

    gnome_version: int
    # Before IBus 1.5.27, and for the first window after our start, IBus does not tell the name.
    name: str = _SHELL_CLIENT

    @property
    def keeps_modifiers(self) -> bool:
        """Whether a key that has waited keeps its own modifiers. If not, it gets those that are down by then."""
        return self.name != _SHELL_CLIENT or self.gnome_version >= _FIRST_GNOME_TO_KEEP_MODIFIERS

    @property
    def blocks(self) -> bool:
        """Whether the application does nothing else while a key waits, so that its field cannot be read."""
        if self.name == _SHELL_CLIENT:
            return False
        return self.name.startswith(_GTK_4_CLIENT) or os.environ.get("IBUS_ENABLE_SYNC_MODE", "0") != "0"

    @property
    def reverses_keys(self) -> bool:
        """Whether keys that have waited together may arrive in reverse.

        With IBus 1.5.27, GTK 4 waits for each answer in a nested main loop, and the last of those ends first.
        """
        return self.name.startswith(_GTK_4_CLIENT)


def gnome_version() -> int:
    """Returns the major version of the running gnome-shell, or 0 if it does not say."""
    try:
        with open_dbus_connection("SESSION") as session_bus:
            if version := call_or_none(session_bus, Properties(_SHELL_OBJECT).get("ShellVersion")):
                major, _, _ = variant_value(version).partition(".")
                return int(major)
    except (OSError, KeyError, ValueError) as error:
        log.debug("GNOME's version is unknown: %s", error)
    return 0
