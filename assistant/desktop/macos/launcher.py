"""The launcher and the start at login, for one user of macOS."""

import platform
import plistlib
import shlex
import shutil
from pathlib import Path

from assistant.program import COMMAND, NAME, module_command
from assistant.storage.files import write_atomically

_IDENTIFIER = f"local.{COMMAND}"


class BundleLauncher:
    """A small application bundle that starts us, and a launch agent that does so at login."""

    def __init__(self) -> None:
        self._bundle = Path.home() / f"Applications/{NAME}.app"
        self._agent = Path.home() / f"Library/LaunchAgents/{_IDENTIFIER}.plist"

    def add(self) -> None:
        script = self._bundle / "Contents/MacOS" / COMMAND
        # After an `exec`, macOS would give the program no place in the menu bar.
        write_atomically(script, f"#!/bin/sh\n{shlex.join(_command())}\nexit\n")
        script.chmod(0o755)
        information = {
            "CFBundleName": NAME,
            "CFBundleIdentifier": _IDENTIFIER,
            "CFBundleExecutable": COMMAND,
            "CFBundlePackageType": "APPL",
            "LSUIElement": True,  # It gets no icon in the Dock.
            # A script has no architecture of its own, and would be started under Rosetta.
            "LSArchitecturePriority": [platform.machine()],
        }
        write_atomically(self._bundle / "Contents/Info.plist", plistlib.dumps(information).decode())

    def remove(self) -> None:
        self._agent.unlink(missing_ok=True)
        if self._bundle.exists():
            shutil.rmtree(self._bundle)

    def starts_at_login(self) -> bool:
        return self._agent.exists()

    def start_at_login(self, starts: bool) -> None:
        if starts:
            agent = {
                "Label": _IDENTIFIER,
                "ProgramArguments": _command(),
                "RunAtLoad": True,
                "ProcessType": "Interactive",
            }
            write_atomically(self._agent, plistlib.dumps(agent).decode())
        else:
            self._agent.unlink(missing_ok=True)


def _command() -> list[str]:
    return [*module_command("assistant"), "--launched"]
