"""The real app, run and watched from outside."""

import contextlib
import os
import sys
import time
from unittest import mock

import psutil

from assistant.settings.file import save_settings
from assistant.storage.files import write_atomically
from assistant.storage.folders import cache_folder
from tests.desktop.session import KEY_INTERVAL_MS
from tests.desktop.waiting import wait_for, wait_past, wait_until_idle
from tests.profile import Profile

APP_COMMAND = (sys.executable, "-m", "assistant")
# Longer than an item must be on screen before a key can accept it, and than an accept key stays taken afterwards.
READING_TIME_S = 0.4
# Longer than the pause in the typing after which the app checks the last word too.
TYPING_PAUSE_S = 0.8
# Longer than the app leaves an editor to finish writing the settings file.
SETTINGS_DELAY_S = 0.3
# Qt takes a second click within this time for a double click, which opens no menu.
DOUBLE_CLICK_S = 0.4
# The most keys that the app can see at once without taking them for a paste.
KEYS_IN_A_BURST = 8


def profile_on(session):
    """A new user of that desktop, who shares the prepared model."""
    return Profile(session.folder, cache_folder().parent)


class Assistant:
    """The tray app's process, with its output, its overlay and its menu."""

    def __init__(self, session, profile, environment=(), first_start=False, command=APP_COMMAND):
        if not first_start:
            write_atomically(profile.folder / "data/typing-assistant/welcomed", "")
        self.session = session
        self.profile = profile
        self._started_at = time.time()
        self._output_file = profile.folder / "tray.log"
        with self._output_file.open("wb") as output:
            self.process = session.start(command, profile.variables | dict(environment), stdout=output, stderr=output)

    @property
    def output(self):
        """All that it has written to standard output and standard error."""
        return self._output_file.read_text(errors="replace")

    def wait_until_it_says(self, text, seconds=60):
        wait_for(lambda: text in self.output, lambda: f"{text!r} in {self.output!r}", seconds)

    def widget_names(self):
        """What a screen reader would find in its windows."""
        return self.session.screen_reader.all_names("Typing Assistant")

    def overlay_window(self):
        """The id of the overlay's list or of its grey text, or "" while both are hidden."""
        return self.session.window("Typing Assistant suggestions")

    def list_window(self):
        return self.session.window("Typing Assistant suggestions$")

    def grey_text_window(self):
        return self.session.window("Typing Assistant suggestions in the line")

    def overlay(self):
        """What the overlay shows, such as "Tab: much; Alt+2: must", or "" while it is hidden."""
        if not self.overlay_window():
            return ""
        names = self.session.screen_reader.window_names("Typing Assistant")
        # Each item is named with its key, but for a note such as "No other spelling".
        return next((name for name in names if ": " in name or name.startswith("No")), "")

    def wait_for_overlay(self, start):
        """Waits until the overlay's text begins so, and has been there long enough to be accepted."""
        seen = set()

        def is_showing():
            text = self.overlay()
            seen.add(text)
            return text.startswith(start)

        wait_for(is_showing, lambda: f"{start!r} in the overlay, which has shown {seen}")
        wait_past(READING_TIME_S)

    def wait_for_overlay_window(self):
        """Waits until the list has shown long enough for the last key's suggestion to be accepted."""
        wait_for(self.list_window, "the list")
        wait_past(READING_TIME_S)

    def expect_no_overlay(self):
        """Checks that none shows once the app has dealt with all the keys, and with the pause after them."""
        wait_past(TYPING_PAUSE_S)
        assert not self.overlay_window()

    def type(self, text, interval_ms=KEY_INTERVAL_MS):
        """Types a text that the app must take for typed, and so correct and learn.

        The app takes many keys that it sees at once for a paste. A helper on a busy machine could fall that far behind
        xdotool, so it is given time to catch up after every few keys.
        """
        for start in range(0, len(text), KEYS_IN_A_BURST):
            self.session.type(text[start : start + KEYS_IN_A_BURST], interval_ms)
            wait_until_idle()

    def start_thanking(self, key="Tab"):
        """Types "Thank you very mu", and waits until `key` would accept "much"."""
        self.type("Thank you very mu")
        self.wait_for_overlay(f"{key}: much")

    def accept(self, chord="Tab"):
        """Presses the chord, and waits until its edit is made and the chord is free again."""
        self.session.press(chord)
        wait_past(READING_TIME_S)

    def open_menu(self):
        wait_past(DOUBLE_CLICK_S)  # By then the icon has also taken its place in the tray.
        panel = wait_for(lambda: self.session.window("^panel$"), "the tray")
        self.session.run("xdotool", "mousemove", "--window", panel, "14", "14", "click", "3")
        wait_until_idle()

    def choose(self, letter):
        """Chooses the item of the tray's menu that has this shortcut letter."""
        self.open_menu()
        self.session.press(letter)
        wait_until_idle()

    def configure(self, **values):
        """Saves settings as the `config` command does, and waits until the running app follows them."""
        with mock.patch.dict(os.environ, self.profile.variables):
            save_settings(values)
        wait_past(SETTINGS_DELAY_S)

    def helper(self):
        """The helper's process id, or None while there is none."""
        for child in psutil.Process(self.process.pid).children():
            with contextlib.suppress(psutil.Error):  # It has just ended.
                if self.session.HELPER in child.cmdline():
                    return child.pid
        return None

    def wait_for_helper_after(self, old_helper):
        """Waits until another helper than that one has started, and has done all that it does at its start."""
        wait_for(lambda: self.helper() not in (None, old_helper), "a new helper")
        wait_until_idle()

    def may_have_written(self, path):
        """Whether that is a file that has changed since the app started."""
        return path.is_file() and path.stat().st_mtime >= self._started_at
