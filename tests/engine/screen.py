"""A fake field and clock around the real engine and the real models: keys go in, and text comes out."""

import itertools
import re
from collections import deque
from dataclasses import replace

from assistant.engine.engine import Engine
from assistant.personal.statistics import Tally
from assistant.protocol.capacity import capacity_by_call
from assistant.protocol.edit_failure import EditFailure
from assistant.protocol.off import Off
from assistant.protocol.reports import EditEnded, FieldRead, KeyTaken
from assistant.protocol.snapshot import CHARACTERS_AFTER_CARET, Rect, Snapshot, snapshot_start
from assistant.protocol.surroundings import Surroundings
from assistant.service.suggestions import SuggestionService
from assistant.settings.chord import Chord

TIME_TO_SEE_S = 0.2
TIME_BETWEEN_KEYS_S = 0.01
LETTER_WIDTH_PX = 8
LINE_HEIGHT_PX = 16


class Screen:
    """A text field, its desktop, the overlay and the worker, all in one thread and on a clock that the test moves.

    In a script, <Tab> is a key, <wait> is time to see the overlay, and <0.05> is that many seconds.
    A chord that reaches the field and types nothing is noted in `delivered`.

    With `hidden_length`, the field has that many characters of earlier paragraphs, which no snapshot shows.
    """

    def __init__(self, model_set, text="", multi_line=True, hidden_length=0):
        self.model_set = model_set
        self.service = SuggestionService(model_set)
        self.dictionary = model_set.store.dictionary
        self.now = 0.0

        # The field.
        self.before, _, self.after = text.partition("|")
        self.multi_line = multi_line
        self.hidden_length = hidden_length
        self.field = "first"
        self.selected = False
        self.opener = ""
        self.from_keys = False
        self.in_cell = False
        self.earlier_fields = ()
        self.room_lines = None
        self.capacity = capacity_by_call(multi_line)

        # What a test may make go wrong.
        self.worker_is_busy = False
        self.helper_is_busy = False
        self.ignores_edits = False
        self.has_dead_key_pending = False
        self.keyed_characters = 0

        # What the engine has done.
        self.content = None
        self.status = ""
        self.warnings = []
        self.delivered = []
        self.kept = []
        self.last_request = None
        self.edits_asked = 0
        self.key_messages = 0
        self.tally = Tally()

        self._taken_until = {}
        self._snapshots = {}
        self._request = None
        self._is_field_wanted = False
        self._reports = deque()
        self._edits = deque()
        self._numbers = itertools.count(1)
        self.window_start = 0
        self.engine = Engine(model_set.settings, self, self, self, model_set.store, lambda: self.now)
        self.report()

    @property
    def text(self):
        return self.before + self.after

    @property
    def items(self):
        return self.content.items if self.content else ()

    @property
    def overlay(self):
        """Each item as the user reads it, such as "Tab much"."""
        return [f"{item.keys[0]} {item.text}" if item.keys else item.text for item in self.items]

    @property
    def highlighted(self):
        return next((entry for entry, item in zip(self.overlay, self.items, strict=True) if item.is_highlighted), None)

    @property
    def grey_text(self):
        grey_text = self.content and self.content.grey_text
        return grey_text and grey_text.rest_of_word + grey_text.rest_of_phrase

    def type(self, script):
        for name, character in re.findall(r"<([^<>]+)>|(.)", script, re.DOTALL):
            if name == "wait":
                self.wait(TIME_TO_SEE_S)
            elif re.fullmatch(r"\d\.\d+", name):
                self.wait(float(name))
            else:
                self._press(name, character)
                self.wait(TIME_BETWEEN_KEYS_S)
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
        self._put_caret(self.text, position)
        self.report()
        return self

    def leave(self, reason=Off.NO_FIELD):
        self._taken_until = {}  # The helper lets go of every key where it is off.
        self._reports.append(reason)
        self.settle()

    def surround(self, **parts):
        """Tells the engine what the desktop has read around the caret."""
        self._reports.append(Surroundings(**parts))
        self.settle()
        return self

    def report(self):
        """Tells the engine what the field reads."""
        self._reports.append(self._snapshot())
        self.settle()

    def settle(self):
        """Lets the engine, the helper and the worker run until none has more to do."""
        while True:
            if self._reports:
                self.engine.handle(self._reports.popleft())
            elif self._edits and not self.helper_is_busy:
                self._apply(*self._edits.popleft())
            elif self._is_field_wanted and not self.helper_is_busy:
                self._is_field_wanted = False
                self._reports.append(FieldRead(self._whole(self._snapshot())))
            elif self._request and not self.worker_is_busy:
                request = self._request
                self._request = None
                for result in filter(None, self.service.answers(request)):
                    self.engine.handle(result)
            else:
                return

    def _press(self, name, character):
        if name == "Backspace":
            self.before = self.before[:-1]
        elif name == "Enter" or character:
            self.before += character or "\n"
        elif self._taken_until.get(chord := Chord.parse(name), 0) > self.now:
            self._reports.append(KeyTaken(chord))
            return
        else:
            self.give_back(chord)
        self.report()

    def _put_caret(self, text, position):
        self.before = text[:position]
        self.after = text[position:]

    def _snapshot(self):
        """The window moves along a long text as a real desktop's does."""
        self.window_start = snapshot_start(self.window_start, len(self.before))
        offset = self.hidden_length + self.window_start
        before = self.before[self.window_start :]
        if self.hidden_length and not self.window_start:  # It begins with the end of the hidden paragraphs.
            offset -= 1
            before = "\n" + before
        snapshot = Snapshot(
            number=next(self._numbers),
            field=self.field,
            application="editor",
            multi_line=self.multi_line,
            offset=offset,
            before=before,
            after=self.after[:CHARACTERS_AFTER_CARET],
            rectangle=self._caret_rectangle(),
            in_cell=self.in_cell,
            earlier_fields=self.earlier_fields,
            room_lines=self.room_lines,
            has_selection=self.selected,
            opener=self.opener,
            from_keys=self.from_keys,
            capacity=self.capacity,
            keyed_characters=self.keyed_characters,
        )
        self._snapshots[snapshot.number] = snapshot
        return snapshot

    def _whole(self, snapshot):
        return replace(snapshot, offset=self.hidden_length, before=self.before, after=self.after, opener="")

    def _caret_rectangle(self):
        *earlier_lines, line = self.before.split("\n")
        return Rect(LETTER_WIDTH_PX * len(line), LINE_HEIGHT_PX * len(earlier_lines), 1, LINE_HEIGHT_PX)

    def _apply(self, number, edits):
        now = self._snapshot()
        failure = now.conflict_with(self._snapshots[number], edits)
        if self.has_dead_key_pending:
            failure = EditFailure.IN_MID_CHARACTER
        whole = self._whole(now)
        landed = not failure and not self.ignores_edits and all(map(whole.holds, edits))
        landed = landed and all(map(now.can_make, edits))
        if landed:
            edited = whole.edited(edits)
            self.before = self.capacity.as_read(edited.before)
            self.after = edited.after
        self._reports += [EditEnded(landed, bool(failure and failure.gives_way_to_typing)), self._snapshot()]

    # As the worker

    def ask(self, request):
        self._request = request
        self.last_request = request

    def learn(self, writing):
        self.service.learn(writing)

    # As the desktop

    def take_keys(self, seconds):
        self.key_messages += 1
        self._taken_until = {chord: self.now + length for chord, length in seconds.items()}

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

    def read_field(self):
        self._is_field_wanted = True

    # As the view

    def ask_to_pause(self):
        self._reports.append(Off.PAUSED)

    def count(self, tally):
        self.tally += tally

    def show(self, content):
        self.content = content

    def set_status(self, status):
        self.status = status.text

    def warn(self, message):
        self.warnings.append(message)
