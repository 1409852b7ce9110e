"""What the daemon is told of keys that have waited, with a real gate and no daemon."""

import threading

from assistant.desktop.core.key_queue import KeyQueue
from assistant.desktop.linux.ibus.client import Client
from assistant.desktop.linux.ibus.delivery import Delivery
from assistant.desktop.linux.ibus.keys import SHIFT, Event, key_of
from assistant.settings.chord import Chord
from tests.desktop.fakes.shell import KEYSYMS


class Engine:
    """`arrived` lists the keys that went on, and the committed texts in quotes."""

    def __init__(self, client):
        self.arrived = []
        self.delivery = Delivery(self, client, lambda: self.key_queue.waiting())
        self.key_queue = KeyQueue(self.delivery.deliver, lambda: None)

    def press(self, name):
        keysym = KEYSYMS.get(name) or ord(name)
        event = Event(keysym, code=keysym, state=0, call=name)
        if self.key_queue.admit(key_of(event, self.delivery.client.keeps_modifiers)):
            self.delivery.deliver_at_once(event)

    def answer(self, event, passes):
        if passes:
            self.arrived.append(event.call)

    def commit(self, text):
        self.arrived.append(f"'{text}'")


def test_the_repeat_of_a_taken_key_does_not_make_text_of_the_next_letter_that_waits_alone():
    engine = Engine(Client(48, "gtk4-im"))
    engine.key_queue.take({Chord("Tab"): 60})
    engine.press("Tab")
    engine.key_queue.undecided_press()
    engine.key_queue.decide(passes=False)
    engine.key_queue.undecided_press()
    engine.press("Tab")
    with engine.key_queue.input_held():
        engine.press("a")
    assert engine.arrived == ["a"]


def test_before_gnome_45_plain_keys_behind_a_written_edit_all_wait_for_a_later_shift_to_come_up():
    engine = Engine(Client(43))
    with engine.key_queue.input_held():
        engine.key_queue.still_working()
        engine.press("Left")
        engine.press("Tab")
        engine.delivery.modifiers = SHIFT
        threading.Timer(0.05, setattr, (engine.delivery, "modifiers", 0)).start()
    assert (engine.arrived, engine.delivery.has_lost_key) == (["Left", "Tab"], False)
