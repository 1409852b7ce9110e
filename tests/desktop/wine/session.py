"""A private desktop for Windows programs: Wine, with a real Windows Python that packaging/test-desktops installs."""

import shutil
import subprocess
from pathlib import Path

from assistant.storage.files import write_whole
from assistant.storage.folders import cache_folder
from tests.desktop.session import Assistant, Session, wait_for

HERE = Path(__file__).parent
ROOT = HERE.parents[2]
PYTHON, PREFIX = ROOT / ".wine/python/python.exe", ROOT / ".wine/prefix"


class Wine(Session):
    HELPER = "assistant.desktop.windows.back_end"

    def _start_desktop(self):
        assert PYTHON.exists(), "Run packaging/test-desktops, which installs a Windows Python."
        super()._start_desktop()
        # Wine's own C library lacks functions that numpy calls.
        overrides = "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=;ucrtbase=n,b"
        self.environment |= {"WINEPREFIX": str(PREFIX), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": overrides}
        self.environment |= {"PYTHONPATH": f"Z:{ROOT}", "PYTHONUTF8": "0"}
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)
        PREFIX.mkdir(exist_ok=True)
        self.start(["wineserver", "--foreground", "--persistent"])
        self.callback(self.run, "sh", "-c", "wineserver -k; wineserver -w")
        for command in (["wineboot"], ["winecfg", "-v", "win10"]):
            assert self.start(["wine", *command]).wait(120) == 0
        # The first program with a window starts Wine's desktop, which would keep that program's pipes open.
        holder = self.python("-uc", "import ctypes; print(ctypes.windll.user32.GetDesktopWindow()); input()")
        self.start(holder, stdin=subprocess.PIPE, stdout=subprocess.PIPE).stdout.readline()
        self.user = next(path for path in PREFIX.glob("drive_c/users/*") if path.name != "Public")
        self.data = self.user / "AppData/Local/typing-assistant"
        shutil.rmtree(self.data, ignore_errors=True)

    def module_command(self, module):
        return self.python("-m", module)

    def python(self, *arguments):
        """Its standard streams must be pipes."""
        return ["sh", "-c", 'exec 3>&1; wine "$@" 2>&1 >&3 | cat >&2', "sh", PYTHON, *arguments]

    def command(self, *arguments):
        """Runs `typing-assistant`. `stdout` has both streams."""
        command = [*self.module_command("tests.desktop.wine.app"), *arguments]
        process = self.start(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        output = process.communicate(timeout=120)[0].decode(errors="replace")
        assert "Traceback" not in output, output
        return output


class WindowsAssistant(Assistant):
    """The whole app under Wine: Qt, the model and the helper."""

    def __init__(self, session, stored):
        write_whole(session.data / "welcomed", "")
        for part in (stored.home, cache_folder() / "ngrams"):
            copy = session.data / "Cache" / part.relative_to(cache_folder())
            if part.exists() and not copy.exists():
                shutil.copytree(part, copy)
        self.session, self._log = session, session.folder / "tray.log"
        with self._log.open("wb") as log:
            command = ["sh", "-c", '"$@" | cat', "sh", *session.module_command("tests.desktop.wine.app")]
            self.process = session.start(command, stdin=subprocess.PIPE, stdout=log, stderr=log)

    @property
    def output(self):
        return self._log.read_text(errors="replace")

    def wait_until_it_says(self, text, seconds=60):
        wait_for(lambda: text in self.output or "does not load" in self.output, lambda: self.output, seconds)
        assert text in self.output

    def overlay(self):
        """Wine has no screen reader's interface, so the app prints what it would tell one."""
        shown = [line.removeprefix("overlay:") for line in self.output.splitlines() if line.startswith("overlay:")]
        return shown[-1] if shown and self.session.window("Typing Assistant suggestions") else ""

    def configure(self, **values):
        for name, value in values.items():
            self.session.command("config", name, value)

    def helper(self):
        return next((process.pid for process in self.session.processes(Wine.HELPER)), None)
