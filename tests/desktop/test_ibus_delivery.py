"""What the daemon is told of keys that have waited, with a real key queue and no daemon."""

import threading

from assistant.desktop.core.key_queue import KeyQueue
from assistant.desktop.linux.ibus.client import IBusClient
from assistant.desktop.linux.ibus.delivery import KeyDelivery
from assistant.desktop.linux.ibus.keys import IBusKeyEvent, key_of
from assistant.desktop.linux.keys import SHIFT
from assistant.settings.chord import Chord
from tests.desktop.fakes.shell import KEYSYMS

SHIFT_HELD_S = 0.05


class FakeEngine:
    """The key path of `IBusEngine`, which also stands in for its `EngineSignals`.

    `arrived` lists the keys that went on, and the committed texts in quotes.
    """

    def __init__(self, client):
        self.arrived = []
        self.delivery = KeyDelivery(self, client, lambda: self.key_queue.waiting())
        self.key_queue = KeyQueue(self.delivery.deliver, lambda: None)

    def press(self, name):
        keysym = KEYSYMS.get(name) or ord(name)
        event = IBusKeyEvent(keysym, code=keysym, state=0, call=name)
        if self.key_queue.admit(key_of(event, self.delivery.client.keeps_modifiers)):
            self.delivery.deliver_at_once(event)

    def release_modifiers(self):
        self.delivery.modifiers = 0

    def answer(self, event, passes):
        if passes:
            self.arrived.append(event.call)

    def commit(self, text):
        self.arrived.append(f"'{text}'")


def test_the_repeat_of_a_taken_key_does_not_make_text_of_the_next_letter_that_waits_alone():
    engine = FakeEngine(IBusClient(gnome_version=48, name="gtk4-im"))
    engine.key_queue.take({Chord("Tab"): 60})
    engine.press("Tab")
    engine.key_queue.undecided_press()
    engine.key_queue.decide(passes=False)
    engine.key_queue.undecided_press()
    engine.press("Tab")  # The repeat.
    with engine.key_queue.input_held():
        engine.press("a")
    assert engine.arrived == ["a"]


def test_before_gnome_45_plain_keys_behind_a_written_edit_all_wait_for_a_later_shift_to_come_up():
    engine = FakeEngine(IBusClient(gnome_version=43))
    with engine.key_queue.input_held():
        engine.key_queue.still_working()
        engine.press("Left")
        engine.press("Tab")
        engine.delivery.modifiers = SHIFT
        threading.Timer(SHIFT_HELD_S, engine.release_modifiers).start()
    assert engine.arrived == ["Left", "Tab"]
    assert not engine.delivery.has_lost_key
