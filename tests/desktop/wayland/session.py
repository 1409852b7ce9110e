"""A private GNOME Wayland desktop: gnome-shell, nested in the window of an Xvfb."""

import json
import time
from functools import cached_property

from jeepney import DBusAddress, new_method_call
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection

from tests.desktop.session import Session, wait_for
from tests.desktop.typist import Typist

_SHELL = DBusAddress("/org/gnome/Shell", "org.gnome.Shell", "org.gnome.Shell")
_SETTINGS = """\
[org/gnome/desktop/interface]
enable-animations=false
enable-hot-corners=false
cursor-blink=false
[org/gnome/shell]
welcome-dialog-last-shown-version='999'
[org/gnome/desktop/input-sources]
sources=[('xkb', 'us'), ('xkb', 'de'), ('ibus', 'libpinyin')]
"""


class Gnome(Session):
    HELPER = "assistant.desktop.gnome.back_end"
    CHROMIUM = ("--ozone-platform=wayland",)
    # With or without the assistant, GNOME loses a Shift that is up again before IBus has answered for the letter.
    SHIFT_TIME = 0.05

    def __init__(self, folder, scale=1, **options):
        self._scale = scale
        super().__init__(folder, **options)

    def _start_desktop(self):
        settings = self.folder / "config/glib-2.0/settings/keyfile"
        self.environment["XDG_CONFIG_HOME"] = str(self.folder / "config")  # IBus leaves its address there.
        settings.parent.mkdir(parents=True)
        settings.write_text(_SETTINGS)
        bus = self.environment["DBUS_SESSION_BUS_ADDRESS"]
        self.environment |= {"XDG_CURRENT_DESKTOP": "GNOME", "XDG_SESSION_TYPE": "wayland"}
        self.environment |= {"GSETTINGS_BACKEND": "keyfile", "DBUS_SYSTEM_BUS_ADDRESS": bus}
        size = self.run("xdotool", "getdisplaygeometry").strip().replace(" ", "x")
        # With --unsafe-mode the tests may ask the shell about its windows.
        shell = ["gnome-shell", "--nested", "--wayland", "--unsafe-mode", "--sm-disable"]
        log = self.enter_context((self.folder / "shell.log").open("wb"))
        monitor = {"MUTTER_DEBUG_DUMMY_MODE_SPECS": size, "MUTTER_DEBUG_DUMMY_MONITOR_SCALES": str(self._scale)}
        self.shell = self.start(shell, monitor, stdout=log, stderr=log)
        self._session_bus = self.enter_context(open_dbus_connection(bus))
        wait_for(lambda: self.ask("!Main.layoutManager._startingUp"), "gnome-shell", 90)
        wait_for(lambda: self.ask("imports.misc.ibusManager.getIBusManager()._currentEngineName"), "IBus", 60)
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY"):
            self.environment[name] = self.ask(f"imports.gi.GLib.getenv('{name}')")
        self.on_screen("xdotool", "mousemove", "990", "690", "search", "--onlyvisible", "--name", ".", "windowfocus")
        self._session_bus.send_and_get_reply(message_bus.StartServiceByName("org.gnome.Shell.Notifications"))
        self.ask("Main.overview.hide(); Main.messageTray.bannerBlocked = true")

    @cached_property
    def _typist(self):
        return Typist(self)

    def type(self, text, delay=40):
        self._typist.type(text, gap=(delay / 1000,) * 2, hold=(delay / 2000,) * 2)

    def press(self, *keys):
        steps = []
        for chord in keys:
            *modifiers, key = ("shift", chord.lower()) if len(chord) == 1 and chord.isupper() else chord.split("+")
            pause = ["sleep", str(self.SHIFT_TIME)] * bool(modifiers)
            steps += [*pause, *["keydown", *modifiers] * bool(modifiers), *pause, "key", "--delay", "40", key]
            steps += [*pause, *["keyup", *modifiers] * bool(modifiers)]
        self.on_screen("xdotool", *steps)

    def ask(self, script):
        """What the JavaScript gives inside the shell, or None."""
        body = self._session_bus.send_and_get_reply(new_method_call(_SHELL, "Eval", "s", (script,)), timeout=60).body
        return json.loads(body[1]) if body[0] is True and body[1] else None

    def _window(self, name):
        return f"global.get_window_actors().map(a => a.meta_window).find(w => w.title?.includes({json.dumps(name)}))"

    def focus(self, name):
        window = self._window(name)
        wait_for(lambda: self.ask(f"Main.activateWindow({window}); {window}.has_focus()"), f"the window {name}", 40)
        time.sleep(0.2)
        return name

    def corner(self, window):
        if window.isdigit():
            return super().corner(window)
        return self.ask(f"(box => [box.x, box.y])({self._window(window)}.get_frame_rect())")

    def choose_source(self, index):
        """As the input menu does."""
        self.ask(f"imports.ui.status.keyboard.getInputSourceManager().inputSources[{index}].activate(true)")

    def notifications(self):
        return self.ask("Main.messageTray.getSources().flatMap(s => s.notifications).map(n => n.bannerBodyText)")

    def engine(self):
        return self.run("ibus", "engine").strip()
