"""A fake field and clock around the real engine: keys go in, and text comes out."""

import itertools
import re
from collections import deque

from assistant.engine.engine import Engine
from assistant.personal.statistics import Tally
from assistant.protocol.desktop import EditEnded, KeyTaken, Off, Rect, Snapshot
from assistant.service.suggestions import SuggestionService
from assistant.settings.chord import Chord


class Screen:
    """In a script, <Tab> is a key, <wait> is time to read the overlay, and <0.05> is that many seconds.

    A chord that reaches the field and types nothing is noted in `delivered`.
    """

    def __init__(self, parts, text="", multi_line=True):
        self.parts, self.service, self.dictionary = parts, SuggestionService(parts), parts.store.dictionary
        self.before, _, self.after = text.partition("|")
        self.multi_line, self.field, self.selected = multi_line, "first", False
        self.now, self.opener = 0.0, ""
        self.strip, self.status, self.warnings, self.delivered = None, "", [], []
        self.kept = []
        self.worker_is_busy = self.helper_is_busy = self.ignores_edits = False
        self.edits_asked, self.tally = 0, Tally()
        self._keys, self._snapshots, self._question = {}, {}, None
        self._reports, self._edits = deque(), deque()
        self._numbers = itertools.count(1)
        self.engine = Engine(parts.settings, self, self, self, lambda w: self.dictionary.add([w]), lambda: self.now)
        self.report()

    @property
    def text(self):
        return self.before + self.after

    @property
    def overlay(self):
        items = self.strip.items if self.strip else ()
        return [f"{item.keys[0]} {item.text}" if item.keys else item.text for item in items]

    def type(self, script):
        for name, character in re.findall(r"<([^<>]+)>|(.)", script, re.DOTALL):
            if name == "wait" or re.fullmatch(r"\d\.\d+", name):
                self.wait(0.2 if name == "wait" else float(name))
            else:
                self._press(name, character)
                self.wait(0.01)
        return self

    def wait(self, seconds):
        end = self.now + seconds
        self.settle()
        while self.engine.deadline() <= end:
            self.now = max(self.now, self.engine.deadline())
            self.engine.tick()
            self.settle()
        self.now = end

    def click(self, position):
        self.before, self.after = self.text[:position], self.text[position:]
        self.report()
        return self

    def leave(self, reason=Off.NO_FIELD):
        self._reports.append(reason)
        self.settle()

    def report(self):
        self._reports.append(self._snapshot())
        self.settle()

    def settle(self):
        while True:
            if self._reports:
                self.engine.handle(self._reports.popleft())
            elif self._edits and not self.helper_is_busy:
                self._apply(*self._edits.popleft())
            elif self._question and not self.worker_is_busy:
                request, self._question = self._question, None
                for offer in filter(None, self.service.answers(request)):
                    self.engine.handle(offer)
            else:
                return

    def _press(self, name, character):
        if name == "Backspace":
            self.before = self.before[:-1]
        elif name == "Enter" or character:
            self.before += character or "\n"
        elif self._keys.get(chord := Chord.parse(name), 0) > self.now:
            self._reports.append(KeyTaken(chord))
            return
        else:
            self.give_back(chord)
        self.report()

    def _snapshot(self):
        number = next(self._numbers)
        self._snapshots[number] = Snapshot(
            number,
            self.field,
            "editor",
            self.multi_line,
            0,
            self.before,
            self.after,
            Rect(0, 0, 1, 9),
            self.selected,
            self.opener,
        )
        return self._snapshots[number]

    def _apply(self, number, edits):
        now = self._snapshot()
        landed = now.continues(self._snapshots[number], edits) and not self.ignores_edits
        if landed:
            edited = now.edited(edits)  # Raises if an edit would delete what it was not made for.
            self.before, self.after = edited.before, edited.after
        self._reports += [EditEnded(landed), self._snapshot()]

    def ask(self, request):
        self._question = request

    def learn(self, text, start):
        self.service.learn(text, start)

    def take_keys(self, seconds):
        self._keys = {chord: self.now + length for chord, length in seconds.items()}

    def keep(self, chord):
        self.kept.append(str(chord))

    def give_back(self, chord):
        if chord == Chord("Tab") and self.multi_line:
            self.before += "\t"
            self._reports.append(self._snapshot())
        else:
            self.delivered.append(str(chord))

    def edit(self, snapshot, edits):
        self.edits_asked += 1
        self._edits.append((snapshot, edits))

    def ask_to_pause(self):
        self._reports.append(Off.PAUSED)

    def count(self, tally):
        self.tally += tally

    def show(self, strip):
        self.strip = strip

    def set_status(self, status):
        self.status = status.text

    def warn(self, message):
        self.warnings.append(message)
