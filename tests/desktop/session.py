"""A private X11 desktop for a test to run programs on."""

import contextlib
import os
import signal
import subprocess
from pathlib import Path
from typing import NamedTuple

import psutil

from assistant.program import module_command
from tests.desktop.screen_reader import ScreenReader
from tests.desktop.waiting import wait_for, wait_until_idle

# Variables that begin so would tie a program to the user's own desktop.
_NOT_INHERITED = ("XDG_", "DBUS_", "AT_SPI", "QT_", "GTK_", "GDK_", "WAYLAND", "NO_AT_BRIDGE", "XAUTHORITY", "ORT_")
COMMAND_TIMEOUT_S = 120
KEY_INTERVAL_MS = 40
# IBus's engine for the US layout, with no input method.
PLAIN_ENGINE = "xkb:us::eng"


def stop(process):
    """Ends the process and everything that it started."""
    with contextlib.suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


class Point(NamedTuple):
    """A place on the screen, in pixels."""

    x: int
    y: int


class Session(contextlib.ExitStack):
    """A desktop of Xvfb, a session bus with accessibility, openbox and a tray. Closing it ends all that it started."""

    # The module that the helper process runs on this desktop.
    HELPER = "assistant.desktop.x11.back_end"
    CHROMIUM_OPTIONS = ()
    # How long a typist's Shift is down before a letter, and after it.
    SHIFT_MARGIN_S = 0.0005
    module_command = staticmethod(module_command)

    def __init__(self, folder, size="1000x700", accessibility=True):
        super().__init__()
        self.folder = folder
        (folder / "run").mkdir(mode=0o700)
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(_NOT_INHERITED)}
        self.environment |= {
            "HOME": str(folder),
            "XDG_RUNTIME_DIR": str(folder / "run"),
            "GSETTINGS_BACKEND": "memory",
            "GIO_USE_VFS": "local",
            "GTK_USE_PORTAL": "0",
            "GSK_RENDERER": "cairo",
            "SAL_USE_VCLPLUGIN": "gtk3",
            "LC_ALL": "C.UTF-8",
        }
        try:
            self._start_x_server(size)
            self._start_buses(accessibility)
            self._start_desktop()
        except BaseException:
            self.close()
            raise

    def _start_x_server(self, size):
        xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"]
        self.server = self.start(xvfb, stdout=subprocess.PIPE)
        # The display that the keyboard and the mouse are on. A nested desktop gives its applications another.
        self.screen = ":" + _first_line(self.server)
        self.environment["DISPLAY"] = self.screen

    def _start_buses(self, accessibility):
        daemon = self.start(["dbus-daemon", "--session", "--nofork", "--print-address"], stdout=subprocess.PIPE)
        address = _first_line(daemon)
        self.environment["DBUS_SESSION_BUS_ADDRESS"] = address
        self._start_bus_launcher()
        self.screen_reader = ScreenReader(address)
        self.screen_reader.set_flag(accessibility)

    def _start_bus_launcher(self):
        """Does nothing here, since the session bus starts the installed launcher when it is first asked for."""

    def _start_desktop(self):
        self.start(["openbox"])
        wait_for(lambda: "window id" in self.run("xprop", "-root", "_NET_SUPPORTING_WM_CHECK"), "openbox")
        self.start(["trayer", "--edge", "bottom", "--align", "right", "--widthtype", "request", "--height", "32"])
        wait_until_idle()

    def start(self, command, environment=(), **streams):
        """Starts a program, which ends with the session at the latest. Its output is dropped unless `streams` say."""
        streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL} | streams
        environment = self.environment | dict(environment)
        process = subprocess.Popen(command, env=environment, cwd=self.folder, start_new_session=True, **streams)
        self.enter_context(process)
        self.callback(stop, process)
        return process

    def run(self, *command):
        """Runs a program to its end, and returns its output."""
        result = subprocess.run(
            command, env=self.environment, capture_output=True, text=True, timeout=COMMAND_TIMEOUT_S
        )
        return result.stdout

    def on_screen(self, *command):
        """Runs a program on the display that the keyboard and the mouse are on."""
        return self.run("env", f"DISPLAY={self.screen}", *command)

    def type(self, text, interval_ms=KEY_INTERVAL_MS):
        self.on_screen("xdotool", "type", "--delay", str(interval_ms), "--", text)

    def press(self, *chords):
        """Presses each chord in turn. They have xdotool's names, such as "ctrl+BackSpace"."""
        self.on_screen("xdotool", "key", "--delay", str(KEY_INTERVAL_MS), *chords)

    @contextlib.contextmanager
    def layout(self, *arguments):
        """Has the keyboard in the layout that these arguments of setxkbmap name, and then in the US one again."""
        self.on_screen("setxkbmap", *arguments)
        wait_until_idle()  # Each application loads it.
        try:
            yield
        finally:
            self.on_screen("setxkbmap", "-option", "", "-variant", "", "us")
            wait_until_idle()

    def window(self, title):
        """The ids of the visible windows whose title matches the pattern, one a line."""
        return self.run("xdotool", "search", "--onlyvisible", "--name", title).strip()

    def focus(self, title):
        """Waits for the window, gives it the focus and returns its id."""
        window = wait_for(lambda: self.window(title), f"the window {title}", 60).split()[-1]
        self.run("xdotool", "windowactivate", "--sync", window)
        wait_until_idle()  # The window has the focus a moment before its field does.
        return window

    def corner(self, window):
        """The window's top left corner."""
        lines = self.run("xwininfo", "-id", window).splitlines()
        return Point(*(int(line.split()[-1]) for line in lines if "Absolute upper-left" in line))

    def engine(self):
        """The name of IBus's current engine."""
        return self.run("ibus", "engine").strip()

    def processes(self, command_part):
        """This desktop's processes with that in their command line, also those that its bus has started."""
        found = []
        for process in psutil.process_iter(["cmdline", "environ"]):
            environment = process.info["environ"] or {}
            is_on_this_desktop = environment.get("XDG_RUNTIME_DIR") == self.environment["XDG_RUNTIME_DIR"]
            if is_on_this_desktop and command_part in " ".join(process.info["cmdline"] or ()):
                found.append(process)
        return found

    def is_running(self, pid):
        """A process that has ended is not running, even while its parent has yet to collect it."""
        with contextlib.suppress(OSError):
            return bool(Path(f"/proc/{pid}/cmdline").read_bytes())
        return False


def _first_line(process):
    return process.stdout.readline().decode().strip()
