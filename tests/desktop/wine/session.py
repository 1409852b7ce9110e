"""A private desktop for Windows programs: Wine, with a real Windows Python that packaging/test-desktops installs."""

import shutil
from pathlib import Path
from subprocess import PIPE, STDOUT

from assistant.storage.files import write_atomically
from assistant.storage.folders import cache_folder
from tests.desktop.session import COMMAND_TIMEOUT_S, Session
from tests.desktop.tray_app import SETTINGS_DELAY_S, Assistant
from tests.desktop.waiting import wait_for, wait_past, wait_until_idle

HERE = Path(__file__).parent
ROOT = HERE.parents[2]
PYTHON = ROOT / ".wine/python/python.exe"
PREFIX = ROOT / ".wine/prefix"
APP_MODULE = "tests.desktop.wine.app"
# Wine's own C library lacks functions that numpy calls. The others would open windows that wait for a user.
_DLL_OVERRIDES = "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=;ucrtbase=n,b"


class Wine(Session):
    """An X11 desktop with a Wine server on it. `data` is the app's folder there, which starts empty."""

    HELPER = "assistant.desktop.windows.back_end"

    def _start_desktop(self):
        assert PYTHON.exists(), "Run packaging/test-desktops, which installs a Windows Python."
        super()._start_desktop()
        self.environment |= {
            "WINEPREFIX": str(PREFIX),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": _DLL_OVERRIDES,
            "PYTHONPATH": f"Z:{ROOT}",
            "PYTHONUTF8": "0",
        }
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)
        PREFIX.mkdir(exist_ok=True)
        self.start(["wineserver", "--foreground", "--persistent"])
        self.callback(self.run, "sh", "-c", "wineserver -k; wineserver -w")
        wait_until_idle()  # Or the next command would start a server of its own.
        for command in (["wineboot"], ["winecfg", "-v", "win10"]):
            assert self.start(["wine", *command]).wait(COMMAND_TIMEOUT_S) == 0
        # The first program with a window starts Wine's desktop, which would keep that program's pipes open.
        holder = self.python("-uc", "import ctypes; print(ctypes.windll.user32.GetDesktopWindow()); input()")
        self.start(holder, stdin=PIPE, stdout=PIPE).stdout.readline()
        self.user = next(path for path in PREFIX.glob("drive_c/users/*") if path.name != "Public")
        self.data = self.user / "AppData/Local/typing-assistant"
        shutil.rmtree(self.data, ignore_errors=True)

    def module_command(self, module):
        return self.python("-m", module)

    def python(self, *arguments):
        """The command for the Windows Python, whose standard streams must be pipes. This sees to standard error."""
        return ["sh", "-c", 'exec 3>&1; wine "$@" 2>&1 >&3 | cat >&2', "sh", PYTHON, *arguments]

    def command(self, *arguments):
        """Runs `typing-assistant`, and returns what it wrote to both streams."""
        process = self.start([*self.module_command(APP_MODULE), *arguments], stdin=PIPE, stdout=PIPE, stderr=STDOUT)
        written, _ = process.communicate(timeout=COMMAND_TIMEOUT_S)
        output = written.decode(errors="replace")
        assert "Traceback" not in output, output
        return output


class WindowsAssistant(Assistant):
    """The whole app under Wine: Qt, the model and the helper."""

    def __init__(self, session, stored):
        write_atomically(session.data / "welcomed", "")
        for part in (stored.home, cache_folder() / "ngrams"):
            copy = session.data / "Cache" / part.relative_to(cache_folder())
            if part.exists() and not copy.exists():
                shutil.copytree(part, copy)
        self.session = session
        self._output_file = session.folder / "tray.log"
        with self._output_file.open("wb") as output:
            command = ["sh", "-c", '"$@" | cat', "sh", *session.module_command(APP_MODULE)]
            self.process = session.start(command, stdin=PIPE, stdout=output, stderr=output)

    def wait_until_it_says(self, text, seconds=60):
        """Fails at once if the model does not load."""
        wait_for(lambda: text in self.output or "does not load" in self.output, lambda: self.output, seconds)
        assert text in self.output

    def overlay(self):
        """Its text is the last that `app.py` has printed."""
        shown = [line.removeprefix("overlay:") for line in self.output.splitlines() if line.startswith("overlay:")]
        return shown[-1] if shown and self.overlay_window() else ""

    def configure(self, **values):
        for name, value in values.items():
            self.session.command("config", name, value)
        wait_past(SETTINGS_DELAY_S)

    def helper(self):
        return next((process.pid for process in self.session.processes(Wine.HELPER)), None)
