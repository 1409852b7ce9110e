"""Picks this desktop's parts. Each one's libraries exist only on its own platform."""

import os
import sys
from collections.abc import Callable

from assistant.errors import UserError
from assistant.protocol.system import Launcher, System

_WITHOUT_DESKTOP = "The commands predict, correct and guard work anywhere."


def _is_on_wayland() -> bool:
    """A session that was started from a console has the type "tty"."""
    kind = os.environ.get("XDG_SESSION_TYPE")
    return kind == "wayland" or (kind != "x11" and bool(os.environ.get("WAYLAND_DISPLAY")))


def _desktops() -> list[str]:
    return os.environ.get("XDG_CURRENT_DESKTOP", "").split(":")


def is_on_gnome_wayland() -> bool:
    return _is_on_wayland() and "GNOME" in _desktops()


def this_system() -> System:
    """Raises UserError where there is no back end, with the cure."""
    if sys.platform == "win32":
        from assistant.desktop.windows.system import MicrosoftWindows

        return MicrosoftWindows()
    if sys.platform == "darwin":
        from assistant.desktop.macos.system import MacOS

        return MacOS()
    if sys.platform != "linux":
        raise UserError(f"The tray runs only on Linux, Windows and macOS. {_WITHOUT_DESKTOP}")
    if (is_wayland := _is_on_wayland()) and not is_on_gnome_wayland():
        raise UserError(
            f"Keys cannot be heard on {_desktops()[-1] or 'this desktop'} under Wayland. Choose an X11 (Xorg) session "
            f"or GNOME when you log in. The writing pad needs neither: `typing-assistant pad`. {_WITHOUT_DESKTOP}"
        )
    if not os.environ.get("DISPLAY"):
        cure = "Install xwayland, and log in again" if is_wayland else "Start the tray from a desktop"
        raise UserError(f"There is no display: DISPLAY is not set. {cure}. {_WITHOUT_DESKTOP}")
    if is_wayland:
        from assistant.desktop.gnome.system import Gnome

        return Gnome()
    from assistant.desktop.x11.system import X11

    return X11()


def this_launcher() -> Launcher:
    if sys.platform == "win32":
        from assistant.desktop.windows.launcher import StartMenuLauncher

        return StartMenuLauncher()
    if sys.platform == "darwin":
        from assistant.desktop.macos.launcher import BundleLauncher

        return BundleLauncher()
    from assistant.desktop.linux.launcher import XdgLauncher

    return XdgLauncher()


def this_notifier() -> Callable[[str], None] | None:
    """Only Linux has desktops with no tray."""
    if sys.platform != "linux":
        return None
    from assistant.desktop.linux.notification import Notifier

    return Notifier()
