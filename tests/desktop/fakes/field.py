"""A form of plain Python, behind the fakes of macOS and UI Automation. Its keys are those of tests.desktop.forms."""

import threading
import time

from tests.desktop.forms import KEYS
from tests.desktop.session import wait_for


class Field:
    def __init__(self, multi_line=False, is_secret=False, label="", most=10**9):
        self.multi_line, self.is_secret, self.label, self.most = multi_line, is_secret, label, most
        self.text, self.anchor, self.caret = "", 0, 0

    @property
    def selection(self):
        return tuple(sorted((self.anchor, self.caret)))

    def select(self, start, end):
        self.anchor, self.caret = start, end

    def write(self, text):
        start, end = self.selection
        text = text[: self.most - len(self.text) + end - start]
        self.text = self.text[:start] + text + self.text[end:]
        self.select(start + len(text), start + len(text))

    def press(self, key, shifted=False):
        if key == "Backspace":
            self.anchor = self.anchor if self.anchor != self.caret else max(0, self.caret - 1)
            self.write("")
        elif key in ("Enter", "Tab", "Space"):
            self.write({"Enter": "\n", "Tab": "\t", "Space": " "}[key])
        else:
            place = {"Left": self.caret - 1, "Right": self.caret + 1, "Home": 0, "End": len(self.text)}[key]
            self.caret = max(0, min(place, len(self.text)))
            self.anchor = self.anchor if shifted else self.caret


class Form:
    def __init__(self):
        self.lock, self.events = threading.RLock(), []
        self.fields = {
            "text": Field(multi_line=True),
            "line": Field(),
            "password": Field(is_secret=True),
            "short": Field(most=10),
            "shown": Field(label="New password"),
        }
        self.focus = self.fields["text"]

    def __getitem__(self, field):
        return self.events if field == "events" else self.fields[field].text

    def go_to(self, field):
        self.focus = self.fields[field]

    def expect(self, text, field="text"):
        wait_for(lambda: self[field] == text, lambda: f"{text!r}, with {self[field]!r} there", 5)
        time.sleep(0.05)
        assert self[field] == text

    def press(self, key, shifted=False):
        places = {name: field for field, name in KEYS.items()}
        with self.lock:
            if key in places:
                self.go_to(places[key])
            elif key == "F5":
                self.fields["text"].write("😀 é ")
            elif key == "F8":
                self.fields["password"].is_secret = False
            elif key == "Esc":
                self.events.append("Esc")
            else:
                self.focus.press(key, shifted)
