"""Whatever happens in whatever order, the field holds what was typed plus the edits that were accepted."""

import contextlib
from random import Random

import pytest

from assistant.engine.overlay_content import Role
from assistant.personal.store import PersonalStore
from assistant.protocol.off import Off
from assistant.service.model_set import ModelSet
from assistant.settings.chord import Chord
from assistant.settings.declarations import Settings
from assistant.text.words import begun_word
from tests.engine.screen import Screen

TEXTS = ["teh ", "becuase ", "tomo", "the ", "we ", "t", "e", "h", " ", ",", "<Enter>", "<Backspace>"]
CHORDS = ["Tab", "Tab", "Alt+1", "Alt+2", "Alt+Z", "Esc"]


def any_step(random):
    (step,) = random.choices(
        [
            ("type", random.choice(TEXTS) + random.choice(["", "<wait>", "<wait>", "<0.7>"])),
            ("press", random.choice(CHORDS)),
            ("click", random.randrange(30)),
            ("focus", None),
            (random.choice(["late_worker", "late_helper"]), random.random() < 0.4),
        ],
        weights=[10, 8, 1, 1, 3],
    )
    return step


class Watched(Screen):
    """A screen that keeps its own account of the text, from the keys and from what the overlay showed at each."""

    def __init__(self, model_set, hidden_length):
        self.expected = ""
        self.other_field = ("second", "", "")
        self.accepted = []
        self.undoable = []
        self.may_undo = False
        self.added_spaces = 0
        self.landed = 0
        super().__init__(model_set, hidden_length=hidden_length)

    def press(self, name):
        self.accepted += [(self.field, item) for item in self.items if Chord.parse(name) in item.keys]
        self.may_undo |= name == "Alt+Z"
        self.type(f"<{name}>")

    def focus(self, _):
        self.leave(Off.NO_FIELD)
        left_field = (self.field, self.before, self.after)
        self.field, self.before, self.after = self.other_field
        self.other_field = left_field
        self.expected = self.text
        self.report()

    def late_worker(self, late):
        self.worker_is_busy = late
        self.settle()

    def late_helper(self, late):
        self.helper_is_busy = late
        self.settle()

    def _press(self, name, character):
        caret = len(self.before)
        if name == "Backspace":
            self.expected = self.expected[: max(0, caret - 1)] + self.expected[caret:]
        elif name == "Enter" or character:
            self.expected = self.expected[:caret] + (character or "\n") + self.expected[caret:]
        super()._press(name, character)

    def give_back(self, chord):
        if chord == Chord("Tab"):
            self.expected = self.expected[: len(self.before)] + "\t" + self.expected[len(self.before) :]
        super().give_back(chord)

    def _apply(self, number, edits):
        before = self.text
        super()._apply(number, edits)
        if self.text != before:
            (edit,) = edits
            edit = edit.shifted(-self.hidden_length)
            assert self._was_asked_for(edit), edit
            self.expected = self.expected[: edit.start] + edit.new + self.expected[edit.start + len(edit.old) :]
            self.undoable.append((edit.new.rstrip(" "), edit.old))
            if edit.new.endswith(" "):
                self.added_spaces += 1
            self.landed += 1

    def _was_asked_for(self, edit):
        if (edit.old, edit.new) == (" ", "") and self.added_spaces:
            self.added_spaces -= 1
            return True
        if self.may_undo and (edit.old.rstrip(" "), edit.new) in self.undoable:
            return True
        for field, item in self.accepted:
            shown = item.edits[0].shifted(-self.hidden_length)
            whole_word = shown.old if item.role is Role.FIX else begun_word(self.expected[: edit.end])
            if (field, shown.start, whole_word, shown.new) == (self.field, edit.start, edit.old, edit.new.rstrip(" ")):
                self.accepted.remove((field, item))
                return True
        return False


@pytest.mark.parametrize("style", ["adaptive", "list"])
def test_the_field_holds_what_was_typed_plus_the_accepted_edits(lexicon, instant, hidden_length, style):
    landed = 0
    with contextlib.closing(PersonalStore(in_memory=True)) as database:
        model_set = ModelSet(Settings(style=style), lexicon, instant, database)
        for seed in range(50):
            screen = Watched(model_set, hidden_length)
            random = Random(seed)
            for action, argument in [*(any_step(random) for _ in range(40)), ("late_helper", False)]:
                getattr(screen, action)(argument)
                assert screen.text == screen.expected, seed
            landed += screen.landed
    assert landed > 50
