"""The IBus client that has the focus: gnome-shell, or an application that speaks to IBus itself."""

import contextlib
import os
from dataclasses import dataclass

from jeepney import DBusAddress, Properties
from jeepney.io.blocking import open_dbus_connection

from assistant.desktop.gnome.windows import SHELL
from assistant.desktop.linux.ibus.daemon import ask

_SHELL_OBJECT = DBusAddress("/org/gnome/Shell", "org.gnome.Shell", "org.gnome.Shell")
_GTK_4 = "gtk4-im"
# From this version, Mutter applies a modifier only once the engine has answered for it.
_FIRST_GNOME_TO_KEEP_MODIFIERS = 45


@dataclass(frozen=True)
class Client:
    """How a client treats a key that we have yet to answer for."""

    gnome_version: int
    # Before IBus 1.5.27, and for the first window after our start, IBus does not tell it.
    name: str = SHELL

    @property
    def keeps_modifiers(self) -> bool:
        """If not, a key that has waited gets the modifiers that are down by then."""
        return self.name != SHELL or self.gnome_version >= _FIRST_GNOME_TO_KEEP_MODIFIERS

    @property
    def blocks(self) -> bool:
        """Whether the application does nothing else meanwhile, so that its field cannot be read."""
        if self.name == SHELL:
            return False
        return self.name.startswith(_GTK_4) or os.environ.get("IBUS_ENABLE_SYNC_MODE", "0") != "0"

    @property
    def reverses_keys(self) -> bool:
        """With IBus 1.5.27, GTK 4 waits for each answer in a main loop of its own, and the last of those ends first."""
        return self.name.startswith(_GTK_4)


def gnome_version() -> int:
    """The major version of the running gnome-shell, or 0 if it does not say."""
    with contextlib.suppress(OSError, KeyError, ValueError), open_dbus_connection("SESSION") as session:
        if variant := ask(session, Properties(_SHELL_OBJECT).get("ShellVersion")):
            return int(variant[1].partition(".")[0])
    return 0
