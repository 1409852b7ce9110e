"""Picks this desktop's parts for the tray's process. Each is imported late: its libraries exist only on its system."""

import importlib
import os
import sys
from collections.abc import Callable

from assistant.errors import UserError
from assistant.protocol.system import Launcher, System

_GNOME = "assistant.desktop.gnome"
# The package of each Wayland desktop that has a back end, by its name in XDG_CURRENT_DESKTOP.
_WAYLAND_PACKAGES = {"GNOME": _GNOME, "KDE": "assistant.desktop.kde"}
_WITHOUT_DESKTOP = "The commands predict, correct and guard work anywhere."


class UnsupportedDesktop(UserError):
    """A Wayland desktop on which we can open windows, but cannot help in other applications."""


def this_system() -> System:
    """Returns this desktop's `System`. Where there is no back end, raises UserError, which says what to do."""
    system: System = importlib.import_module(f"{_this_package()}.system").make_system()
    return system


def runs_ibus_engine() -> bool:
    """Returns whether the helper is an IBus engine here."""
    return _is_on_wayland() and _wayland_package() == _GNOME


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


def undo_desktop_changes() -> list[str]:
    """Puts back each setting of the desktop's that we have changed. Returns what the user should know of that.

    Unlike a `System`, it needs no display, and it does not matter which desktop is running.
    """
    notes: list[str | None] = []
    if sys.platform == "linux":
        from assistant.desktop.kde.virtual_keyboard import VirtualKeyboardSetup
        from assistant.desktop.linux.atspi.system import restore_accessibility

        try:
            notes.append(VirtualKeyboardSetup().undo())
        except UserError as error:  # Plasma may have been removed, and the rest must still be undone.
            notes.append(str(error))
        notes.append(restore_accessibility())
    elif sys.platform == "darwin":
        notes.append("Only you can take its permission back, in System Settings, Privacy & Security, Accessibility.")
    return [note for note in notes if note]


def _this_package() -> str:
    if sys.platform == "win32":
        return "assistant.desktop.windows"
    if sys.platform == "darwin":
        return "assistant.desktop.macos"
    if sys.platform != "linux":
        raise UserError(f"The tray runs only on Linux, Windows and macOS. {_WITHOUT_DESKTOP}")
    if _is_on_wayland():
        return _this_wayland_package()
    if not os.environ.get("DISPLAY"):
        raise UserError(f"There is no display: DISPLAY is not set. Start the tray from a desktop. {_WITHOUT_DESKTOP}")
    return "assistant.desktop.x11"


def _this_wayland_package() -> str:
    package = _wayland_package()
    if package is None:
        desktop = "Plasma 5" if _is_plasma_5() else _desktop_names()[-1] or "this desktop"
        raise UnsupportedDesktop(
            f"Keys cannot be heard on {desktop} under Wayland, so only the writing pad gets suggestions. "
            "For other applications, choose GNOME, Plasma 6 or an X11 (Xorg) session when you log in."
        )
    if not os.environ.get("DISPLAY"):
        raise UnsupportedDesktop(
            "Suggestions cannot be shown at the caret without Xwayland, so only the writing pad gets them. "
            "For other applications, install xwayland and log in again."
        )
    return package


def _is_on_wayland() -> bool:
    session_type = os.environ.get("XDG_SESSION_TYPE")
    # A session that was started from a console has the type "tty".
    return session_type == "wayland" or (session_type != "x11" and bool(os.environ.get("WAYLAND_DISPLAY")))


def _is_plasma_5() -> bool:
    """Its KWin has other scripts, and reads the Virtual Keyboard setting with other tools."""
    return "KDE" in _desktop_names() and os.environ.get("KDE_SESSION_VERSION") == "5"


def _wayland_package() -> str | None:
    if _is_plasma_5():
        return None
    return next((_WAYLAND_PACKAGES[name] for name in _desktop_names() if name in _WAYLAND_PACKAGES), None)


def _desktop_names() -> list[str]:
    return os.environ.get("XDG_CURRENT_DESKTOP", "").split(":")
