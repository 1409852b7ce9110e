"""The same form in each toolkit. It tells what it holds at every change, by a way that owes nothing to accessibility.

Its fields, with the keys that go to them: text F2, line F3, password F4, rich F6 (bold "teh" and a link), short F7
(10 letters at most) and shown F10 (a password that shows its text from the start). F5 adds "😀 é " to the text, which
xdotool cannot type reliably. F8 shows the password, and F9 starts afresh.
"events" lists the Esc keys, menus and losses of focus that it has seen.
"""

import contextlib
import json
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.desktop.forms.browsers import FIREFOX_ENVIRONMENT, chromium_command, firefox_command
from tests.desktop.session import wait_for

HERE = Path(__file__).parent
KEYS = {"text": "F2", "line": "F3", "password": "F4", "rich": "F6", "short": "F7", "shown": "F10"}
TOOLKITS = ("gtk3", "gtk4", "qt", "chromium")
WINDOWS_TOOLKITS = ("notepad", "edit", "richedit")


class Form:
    def __init__(self, session, toolkit, environment=(), options=()):
        self.session, self.toolkit, self._state = session, toolkit, {"number": -1}
        title = f"form-{toolkit}-{time.monotonic_ns()}"
        if toolkit == "chromium":
            page = f"http://127.0.0.1:{self._serve_page()}/?{title}"
            command = [*chromium_command(session.folder / title), *session.CHROMIUM, *options, page]
            self.process = session.start(command, environment)
        elif toolkit == "firefox":
            page = f"http://127.0.0.1:{self._serve_page()}/?{title}"
            self.process = session.start([*firefox_command(session.folder / title), page], FIREFOX_ENVIRONMENT)
        elif toolkit in WINDOWS_TOOLKITS:
            command = session.python(HERE / "win32.py", title, toolkit)
            self.process = session.start(command, environment, stdin=-1, stdout=-1)
            threading.Thread(target=self._read_lines, daemon=True).start()
        else:
            # PyGObject is the system's, so the system's Python runs the GTK forms.
            program = [sys.executable, HERE / "qt.py"] if toolkit == "qt" else ["/usr/bin/python3", HERE / "gtk.py"]
            self.process = session.start([*program, title, toolkit[-1]], environment, stdout=-1)
            threading.Thread(target=self._read_lines, daemon=True).start()
        self.title, self.window = title, session.focus(title)
        wait_for(lambda: "text" in self._state, "the form")

    def __getitem__(self, field):
        return self._state[field]

    def reset(self):
        self.session.focus(self.title)
        resets = self["resets"]
        self.session.press("F9")
        wait_for(lambda: self["resets"] > resets, "the form to start afresh")

    def go_to(self, field):
        if self.toolkit == "notepad":  # Under Wine, a window cannot take the X server's focus by itself.
            self.session.focus(self.title if field == "text" else "The other fields")
        self.session.press(KEYS[field])

    def expect(self, text, field="text"):
        """The field comes to hold the text, and goes on holding it."""
        wait_for(lambda: self[field] == text, lambda: f"{text!r}, with {self[field]!r} there", 8)
        time.sleep(0.2)
        assert self[field] == text

    def _take(self, data):
        self._state = max(self._state, json.loads(data), key=lambda state: state["number"])

    def _read_lines(self):
        with contextlib.suppress(ValueError):
            for line in self.process.stdout:
                self._take(line)

    def _serve_page(self):
        form = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.send_response(200)
                self.end_headers()
                self.wfile.write((HERE / "page.html").read_bytes())

            def do_POST(self):
                form._take(self.rfile.read(int(self.headers["Content-Length"])))
                self.send_response(204)
                self.end_headers()

            def log_message(self, *_):
                pass

        server = self.session.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        server.handle_error = lambda *_: None
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        self.session.callback(server.shutdown)
        return server.server_port
