"""The launcher, its icon and the start at login, for one user of a Linux desktop (freedesktop.org's specifications)."""

import re
from pathlib import Path

import appdirs

from assistant.program import COMMAND, NAME, module_command
from assistant.storage.files import read_text, write_whole
from assistant.storage.folders import ICON

_ENTRY = """\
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
    def __init__(self) -> None:
        data, config = Path(appdirs.user_data_dir()), Path(appdirs.user_config_dir())
        self._entry = data / f"applications/{COMMAND}.desktop"
        self._icon = data / f"icons/hicolor/scalable/apps/{COMMAND}.svg"
        self._login = config / f"autostart/{COMMAND}.desktop"

    def add(self) -> None:
        write_whole(self._icon, read_text(ICON))
        write_whole(self._entry, _entry())

    def remove(self) -> None:
        for path in (self._entry, self._icon, self._login):
            path.unlink(missing_ok=True)

    def starts_at_login(self) -> bool:
        return self._login.exists()

    def start_at_login(self, starts: bool) -> None:
        if starts:
            write_whole(self._login, _entry())
        else:
            self._login.unlink(missing_ok=True)


def _entry() -> str:
    command = " ".join(map(_quoted, [*module_command("assistant"), "--launched"]))
    return _ENTRY.format(name=NAME, command=command, icon=COMMAND)


def _quoted(argument: str) -> str:
    """An argument is escaped for the command line, and then again as a value of the file."""
    if re.fullmatch(r"[\w./-]+", argument):
        return argument
    inner = re.sub(r'(["`$\\])', r"\\\1", argument).replace("%", "%%")
    return '"' + inner.replace("\\", "\\\\").replace("\n", "\\n") + '"'
