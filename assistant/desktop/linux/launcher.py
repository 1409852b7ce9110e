"""The launcher, its icon and the start at login, for one user of a Linux desktop (freedesktop.org's specifications)."""

import re
from pathlib import Path

import appdirs

from assistant.program import COMMAND, NAME, module_command
from assistant.storage.files import read_text, write_atomically
from assistant.storage.folders import ICON

_ENTRY_TEMPLATE = """\
[Desktop Entry]
Type=Application
Name={name}
Comment=Suggests words and fixes as you type
Exec={command}
Icon={icon}
Categories=Utility;Accessibility;
Keywords=spelling;autocomplete;prediction;
StartupWMClass={name}
Actions=pad;

[Desktop Action pad]
Name=Writing pad
Exec={command} pad
"""


class XdgLauncher:
    """A desktop entry in the applications menu, and a copy of it in the autostart folder."""

    def __init__(self) -> None:
        data = Path(appdirs.user_data_dir())
        config = Path(appdirs.user_config_dir())
        self._menu_entry = data / f"applications/{COMMAND}.desktop"
        self._icon = data / f"icons/hicolor/scalable/apps/{COMMAND}.svg"
        self._autostart_entry = config / f"autostart/{COMMAND}.desktop"

    def add(self) -> None:
        write_atomically(self._icon, read_text(ICON))
        write_atomically(self._menu_entry, _entry_text())

    def remove(self) -> None:
        for path in (self._menu_entry, self._icon, self._autostart_entry):
            path.unlink(missing_ok=True)

    def starts_at_login(self) -> bool:
        return self._autostart_entry.exists()

    def start_at_login(self, starts: bool) -> None:
        if starts:
            write_atomically(self._autostart_entry, _entry_text())
        else:
            self._autostart_entry.unlink(missing_ok=True)


def _entry_text() -> str:
    command = " ".join(map(_quoted, [*module_command("assistant"), "--launched"]))
    return _ENTRY_TEMPLATE.format(name=NAME, command=command, icon=COMMAND)


def _quoted(argument: str) -> str:
    """Escapes an argument for the `Exec` line: once for the command line, and again as a value of the file."""
    if re.fullmatch(r"[\w./-]+", argument):
        return argument
    for_command_line = re.sub(r'(["`$\\])', r"\\\1", argument).replace("%", "%%")
    for_file = for_command_line.replace("\\", "\\\\").replace("\n", "\\n")
    return f'"{for_file}"'
