"""A private GNOME Wayland desktop: gnome-shell, nested in the window of an Xvfb."""

import json
import re
from functools import cached_property

from jeepney import DBusAddress, new_method_call
from jeepney.bus_messages import message_bus

from tests.desktop.nested import NestedSession
from tests.desktop.session import Point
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
_FIRST_GNOME_WITH_MODULES = 45
_GNOME_THAT_DROPS_EVENTS = 43
# Mutter 43 queues an input method's events with no stage, and adds that as it takes them up. A nested one has a second
# way to take them up, for when a key comes from its host, which discards them instead. This adds the stage at once.
_GIVE_EVENTS_THEIR_STAGE = """
for (const name of ['commit', 'set_preedit_text', 'forward_key']) {
    const queue = Main.inputMethod[name].bind(Main.inputMethod);
    Main.inputMethod[name] = (...values) => {
        queue(...values);
        const events = [];
        while (imports.gi.Clutter.events_pending())
            events.push(imports.gi.Clutter.event_get());
        for (const event of events) {
            event.set_stage(global.stage);
            event.put();
        }
    };
}
true
"""
# The places of those input sources.
US_LAYOUT = 0
GERMAN_LAYOUT = 1
PINYIN = 2


class Gnome(NestedSession):
    """A desktop of gnome-shell with IBus."""

    DESKTOP = "GNOME"
    HELPER = "assistant.desktop.gnome.back_end"
    QT_ENVIRONMENT = (("QT_IM_MODULE", "ibus"),)
    # With or without the assistant, GNOME 43 loses a Shift that is up again before IBus has answered for the letter.
    SHIFT_MARGIN_S = 0.05

    def _start_compositor(self):
        settings = self.folder / "config/glib-2.0/settings/keyfile"
        settings.parent.mkdir(parents=True)
        settings.write_text(_SETTINGS)
        self.environment["GSETTINGS_BACKEND"] = "keyfile"
        size = "x".join(map(str, self.screen_size()))
        monitor = {"MUTTER_DEBUG_DUMMY_MODE_SPECS": size, "MUTTER_DEBUG_DUMMY_MONITOR_SCALES": str(self.scale)}
        # With --unsafe-mode the tests may ask the shell about its windows.
        self._run_compositor(["gnome-shell", "--nested", "--wayland", "--unsafe-mode", "--sm-disable"], monitor)
        wait_for(lambda: self.ask("!Main.layoutManager._startingUp"), "gnome-shell", 90)
        wait_for(self.engine_seen_by_shell, "IBus", 60)
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY"):
            self.environment[name] = self.ask(f"imports.gi.GLib.getenv('{name}')")
        if self.version == _GNOME_THAT_DROPS_EVENTS:
            assert self.ask(_GIVE_EVENTS_THEIR_STAGE)
        self._focus_compositor()
        self.session_bus.send_and_get_reply(message_bus.StartServiceByName("org.gnome.Shell.Notifications"))
        self.ask("Main.overview.hide(); Main.messageTray.bannerBlocked = true")

    @cached_property
    def version(self):
        """The shell's major version."""
        return int(re.search(r"\d+", self.run("gnome-shell", "--version"))[0])

    def ask_module(self, module, script):
        """What the JavaScript gives for one of the shell's modules, such as "misc/ibusManager". `it` is the module."""
        if self.version < _FIRST_GNOME_WITH_MODULES:
            return self.ask(f"(it => {script})(imports.{module.replace('/', '.')})")
        return self.ask(f"import('resource:///org/gnome/shell/{module}.js').then(it => {script})")

    def engine_seen_by_shell(self):
        return self.ask_module("misc/ibusManager", "it.getIBusManager()._currentEngineName")

    def ask(self, script):
        """What the JavaScript gives inside the shell, or None."""
        request = new_method_call(_SHELL, "Eval", "s", (script,))
        match self.session_bus.send_and_get_reply(request, timeout=60).body:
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
        x, y = self.ask(f"(box => [box.x, box.y])({_window_script(window)}.get_frame_rect())")
        # GNOME 48 measures in logical pixels, and 43 in the screen's own.
        scale = self.screen_size()[0] // self.ask("global.stage.width")
        return Point(x * scale, y * scale)

    def choose_source(self, index):
        """Chooses one of the input sources, as the input menu does."""
        self.ask_module("ui/status/keyboard", f"it.getInputSourceManager().inputSources[{index}].activate(true)")

    def notifications(self):
        shown = "Main.messageTray.getSources().flatMap(source => source.notifications)"
        return self.ask(f"{shown}.map(each => each.body ?? each.bannerBodyText)")

    def has_our_engine(self):
        return self.engine().startswith("typing-assistant")


def _window_script(title):
    """JavaScript for the window that has this in its title."""
    return f"global.get_window_actors().map(a => a.meta_window).find(w => w.title?.includes({json.dumps(title)}))"
