"""A private GNOME Wayland desktop: gnome-shell, nested in the window of an Xvfb."""

import json
from functools import cached_property

from jeepney import DBusAddress, new_method_call
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection

from tests.desktop.session import KEY_INTERVAL_MS, Point, Session
from tests.desktop.typist import Typist
from tests.desktop.waiting import wait_for, wait_until_idle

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
# The places of those input sources.
US_LAYOUT = 0
GERMAN_LAYOUT = 1
PINYIN = 2


class Gnome(Session):
    """A desktop of gnome-shell with IBus. Keys go to the Xvfb, whose one window is the shell's screen."""

    HELPER = "assistant.desktop.gnome.back_end"
    CHROMIUM_OPTIONS = ("--ozone-platform=wayland",)
    # With or without the assistant, GNOME loses a Shift that is up again before IBus has answered for the letter.
    SHIFT_MARGIN_S = 0.05

    def __init__(self, folder, scale=1, **options):
        self._scale = scale
        super().__init__(folder, **options)

    def _start_desktop(self):
        settings = self.folder / "config/glib-2.0/settings/keyfile"
        settings.parent.mkdir(parents=True)
        settings.write_text(_SETTINGS)
        bus = self.environment["DBUS_SESSION_BUS_ADDRESS"]
        self.environment |= {
            "XDG_CONFIG_HOME": str(self.folder / "config"),  # IBus leaves its address there.
            "XDG_CURRENT_DESKTOP": "GNOME",
            "XDG_SESSION_TYPE": "wayland",
            "GSETTINGS_BACKEND": "keyfile",
            "DBUS_SYSTEM_BUS_ADDRESS": bus,
        }
        self._session_bus = self.enter_context(open_dbus_connection(bus))
        self._start_shell()
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY"):
            self.environment[name] = self.ask(f"imports.gi.GLib.getenv('{name}')")
        # The Xvfb has no window manager to give the shell's window the focus.
        self.on_screen("xdotool", "mousemove", "990", "690", "search", "--onlyvisible", "--name", ".", "windowfocus")
        self._session_bus.send_and_get_reply(message_bus.StartServiceByName("org.gnome.Shell.Notifications"))
        self.ask("Main.overview.hide(); Main.messageTray.bannerBlocked = true")

    def _start_shell(self):
        size = self.run("xdotool", "getdisplaygeometry").strip().replace(" ", "x")
        monitor = {"MUTTER_DEBUG_DUMMY_MODE_SPECS": size, "MUTTER_DEBUG_DUMMY_MONITOR_SCALES": str(self._scale)}
        # With --unsafe-mode the tests may ask the shell about its windows.
        command = ["gnome-shell", "--nested", "--wayland", "--unsafe-mode", "--sm-disable"]
        log = self.enter_context((self.folder / "shell.log").open("wb"))
        self._shell = self.start(command, monitor, stdout=log, stderr=log)
        wait_for(lambda: self.ask("!Main.layoutManager._startingUp"), "gnome-shell", 90)
        wait_for(lambda: self.ask("imports.misc.ibusManager.getIBusManager()._currentEngineName"), "IBus", 60)

    @cached_property
    def _typist(self):
        return Typist(self)

    def type(self, text, interval_ms=KEY_INTERVAL_MS):
        """A typist types it, because xdotool lets go of Shift too soon."""
        gap_s = interval_ms / 1000
        hold_s = gap_s / 2
        self._typist.type(text, gap_s=(gap_s, gap_s), hold_s=(hold_s, hold_s))
        self._wait_for_keys_to_pass()

    def press(self, *chords):
        self.on_screen("xdotool", *(step for chord in chords for step in self._xdotool_steps(chord)))
        self._wait_for_keys_to_pass()

    def _wait_for_keys_to_pass(self):
        """Waits for the shell and its IBus, as xdotool waits for the X server. The application may yet lag behind."""
        wait_until_idle(self._shell)

    def _xdotool_steps(self, chord):
        """The modifiers are held for a margin on either side of the key."""
        if len(chord) == 1 and chord.isupper():
            chord = f"shift+{chord.lower()}"
        *modifiers, key = chord.split("+")
        tap = ["key", "--delay", str(KEY_INTERVAL_MS), key]
        if not modifiers:
            return tap
        margin = ["sleep", str(self.SHIFT_MARGIN_S)]
        return [*margin, "keydown", *modifiers, *margin, *tap, *margin, "keyup", *modifiers]

    def ask(self, script):
        """What the JavaScript gives inside the shell, or None."""
        request = new_method_call(_SHELL, "Eval", "s", (script,))
        match self._session_bus.send_and_get_reply(request, timeout=60).body:
            case (True, result) if result:
                return json.loads(result)
        return None

    def focus(self, title):
        """Waits for the window and gives it the focus. A Wayland window has no id, so its title is returned."""
        window = _window_script(title)
        is_mapped = f"Boolean({window}?.minimized || {window}?.get_compositor_private().visible)"
        wait_for(lambda: self.ask(is_mapped), f"the window {title}", 60)
        self.ask(f"Main.activateWindow({window})")
        wait_for(lambda: self.ask(f"{window}.has_focus()"), f"the focus to come to {title}")
        wait_until_idle()
        return title

    def corner(self, window):
        if window.isdigit():  # One of Xwayland's, such as the overlay.
            return super().corner(window)
        return Point(*self.ask(f"(box => [box.x, box.y])({_window_script(window)}.get_frame_rect())"))

    def choose_source(self, index):
        """Chooses one of the input sources, as the input menu does."""
        self.ask(f"imports.ui.status.keyboard.getInputSourceManager().inputSources[{index}].activate(true)")

    def notifications(self):
        return self.ask("Main.messageTray.getSources().flatMap(s => s.notifications).map(n => n.bannerBodyText)")

    def has_our_engine(self):
        return self.engine().startswith("typing-assistant")


def _window_script(title):
    """JavaScript for the window that has this in its title."""
    return f"global.get_window_actors().map(a => a.meta_window).find(w => w.title?.includes({json.dumps(title)}))"
