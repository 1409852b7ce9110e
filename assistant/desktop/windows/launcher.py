"""The launcher and the start at login, for one user of Windows."""

import ctypes
import subprocess
from ctypes.wintypes import MAX_PATH
from pathlib import Path

from assistant.debug import log
from assistant.desktop.windows.win32 import api
from assistant.errors import UserError
from assistant.program import NAME, module_command
from assistant.storage.folders import ICON

_CSIDL_PROGRAMS = 0x02
_CSIDL_STARTUP = 0x07
_CSIDL_FLAG_CREATE = 0x8000
_SHGFP_TYPE_CURRENT = 0


class StartMenuLauncher:
    """A shortcut file in the Start menu, and another in its Startup folder."""

    def __init__(self) -> None:
        self._menu_link = _known_folder(_CSIDL_PROGRAMS) / f"{NAME}.lnk"
        self._startup_link = _known_folder(_CSIDL_STARTUP) / f"{NAME}.lnk"

    def add(self) -> None:
        _write_link(self._menu_link)

    def remove(self) -> None:
        for path in (self._menu_link, self._startup_link):
            path.unlink(missing_ok=True)

    def starts_at_login(self) -> bool:
        return self._startup_link.exists()

    def start_at_login(self, starts: bool) -> None:
        if starts:
            _write_link(self._startup_link)
        else:
            self._startup_link.unlink(missing_ok=True)


def _known_folder(csidl: int) -> Path:
    path = ctypes.create_unicode_buffer(MAX_PATH)
    failure = api.SHGetFolderPathW(None, csidl | _CSIDL_FLAG_CREATE, None, _SHGFP_TYPE_CURRENT, path)
    if failure:
        raise UserError("Windows does not say where your Start menu is.")
    return Path(path.value)


def _write_link(path: Path) -> None:
    from comtypes import COMError, client, persist, shelllink  # Importing it starts COM in this thread.

    program, *arguments = module_command("assistant")
    windowless = Path(program).with_name("pythonw.exe")
    try:
        link = client.CreateObject(shelllink.ShellLink, interface=shelllink.IShellLinkW)
        link.SetPath(str(windowless) if windowless.exists() else program)
        link.SetArguments(subprocess.list2cmdline([*arguments, "--launched"]))
        link.SetIconLocation(str(ICON.with_suffix(".ico")), 0)
        link.QueryInterface(persist.IPersistFile).Save(str(path), True)
    except (COMError, OSError) as error:
        log.debug("A shortcut file was not written: %s", error)
        raise UserError(f"Cannot write {path}.") from None
