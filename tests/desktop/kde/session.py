"""A private Plasma Wayland desktop: KWin, nested in the window of an Xvfb."""

import contextlib
import itertools
import json
import os
from collections import deque
from unittest import mock

from jeepney import DBusAddress, MatchRule, Properties, new_method_call, new_signal
from Xlib import X
from Xlib.display import Display

from assistant.desktop.kde.virtual_keyboard import VirtualKeyboardSetup
from tests.desktop.nested import NestedSession
from tests.desktop.session import COMMAND_TIMEOUT_S, Point
from tests.desktop.waiting import wait_for, wait_until_idle

_SCRIPTING = DBusAddress("/Scripting", "org.kde.KWin", "org.kde.kwin.Scripting")
_VIRTUAL_KEYBOARD = DBusAddress("/VirtualKeyboard", "org.kde.KWin", "org.kde.kwin.VirtualKeyboard")
_LAYOUTS = DBusAddress("/Layouts", interface="org.kde.keyboard")
_LAYOUT_SWITCH = DBusAddress("/Layouts", "org.kde.keyboard", "org.kde.KeyboardLayouts")
RELAY = "assistant.desktop.kde.relay"
VIRTUAL_KEYBOARD_SETTING = ("--file", "kwinrc", "--group", "Wayland", "--key", "InputMethod")


class Plasma(NestedSession):
    """A desktop of KWin, with our relay as its Virtual Keyboard unless `is_set_up` is False."""

    DESKTOP = "KDE"
    HELPER = "assistant.desktop.kde.back_end"

    def __init__(self, folder, is_set_up=True, **options):
        self._is_set_up = is_set_up
        self._script_numbers = itertools.count()
        super().__init__(folder, **options)

    def _start_compositor(self):
        self.environment |= {"KDE_SESSION_VERSION": "6", "KDE_FULL_SESSION": "true"}
        self.configure("kdeglobals", "KDE", AnimationDurationFactor="0")
        # The forms have uses for Ctrl+F2 and the like.
        switches = {f"Switch to Desktop {number}": "none,none," for number in range(1, 5)}
        self.configure("kglobalshortcutsrc", "kwin", **switches, ExposeClass="none,none,")
        width, height = map(str, self.screen_size())
        variables = self.folder / "variables"
        session = f"sh -c 'echo $DISPLAY $WAYLAND_DISPLAY >{variables}; exec sleep infinity'"
        screen = ["--x11-display", self.screen, "--width", width, "--height", height]
        command = ["kwin_wayland", *screen, "--xwayland", "--no-lockscreen", "--exit-with-session", session]
        self._run_compositor(command, {"KWIN_COMPOSE": "Q", "QT_FORCE_STDERR_LOGGING": "1"})
        displays = wait_for(lambda: variables.exists() and variables.read_text().split(), "KWin", 90)
        self.environment |= dict(zip(("DISPLAY", "WAYLAND_DISPLAY"), displays, strict=True))
        wait_until_idle()  # KWin starts the session before it listens for changes to its settings.
        self.run("kscreen-doctor", f"output.1.scale.{self.scale}")
        self._focus_compositor()
        # A nested KWin would take the X server's repeats for presses, and a real keyboard has none.
        with contextlib.closing(Display(self.screen)) as screen:
            screen.change_keyboard_control(auto_repeat_mode=X.AutoRepeatModeOff)
            screen.sync()
        if self._is_set_up:
            with mock.patch.dict(os.environ, self.environment, clear=True):
                VirtualKeyboardSetup().carry_out()
        wait_until_idle()

    def start_panel(self):
        """Starts Plasma's own shell, which has the tray."""
        log = self.enter_context((self.folder / "plasmashell.log").open("wb"))
        self.start(["kded6"])
        self.start(["plasmashell", "--no-respawn"], {"QT_QUICK_BACKEND": "software"}, stdout=log, stderr=log)
        wait_for(lambda: self.ask("workspace.windowList().some(window => window.dock)"), "the panel", 90)
        wait_until_idle()

    def configure(self, file, group, **values):
        for key, value in values.items():
            self.run("kwriteconfig6", "--file", file, "--group", group, "--key", key, "--notify", value)

    def ask(self, expression):
        """What the JavaScript gives in a KWin script."""
        name = f"question{next(self._script_numbers)}"
        script = self.folder / f"{name}.js"
        caller = self.session_bus.unique_name
        script.write_text(f'callDBus("{caller}", "/", "local.Test", "{name}", JSON.stringify(({expression}) ?? null))')
        with self.session_bus.filter(MatchRule(member=name), queue=deque()) as answers:
            self._call(new_method_call(_SCRIPTING, "loadScript", "ss", (str(script), name)))
            self._call(new_method_call(_SCRIPTING, "start"))
            (answer,) = self.session_bus.recv_until_filtered(answers, timeout=COMMAND_TIMEOUT_S).body
        self._call(new_method_call(_SCRIPTING, "unloadScript", "s", (name,)))
        return json.loads(answer)

    def focus(self, title):
        """Waits for the window and gives it the focus. A Wayland window has no id, so its title is returned."""
        window = _window_script(title)
        wait_for(lambda: self.ask(f"Boolean({window})"), f"the window {title}", 60)
        self.ask(f"void (workspace.activeWindow = {window})")
        wait_for(lambda: self.ask(f"{window}.active"), f"the focus to come to {title}")
        wait_until_idle()
        return title

    def corner(self, window):
        if window.isdigit():  # One of Xwayland's, such as the overlay.
            return super().corner(window)
        x, y = self.ask(f"(box => [box.x, box.y])({_window_script(window)}.clientGeometry)")
        return Point(round(x * self.scale), round(y * self.scale))

    @contextlib.contextmanager
    def layout(self, layouts, *arguments):
        """KWin has a keymap of its own. The X server's is set too, since the tests' keyboards look keys up there."""
        options = dict(zip(arguments[::2], arguments[1::2], strict=True))
        self._set_layout(layouts, options.get("-variant", ""), options.get("-option", ""))
        try:
            with super().layout(layouts, *arguments):
                yield
        finally:
            self._set_layout("us", "", "")

    def _set_layout(self, layouts, variants, options):
        self.configure("kxkbrc", "Layout", LayoutList=layouts, VariantList=variants)
        self.configure("kxkbrc", "Layout", Options=options, ResetOldOptions="true")
        self.session_bus.send(new_signal(_LAYOUTS, "reloadConfig"))
        wait_until_idle()

    def choose_layout(self, index):
        """Chooses one of the layouts, as the panel's applet does."""
        self._call(new_method_call(_LAYOUT_SWITCH, "setLayout", "u", (index,)))
        wait_until_idle()

    def relay(self):
        """The relay's process, or None."""
        return next(iter(self.processes(RELAY)), None)

    def has_input_context(self):
        ((_signature, is_active),) = self._call(Properties(_VIRTUAL_KEYBOARD).get("active"))
        return is_active

    def virtual_keyboard(self):
        return self.run("kreadconfig6", *VIRTUAL_KEYBOARD_SETTING).strip()

    def _call(self, request):
        return self.session_bus.send_and_get_reply(request, timeout=COMMAND_TIMEOUT_S).body


def _window_script(title):
    """JavaScript for the window that has this in its title."""
    return f"workspace.windowList().find(window => window.caption.includes({json.dumps(title)}))"
