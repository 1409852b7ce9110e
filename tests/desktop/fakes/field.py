"""A form of plain Python, behind the fakes of macOS and UI Automation. Its keys are those of tests.desktop.forms."""

import threading
import time

from tests.desktop.forms import KEYS
from tests.desktop.waiting import wait_for


class Field:
    """A text field with a caret and a selection, which holds no more than `max_length` characters."""

    def __init__(self, multi_line=False, is_secret=False, label="", max_length=10**9):
        self.multi_line = multi_line
        self.is_secret = is_secret
        self.label = label
        self.max_length = max_length
        self.text = ""
        self.anchor = 0
        self.caret = 0

    @property
    def selection(self):
        return tuple(sorted((self.anchor, self.caret)))

    def select(self, start, end):
        self.anchor = start
        self.caret = end

    def place_caret(self, offset):
        self.select(offset, offset)

    def is_struck(self, start, end):
        return False

    def write(self, text):
        start, end = self.selection
        text = text[: self.max_length - len(self.text) + end - start]
        self.text = self.text[:start] + text + self.text[end:]
        self.place_caret(start + len(text))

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


class TrackedField(Field):
    """A word processor that records changes. Deleted text stays readable, unless the same writer inserted it."""

    def __init__(self, text, struck="", own=""):
        """`struck` is a part of the text that is deleted already, and `own` one that this writer has inserted."""
        super().__init__(multi_line=True)
        self.text = text
        self.marks = [None] * len(text)
        for part, mark in ((struck, "deleted"), (own, "inserted")):
            start = text.index(part)
            self.marks[start : start + len(part)] = [mark] * len(part)
        self.place_caret(len(text))

    @property
    def accepted(self):
        """The text once all changes are accepted."""
        return "".join(letter for letter, mark in zip(self.text, self.marks, strict=True) if mark != "deleted")

    def is_struck(self, start, end):
        return "deleted" in self.marks[start:end]

    def delete(self, start, end):
        """Strikes the text out. Returns where the struck-out text ends."""
        kept = "".join(self.text[at] for at in range(start, end) if self.marks[at] != "inserted")
        self.text = self.text[:start] + kept + self.text[end:]
        self.marks[start:end] = ["deleted"] * len(kept)
        return start + len(kept)

    def insert(self, start, text):
        self.text = self.text[:start] + text + self.text[start:]
        self.marks[start:start] = ["inserted"] * len(text)

    def write(self, text):
        end = self.delete(*self.selection)
        self.insert(end, text)
        self.place_caret(end + len(text))


def field_with(text):
    """Returns a field with this text, and the caret at its end."""
    field = Field()
    field.write(text)
    return field


class PlainText:
    """The helper's `Text` for such a field."""

    def __init__(self, field):
        self._field = field
        self.select = field.select
        self.units = len
        self.may_track_changes = isinstance(field, TrackedField)
        self.has_deletion = field.is_struck

    def caret(self):
        return self._field.caret

    def length(self):
        return len(self._field.text)

    def between(self, start, end):
        return self._field.text[start:end]

    def selection(self):
        return self._field.selection if self._field.anchor != self._field.caret else None


class Form:
    """A window of such fields. `events` lists the keys that it got and that edit no text."""

    def __init__(self):
        self.lock = threading.RLock()
        self.events = []
        self.fields = {
            "text": Field(multi_line=True),
            "line": Field(),
            "password": Field(is_secret=True),
            "short": Field(max_length=10),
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
