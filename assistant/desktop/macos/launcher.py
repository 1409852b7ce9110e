"""A small application bundle that starts us, and a launch agent that opens it at login."""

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
        write_whole(script, f"#!/bin/sh\nexec {shlex.join([*module_command('assistant'), '--launched'])}\n")
        script.chmod(0o755)
        about = {"Name": NAME, "Identifier": _IDENTIFIER, "Executable": COMMAND, "PackageType": "APPL"}
        information = {f"CFBundle{key}": value for key, value in about.items()} | {"LSUIElement": True}
        write_whole(self._bundle / "Contents/Info.plist", plistlib.dumps(information).decode())

    def remove(self) -> None:
        self._agent.unlink(missing_ok=True)
        if self._bundle.exists():
            shutil.rmtree(self._bundle)

    def starts_at_login(self) -> bool:
        return self._agent.exists()

    def start_at_login(self, starts: bool) -> None:
        if not starts:
            self._agent.unlink(missing_ok=True)
            return
        self.add()
        agent = {
            "Label": _IDENTIFIER,
            "ProgramArguments": ["/usr/bin/open", "-g", str(self._bundle)],
            "RunAtLoad": True,
        }
        write_whole(self._agent, plistlib.dumps(agent).decode())
