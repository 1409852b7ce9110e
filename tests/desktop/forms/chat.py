"""A mock of a chat's page in a real browser. It also has a web mail's form for a reply."""

import threading
from pathlib import Path

from tests.desktop.forms.browsers import FIREFOX_ENVIRONMENT, chromium_command, firefox_command
from tests.desktop.forms.web_server import serve
from tests.desktop.waiting import wait_for, wait_until_idle

MESSAGES = "Siobhan\nAre you coming to Llandudno on Friday?\nOyelaran\nI can drive us there."
NEW_MESSAGE = "Shall we leave at nine?"
_FIELD_KEYS = {"plain": "F2", "rich": "F3", "password": "F4", "mail": "F6"}


class ChatPage:
    """The open page. No field has the focus until the test asks for one."""

    def __init__(self, session, browser):
        self._session = session
        self._painted = threading.Event()
        page = Path(__file__).with_suffix(".html").read_bytes()
        port = serve(session, lambda path: page, lambda path, body: self._painted.set())
        profile = session.folder / f"chat-{browser}"
        command = firefox_command(profile) if browser == "firefox" else chromium_command(profile)
        self.process = session.start([*command, f"http://127.0.0.1:{port}/"], FIREFOX_ENVIRONMENT)
        self.window = session.focus("mock chat")
        self._wait_until_painted()

    def reload(self):
        self._painted.clear()
        self._session.press("F1")
        self._wait_until_painted()

    def go_to(self, field):
        self._press(_FIELD_KEYS[field])

    def receive_message(self):
        self._press("F8")

    def receive_long_thread(self):
        """Adds 500 messages, each of which ends with its number."""
        self._press("F9")

    def _press(self, key):
        self._session.press(key)
        wait_until_idle()

    def _wait_until_painted(self):
        wait_for(self._painted.is_set, "the page")
        wait_until_idle()
