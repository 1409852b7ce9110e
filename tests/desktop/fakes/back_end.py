"""The smallest desktop: one field of plain Python, with a key queue before it. It also runs as a helper process."""

import select

from assistant.desktop.core.key_queue import KeyQueue
from assistant.desktop.core.parts import FocusUpdate, Parts
from assistant.desktop.core.pressed_keys import Key
from assistant.desktop.core.serving import serve
from assistant.desktop.core.staying_off import Facts
from assistant.desktop.core.text import NoAnswer
from assistant.desktop.core.text_field import TextField
from assistant.desktop.core.writers import SelectingWriter
from assistant.protocol.snapshot import NOWHERE
from assistant.settings.chord import Chord
from tests.desktop.fakes.field import Field, PlainText


class PlainAccess:
    """The `TextAccess` of a text that is written to by `write`. It counts the `reads` of it."""

    is_multi_line = False
    is_in_cell = False

    def __init__(self, text, write):
        self._text = text
        self._write = write
        self.is_password = False
        self.is_stuck = False
        self.reads = 0

    def facts(self):
        if self.is_stuck:
            raise NoAnswer
        yield Facts(is_password=self.is_password)

    def text_at_caret(self):
        self.reads += 1
        return self._text

    def caret_rectangle(self, text, offset, before):
        return NOWHERE

    def writer(self, text):
        return SelectingWriter(text, self._write, lambda: None)


class OneFieldDesktop:
    """A desktop that is its own focus tracker, key taker and loop. `field` is the one that has the focus."""

    def __init__(self):
        self.content = Field()
        self.access = PlainAccess(PlainText(self.content), self.content.write)
        self.key_queue = KeyQueue(self._deliver, lambda: None)
        self.field = TextField("field", "editor", self.access, self.key_queue, needs_typed_keys=False)
        # What `subscribe` answers.
        self.subscribes = False
        self.take = self.key_queue.take
        self.close = self.key_queue.let_all_go

    def make_parts(self, helper):
        self._helper = helper
        self.schedule_edits = helper.make_edits
        return Parts(focus=self, key_taker=self, keyboard=self.key_queue, loop=self, input_facts=lambda: ())

    def type(self, text):
        for character in text:
            chords = (Chord("Tab"),) if character == "\t" else ()
            press = Key(character, ord(character), True, chords=chords, typed=lambda typed=character: typed)
            for key in (press, Key("", ord(character), False)):
                if self.key_queue.admit(key):
                    self._deliver(key, passes=True)

    def follow(self):
        return FocusUpdate(self.field)

    def subscribe(self, state):
        return self.subscribes

    def prepare_for(self, command):
        pass

    def keep(self, chord):
        pass

    def give_back(self, chord):
        self.content.write("\t")

    def serve(self, commands):
        select.select([commands], [], [])
        for press in self.key_queue.presses():
            self._helper.key_taken(press.chord)
        self._helper.read_again()

    def _deliver(self, key, passes):
        if passes and key.is_press:
            self.content.write(key.event)


if __name__ == "__main__":
    serve(OneFieldDesktop().make_parts)
