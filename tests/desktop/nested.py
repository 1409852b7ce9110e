"""What the private Wayland desktops have in common. Each is a compositor, nested in the window of an Xvfb."""

from functools import cached_property

from jeepney.io.blocking import open_dbus_connection

from tests.desktop.session import KEY_INTERVAL_MS, Session
from tests.desktop.typist import Typist
from tests.desktop.waiting import wait_until_idle

_PLAIN_DPI = 96


class NestedSession(Session):
    """A Wayland desktop. Keys go to the Xvfb, whose one window is the compositor's screen."""

    # Its name in XDG_CURRENT_DESKTOP.
    DESKTOP = ""
    # What a whole desktop would set for Qt, and the other tests leave out.
    QT_ENVIRONMENT = ()
    CHROMIUM_OPTIONS = ("--ozone-platform=wayland",)

    def __init__(self, folder, scale=1, **options):
        self.scale = scale
        super().__init__(folder, **options)

    def _start_desktop(self):
        bus = self.environment["DBUS_SESSION_BUS_ADDRESS"]
        self.environment |= {
            "XDG_CONFIG_HOME": str(self.folder / "config"),
            "XDG_DATA_HOME": str(self.folder / "data"),
            "XDG_CURRENT_DESKTOP": self.DESKTOP,
            "XDG_SESSION_TYPE": "wayland",
            "DBUS_SYSTEM_BUS_ADDRESS": bus,
        }
        self.session_bus = self.enter_context(open_dbus_connection(bus))
        self._start_compositor()
        # A whole desktop has a service that tells Xwayland's applications the scale.
        resources = f"Xft.dpi:\t{round(_PLAIN_DPI * self.scale)}\n"
        self.run("xprop", "-root", "-format", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", resources)

    def _start_compositor(self):
        """Starts it with `_run_compositor`, and sets the variables by which applications find it."""
        raise NotImplementedError

    def _run_compositor(self, command, environment):
        log = self.enter_context((self.folder / "compositor.log").open("wb"))
        self.compositor = self.start(command, environment, stdout=log, stderr=log)

    def _focus_compositor(self):
        """The Xvfb has no window manager to do that."""
        self.on_screen("xdotool", "mousemove", "940", "640", "search", "--onlyvisible", "--name", ".", "windowfocus")

    def screen_size(self):
        return [int(side) for side in self.on_screen("xdotool", "getdisplaygeometry").split()]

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
        """Waits for the compositor and its input method, as xdotool waits for the X server. The application may lag."""
        wait_until_idle(self.compositor)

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
