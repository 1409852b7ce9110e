"""Plasma's setting "Virtual Keyboard", which names the desktop entry of the one input method that KWin runs."""

import shlex
import subprocess
from pathlib import Path

import appdirs

from assistant.debug import log
from assistant.desktop.core.waiting import wait_until
from assistant.desktop.kde import relay_protocol
from assistant.desktop.linux.dbus import SETUP_TIMEOUT_S
from assistant.desktop.linux.desktop_entries import values_in
from assistant.errors import UserError
from assistant.program import COMMAND, NAME, module_command
from assistant.storage.files import write_atomically

_SETTING = ("--file", "kwinrc", "--group", "Wayland", "--key", "InputMethod")
_ENTRY_TEMPLATE = """\
[Desktop Entry]
Type=Application
Name={name}
Exec={command}
Icon={icon}
NoDisplay=true
X-KDE-Wayland-VirtualKeyboard=true
X-Typing-Assistant-Replaces={replaced}
"""
_QUESTION = (
    f"On Plasma, the assistant hears keys as the desktop's Virtual Keyboard. This makes {NAME} that keyboard, in "
    "System Settings. Nothing new appears on the screen, your layouts stay the same, and uninstalling puts the "
    "setting back."
)
_REPLACES = "Plasma runs only one, so {} will stop working until then."
_DID_NOT_START = (
    "KWin has not started the assistant as its Virtual Keyboard, so the setting is as it was. "
    "If the system tray shows the Virtual Keyboard as disabled, enable it there and try again."
)


class VirtualKeyboardSetup:
    """The `KeyboardSetup` for Plasma. Our desktop entry also records which one it has replaced."""

    def __init__(self) -> None:
        self._entry = Path(appdirs.user_data_dir(), f"applications/{COMMAND}-keyboard.desktop")

    def is_done(self) -> bool:
        connection = relay_protocol.connect()
        if connection:
            connection.close()
        return connection is not None

    def question(self) -> str:
        other = self._other_keyboard()
        if not other:
            return _QUESTION
        name = values_in(Path(other)).get("Name") or Path(other).stem
        return f"{_QUESTION}\n\n{_REPLACES.format(name)}"

    def carry_out(self) -> None:
        chosen = _chosen_entry()
        is_chosen = chosen == str(self._entry)
        replaced = self._replaced_entry() if is_chosen else chosen
        command = shlex.join(module_command("assistant.desktop.kde.relay")).replace("\\", "\\\\")
        write_atomically(
            self._entry, _ENTRY_TEMPLATE.format(name=NAME, command=command, icon=COMMAND, replaced=replaced)
        )
        if is_chosen:
            _choose("")  # KWin acts only on a change.
        _choose(str(self._entry))
        if not wait_until(self.is_done, SETUP_TIMEOUT_S):
            self.undo()
            raise UserError(_DID_NOT_START)

    def undo(self) -> str | None:
        """Puts back the keyboard that was there, unless the user has chosen another since. Returns what to say."""
        if not self._entry.exists():
            return None
        is_chosen = _chosen_entry() == str(self._entry)
        if is_chosen:
            replaced = self._replaced_entry()
            _run("kwriteconfig6", *_SETTING, "--notify", "--delete")
            if _chosen_entry() != replaced:  # With no value of the user's, the system's default counts.
                _choose(replaced)
        self._entry.unlink()
        return "Plasma's Virtual Keyboard is as it was." if is_chosen else None

    def _other_keyboard(self) -> str:
        chosen = _chosen_entry()
        return "" if chosen == str(self._entry) else chosen

    def _replaced_entry(self) -> str:
        return values_in(self._entry).get("X-Typing-Assistant-Replaces", "")


def _chosen_entry() -> str:
    return _run("kreadconfig6", *_SETTING).strip()


def _choose(entry: str) -> None:
    _run("kwriteconfig6", *_SETTING, "--notify", entry)


def _run(*command: str) -> str:
    try:
        return subprocess.run(command, capture_output=True, text=True, check=True, timeout=SETUP_TIMEOUT_S).stdout
    except (OSError, subprocess.SubprocessError) as error:
        log.debug("Plasma's settings could not be reached: %s", error)
        raise UserError(f"Plasma's settings cannot be changed: `{command[0]}` failed. It is part of KConfig.") from None
