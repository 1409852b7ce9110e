"""Shortcuts in the Start menu and in its Startup folder, for one user."""

import ctypes
import subprocess
from pathlib import Path

from assistant.desktop.windows.win32 import api
from assistant.errors import UserError
from assistant.program import NAME, module_command
from assistant.storage.folders import ICON

_PROGRAMS, _STARTUP, _CREATE = 0x02, 0x07, 0x8000


class StartMenuLauncher:
    def __init__(self) -> None:
        self._entry, self._login = (_folder(kind) / f"{NAME}.lnk" for kind in (_PROGRAMS, _STARTUP))

    def add(self) -> None:
        _write_shortcut(self._entry)

    def remove(self) -> None:
        for path in (self._entry, self._login):
            path.unlink(missing_ok=True)

    def starts_at_login(self) -> bool:
        return self._login.exists()

    def start_at_login(self, starts: bool) -> None:
        if starts:
            _write_shortcut(self._login)
        else:
            self._login.unlink(missing_ok=True)


def _folder(kind: int) -> Path:
    path = ctypes.create_unicode_buffer(260)
    if api.SHGetFolderPathW(None, kind | _CREATE, None, 0, path):
        raise UserError("Windows does not say where your Start menu is.")
    return Path(path.value)


def _write_shortcut(path: Path) -> None:
    from comtypes import COMError, client, persist, shelllink  # Importing it starts COM in this thread.

    program, *arguments = module_command("assistant")
    windowless = Path(program).with_name("pythonw.exe")
    try:
        link = client.CreateObject(shelllink.ShellLink, interface=shelllink.IShellLinkW)
        link.SetPath(str(windowless) if windowless.exists() else program)
        link.SetArguments(subprocess.list2cmdline([*arguments, "--launched"]))
        link.SetIconLocation(str(ICON.with_suffix(".ico")), 0)
        link.QueryInterface(persist.IPersistFile).Save(str(path), True)
    except (COMError, OSError):
        raise UserError(f"Cannot write {path}.") from None
