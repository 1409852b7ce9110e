"""Picks this desktop's parts for the tray's process. Each is imported late: its libraries exist only on its system."""

import importlib
import os
import sys
from collections.abc import Callable

from assistant.errors import UserError
from assistant.protocol.system import Launcher, System

# The package of each Wayland desktop that has a back end, by its name in XDG_CURRENT_DESKTOP.
_WAYLAND_PACKAGES = {"GNOME": "assistant.desktop.gnome", "KDE": "assistant.desktop.kde"}
_WITHOUT_DESKTOP = "The commands predict, correct and guard work anywhere."


def this_system() -> System:
    """Returns this desktop's `System`. Where there is no back end, raises UserError, which says what to do."""
    system: System = importlib.import_module(f"{_this_package()}.system").make_system()
    return system


def runs_input_method() -> bool:
    """Returns whether the helper is an IBus engine here, which on Wayland is the only way to the keys."""
    return _is_on_wayland() and _wayland_package() is not None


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
    """Returns a way to show a warning without a tray. Only Linux has desktops that lack one."""
    if sys.platform != "linux":
        return None
    from assistant.desktop.linux.notification import Notifier

    return Notifier()


def undo_accessibility() -> str | None:
    """Undoes what `System.turn_accessibility_on` did, as far as we can. Returns what the user should know of that.

    Unlike a `System`, it needs no display.
    """
    if sys.platform == "linux":
        from assistant.desktop.linux.atspi.system import restore_accessibility

        return restore_accessibility()
    if sys.platform == "darwin":
        return "Only you can take its permission back, in System Settings, Privacy & Security, Accessibility."
    return None


def _this_package() -> str:
    if sys.platform == "win32":
        return "assistant.desktop.windows"
    if sys.platform == "darwin":
        return "assistant.desktop.macos"
    if sys.platform != "linux":
        raise UserError(f"The tray runs only on Linux, Windows and macOS. {_WITHOUT_DESKTOP}")
    is_wayland = _is_on_wayland()
    package = _wayland_package() if is_wayland else "assistant.desktop.x11"
    if package is None:
        desktop = _desktop_names()[-1] or "this desktop"
        raise UserError(
            f"Keys cannot be heard on {desktop} under Wayland. Choose an X11 (Xorg) session or "
            f"{' or '.join(_WAYLAND_PACKAGES)} when you log in. The writing pad needs neither: `typing-assistant pad`. "
            f"{_WITHOUT_DESKTOP}"
        )
    if not os.environ.get("DISPLAY"):
        advice = "Install xwayland, and log in again" if is_wayland else "Start the tray from a desktop"
        raise UserError(f"There is no display: DISPLAY is not set. {advice}. {_WITHOUT_DESKTOP}")
    return package


def _is_on_wayland() -> bool:
    session_type = os.environ.get("XDG_SESSION_TYPE")
    # A session that was started from a console has the type "tty".
    return session_type == "wayland" or (session_type != "x11" and bool(os.environ.get("WAYLAND_DISPLAY")))


def _wayland_package() -> str | None:
    return next((_WAYLAND_PACKAGES[name] for name in _desktop_names() if name in _WAYLAND_PACKAGES), None)


def _desktop_names() -> list[str]:
    return os.environ.get("XDG_CURRENT_DESKTOP", "").split(":")
