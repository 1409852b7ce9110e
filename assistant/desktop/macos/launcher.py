"""A small application bundle that starts us, and a launch agent that does so at login."""

import platform
import plistlib
import shlex
import shutil
from pathlib import Path

from assistant.program import COMMAND, NAME, module_command
from assistant.storage.files import write_whole

_IDENTIFIER = f"local.{COMMAND}"


class BundleLauncher:
    def __init__(self) -> None:
        self._bundle = Path.home() / f"Applications/{NAME}.app"
        self._agent = Path.home() / f"Library/LaunchAgents/{_IDENTIFIER}.plist"

    def add(self) -> None:
        script = self._bundle / "Contents/MacOS" / COMMAND
        # After an `exec`, macOS would give the program no place in the menu bar.
        write_whole(script, f"#!/bin/sh\n{shlex.join(_command())}\nexit\n")
        script.chmod(0o755)
        about = {"Name": NAME, "Identifier": _IDENTIFIER, "Executable": COMMAND, "PackageType": "APPL"}
        information: dict[str, object] = {f"CFBundle{key}": value for key, value in about.items()}
        # A script has no architecture of its own, and would be started under Rosetta.
        information |= {"LSUIElement": True, "LSArchitecturePriority": [platform.machine()]}
        write_whole(self._bundle / "Contents/Info.plist", plistlib.dumps(information).decode())

    def remove(self) -> None:
        self._agent.unlink(missing_ok=True)
        if self._bundle.exists():
            shutil.rmtree(self._bundle)

    def starts_at_login(self) -> bool:
        return self._agent.exists()

    def start_at_login(self, starts: bool) -> None:
        if starts:
            agent = {"Label": _IDENTIFIER, "ProgramArguments": _command(), "RunAtLoad": True}
            write_whole(self._agent, plistlib.dumps(agent | {"ProcessType": "Interactive"}).decode())
        else:
            self._agent.unlink(missing_ok=True)


def _command() -> list[str]:
    return [*module_command("assistant"), "--launched"]
