"""A private desktop: Xvfb, a session bus with accessibility, openbox and a tray."""

import contextlib
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from unittest import mock

import psutil

from assistant.desktop.core.text import NoAnswer
from assistant.desktop.linux.atspi.bus import Accessible, Bus
from assistant.desktop.linux.atspi.flag import set_flag
from assistant.program import module_command
from assistant.settings.file import save_settings
from assistant.storage.files import write_whole

# Longer than an item must be on screen before a key can accept it.
READING_TIME = 0.4


def wait_for(probe, what, seconds=20):
    end = time.monotonic() + seconds
    while not (result := probe()):
        assert time.monotonic() < end, f"Timed out waiting for {what() if callable(what) else what}"
        time.sleep(0.03)
    return result


def stop(process):
    """Ends the process and everything that it started."""
    with contextlib.suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


class Session(contextlib.ExitStack):
    HELPER = "assistant.desktop.x11.back_end"
    CHROMIUM = ()
    # Seconds that a typist's Shift is down before a letter, and after it.
    SHIFT_TIME = 0.0005
    module_command = staticmethod(module_command)

    def __init__(self, folder, size="1000x700", accessibility=True):
        super().__init__()
        self.folder = folder
        (folder / "run").mkdir(mode=0o700)
        inherited = ("XDG_", "DBUS_", "AT_SPI", "QT_", "GTK_", "GDK_", "WAYLAND", "NO_AT_BRIDGE", "XAUTHORITY", "ORT_")
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(inherited)}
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
            xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"]
            self.server = self.start(xvfb, stdout=subprocess.PIPE)
            self.environment["DISPLAY"] = ":" + self.server.stdout.readline().decode().strip()
            bus = ["dbus-daemon", "--session", "--nofork", "--print-address"]
            self.environment["DBUS_SESSION_BUS_ADDRESS"] = self._first_line(bus)
            self._start_bus_launcher()
            with mock.patch.dict(os.environ, self.environment, clear=True):
                self.bus = Bus()
                set_flag(accessibility)
            self.callback(self.bus.close)
            # The display that the keyboard and the mouse are on.
            self.screen = self.environment["DISPLAY"]
            self._start_desktop()
        except BaseException:
            self.close()
            raise

    def _start_bus_launcher(self):
        """The session bus starts the installed one when it is first asked for."""

    def _start_desktop(self):
        self.start(["openbox"])
        wait_for(lambda: "window id" in self.run("xprop", "-root", "_NET_SUPPORTING_WM_CHECK"), "openbox")
        self.start(["trayer", "--edge", "bottom", "--align", "right", "--widthtype", "request", "--height", "32"])

    def start(self, command, environment=(), **streams):
        streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL} | streams
        environment = self.environment | dict(environment)
        process = subprocess.Popen(command, env=environment, cwd=self.folder, start_new_session=True, **streams)
        self.enter_context(process)
        self.callback(stop, process)
        return process

    def _first_line(self, command):
        return self.start(command, stdout=subprocess.PIPE).stdout.readline().decode().strip()

    def run(self, *command):
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=120).stdout

    def on_screen(self, *command):
        return self.run("env", f"DISPLAY={self.screen}", *command)

    def type(self, text, delay=40):
        self.on_screen("xdotool", "type", "--delay", str(delay), "--", text)

    def press(self, *keys):
        self.on_screen("xdotool", "key", "--delay", "40", *keys)

    def window(self, name):
        return self.run("xdotool", "search", "--onlyvisible", "--name", name).strip()

    @contextlib.contextmanager
    def layout(self, *arguments):
        self.on_screen("setxkbmap", *arguments)
        time.sleep(0.3)  # Each application loads it.
        try:
            yield
        finally:
            self.on_screen("setxkbmap", "-option", "", "-variant", "", "us")
            time.sleep(0.2)

    def focus(self, name):
        window = wait_for(lambda: self.window(name), f"the window {name}").split()[-1]
        self.run("xdotool", "windowactivate", "--sync", window)
        return window

    def corner(self, window):
        lines = self.run("xwininfo", "-id", window).splitlines()
        return [int(line.split(":")[1]) for line in lines if "Absolute upper-left" in line]

    def processes(self, name):
        """Those of this desktop alone, such as the ones that its bus has started."""
        ours = self.environment["XDG_RUNTIME_DIR"]
        found = psutil.process_iter(["cmdline", "environ"])
        return [
            p
            for p in found
            if (p.info["environ"] or {}).get("XDG_RUNTIME_DIR") == ours and name in " ".join(p.info["cmdline"])
        ]

    def is_running(self, process):
        with contextlib.suppress(OSError):
            return bool(Path(f"/proc/{process}/cmdline").read_bytes())

    def objects(self, application):
        """Everything in an application that a screen reader would find."""

        def children(parent):
            try:
                return [Accessible(*child) for child in self.bus.call(parent, "Accessible.GetChildren")]
            except NoAnswer:
                return []

        registry = Accessible("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root")
        found = [root for root in children(registry) if self.name_of(root) == application]
        for parent in found:
            found += children(parent)
        return found

    def name_of(self, target):
        try:
            return self.bus.get(target, "Accessible.Name")
        except NoAnswer:
            return ""


class Assistant:
    """The real tray app, watched from outside."""

    def __init__(
        self, session, profile, environment=(), first_start=False, command=(sys.executable, "-m", "assistant")
    ):
        if not first_start:
            write_whole(profile.folder / "data/typing-assistant/welcomed", "")
        self.session, self.profile = session, profile
        self._started = time.time()
        self._log = profile.folder / "tray.log"
        with self._log.open("wb") as log:
            self.process = session.start(command, profile.variables | dict(environment), stdout=log, stderr=log)

    @property
    def output(self):
        return self._log.read_text()

    def wait_until_it_says(self, text, seconds=60):
        wait_for(lambda: text in self.output, lambda: f"{text!r} in {self.output!r}", seconds)

    def names(self):
        return [self.session.name_of(target) for target in self.session.objects("Typing Assistant")]

    def overlay(self):
        """What the overlay shows, such as "Tab: much; Alt+2: must"."""
        if not self.session.window("Typing Assistant suggestions"):
            return ""
        return next((name for name in self.names() if ": " in name or name.startswith("No")), "")

    def wait_for_overlay(self, start):
        wait_for(lambda: self.overlay().startswith(start), lambda: f"{start!r}, with {self.overlay()!r} showing", 10)
        time.sleep(READING_TIME)

    def start_thanking(self, key="Tab"):
        self.session.type("Thank you very mu")
        self.wait_for_overlay(f"{key}: much")

    def retype_until_it_answers(self, letter):
        """Just after a start, the helper may come too late to see any of the typing."""

        def answers():
            self.session.press("BackSpace", letter)
            time.sleep(READING_TIME)
            return self.session.window("Typing Assistant suggestions")

        wait_for(answers, "the overlay", 30)

    def wrote(self, path):
        return path.is_file() and path.stat().st_mtime >= self._started

    def choose(self, letter):
        """An item of the tray's menu."""
        self.open_menu()
        self.session.press(letter)
        time.sleep(0.5)

    def open_menu(self):
        panel = wait_for(lambda: self.session.window("^panel$"), "the tray")
        self.session.run("xdotool", "mousemove", "--window", panel, "14", "14", "click", "3")
        time.sleep(0.6)

    def helper(self):
        for child in psutil.Process(self.process.pid).children():
            with contextlib.suppress(psutil.Error):
                if "back_end" in " ".join(child.cmdline()):
                    return child.pid
        return None

    def configure(self, **values):
        """As the `config` command does, and the running app follows."""
        with mock.patch.dict(os.environ, self.profile.variables):
            save_settings(values)
        time.sleep(0.6)


class Editor:
    """An editor with a file open, which Ctrl+S saves."""

    COMMANDS = {  # noqa: RUF012
        "mousepad": ["mousepad", "--disable-server"],
        "gnome-text-editor": ["gnome-text-editor", "--standalone"],
    }

    def __init__(self, session, kind, path, text=""):
        self.session, self.path = session, path
        path.write_text(text)
        self.process = session.start([*self.COMMANDS[kind], str(path)])
        self.window = session.focus(path.name)
        time.sleep(0.5)  # The window has the focus a moment before its field does.

    def expect(self, text):
        def saved():
            time.sleep(0.25)
            self.session.press("ctrl+s")
            time.sleep(0.15)
            return self.path.read_text().removesuffix("\n") == text

        wait_for(saved, lambda: f"{text!r}, with {self.path.read_text()!r} saved", 5)
