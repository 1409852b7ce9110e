"""The same form in each toolkit. It reports what it holds at every change, by a way that owes nothing to accessibility.

    Field     Key  What it is
    text      F2   Several lines. It has the focus at the start.
    line      F3   One line
    password  F4   A password
    rich      F6   Formatted text, with a bold "teh" and a link
    short     F7   One line of 10 letters at most
    shown     F10  A password that shows its text from the start

F5 adds "😀 é " to the text, which xdotool cannot type reliably. F8 shows the password, and F9 starts afresh.

A report is a JSON object with each field's text, and with these:

    marked    The rich field, with bold as **this** and a link as <this>
    events    The Esc keys, menus and losses of focus that the form has seen
    resets    How often it has started afresh
    number    The report's own, since those of a browser can overtake each other
"""

import contextlib
import json
import sys
import threading
import time
from pathlib import Path
from subprocess import PIPE

from tests.desktop.forms.browsers import BROWSERS, FIREFOX_ENVIRONMENT, chromium_command, firefox_command
from tests.desktop.forms.web_server import serve
from tests.desktop.waiting import wait_for, wait_past, wait_until_idle

HERE = Path(__file__).parent
KEYS = {"text": "F2", "line": "F3", "password": "F4", "rich": "F6", "short": "F7", "shown": "F10"}
TOOLKITS = ("gtk3", "gtk4", "qt", *BROWSERS)
WINDOWS_TOOLKITS = ("notepad", "edit", "richedit")
# A text that stays this long after all programs have come to rest is taken to be final.
STEADY_TIME_S = 0.2


class Form:
    """A running form that has the focus. `form["line"]` is that part of its latest report."""

    def __init__(self, session, toolkit, environment=(), chromium_options=()):
        self.session = session
        self.toolkit = toolkit
        self.title = f"form-{toolkit}-{time.monotonic_ns()}"
        self._report = {"number": -1}
        self._report_lock = threading.Lock()
        if toolkit in BROWSERS:
            self.process = self._start_browser(environment, chromium_options)
        else:
            self.process = session.start(self._program(), environment, stdin=PIPE, stdout=PIPE)
            threading.Thread(target=self._read_reports, daemon=True).start()
        wait_for(lambda: "text" in self._report, "the form", 60)
        self.window = session.focus(self.title)

    def __getitem__(self, field):
        return self._report[field]

    def reset(self):
        """Brings the form to the front, empty and with the focus in its text."""
        self.session.focus(self.title)
        resets = self["resets"]
        self.session.press("F9")
        wait_for(lambda: self["resets"] > resets, "the form to start afresh")
        wait_until_idle()

    def go_to(self, field):
        if self.toolkit == "notepad":  # Under Wine, a window cannot take the X server's focus by itself.
            self.session.focus(self.title if field == "text" else "The other fields")
        self.session.press(KEYS[field])

    def expect(self, text, field="text"):
        """Checks that the field comes to hold the text, and goes on holding it."""
        wait_for(lambda: self[field] == text, lambda: f"{text!r}, with {self[field]!r} there", 8)
        wait_past(STEADY_TIME_S)
        assert self[field] == text

    def _program(self):
        if self.toolkit in WINDOWS_TOOLKITS:
            return self.session.python(HERE / "win32.py", self.title, self.toolkit)
        if self.toolkit == "qt":
            return [sys.executable, HERE / "qt.py", self.title]
        # PyGObject is the system's, so the system's Python runs the GTK forms.
        return ["/usr/bin/python3", HERE / "gtk.py", self.title, self.toolkit.removeprefix("gtk")]

    def _start_browser(self, environment, chromium_options):
        port = serve(self.session, get=self._page_at, post=lambda _path, body: self._receive(body))
        address = f"http://127.0.0.1:{port}/?{self.title}"
        profile = self.session.folder / self.title
        if self.toolkit == "firefox":
            return self.session.start([*firefox_command(profile), address], FIREFOX_ENVIRONMENT | dict(environment))
        command = [*chromium_command(profile), *self.session.CHROMIUM_OPTIONS, *chromium_options, address]
        return self.session.start(command, environment)

    def _page_at(self, _path):
        return (HERE / "page.html").read_bytes()

    def _read_reports(self):
        with contextlib.suppress(ValueError):  # The session has closed the pipe.
            for line in self.process.stdout:
                self._receive(line)

    def _receive(self, data):
        report = json.loads(data)
        with self._report_lock:
            if report["number"] > self._report["number"]:
                self._report = report
