"""The key queue, with letters for keys."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.desktop.core import key_queue as module
from assistant.desktop.core.key_queue import KeyQueue
from assistant.desktop.core.pressed_keys import Key
from assistant.desktop.core.text import NoAnswer
from assistant.desktop.core.writers import SelectingWriter
from assistant.settings.chord import Chord
from tests.desktop.fakes.field import PlainText, field_with
from tests.desktop.waiting import wait_for


class Hook:
    """A hook, and the application behind it.

    A capital is a press, and a small letter its release. "T" is Tab, and "S" a key that cannot wait.
    """

    def __init__(self):
        self.arrived = ""
        self.key_queue = KeyQueue(self._deliver, lambda: None)
        self.key_queue.listen(True)
        self.key_queue.take({Chord("Tab"): 60})

    def send(self, keys):
        for name in keys:
            chords = (Chord("Tab"),) if name == "T" else ()
            key = Key(name, ord(name.upper()), name.isupper(), False, chords, name.lower, cannot_wait=name == "S")
            if self.key_queue.admit(key):
                self.arrived += name

    def taken(self):
        return len(list(self.key_queue.presses()))

    def _deliver(self, key, passes):
        if passes:
            self.arrived += key.event


# One for all of Hypothesis's examples, since each queue has a thread that never ends.
SHARED = Hook()


@pytest.fixture
def hook():
    return Hook()


def test_keys_after_a_taken_one_wait_until_it_has_been_dealt_with(hook):
    hook.send("AaTtBb")
    assert [hook.arrived for _ in hook.key_queue.presses()] == ["Aa"]
    assert (hook.arrived, hook.key_queue.typed_keys.text) == ("AatBb", "ab")


def test_a_held_key_is_taken_once_and_its_repeats_reach_nobody_even_after_its_lease(hook):
    hook.send("TT")
    assert hook.taken() == 1
    hook.key_queue.take({})
    hook.send("TTtTt")
    assert (hook.taken(), hook.arrived) == (0, "tTt")


def test_the_release_of_an_earlier_key_does_not_wait_for_an_edit(hook):
    hook.send("A")
    with hook.key_queue.input_held():
        hook.send("Bab")
        assert hook.arrived == "Aa"
    assert hook.arrived == "AaBb"


def test_a_main_thread_that_hangs_holds_no_key_back(hook, monkeypatch):
    monkeypatch.setattr(module, "LONGEST_HOLD_S", 0.05)
    hook.send("TtAa")
    wait_for(lambda: hook.arrived == "TtAa", "the keys")
    hook.send("Tt")
    assert (hook.arrived, hook.taken()) == ("TtAaTt", 0)


def test_leases_hold_again_once_the_main_thread_is_back_from_a_hang(hook, monkeypatch):
    monkeypatch.setattr(module, "LONGEST_HOLD_S", 0.05)
    hook.send("Tt")
    wait_for(lambda: hook.arrived == "Tt" and not hook.key_queue.is_holding(), "the key")
    monkeypatch.setattr(module, "LONGEST_HOLD_S", 600)
    hook.key_queue.resume_leases()
    hook.send("Tt")
    assert (hook.taken(), hook.arrived) == (1, "Ttt")


def test_leases_end_for_good_when_the_tray_has_not_answered(hook):
    hook.send("Tt")
    hook.key_queue.undecided_press()
    hook.key_queue.let_all_go()
    hook.key_queue.resume_leases()
    hook.send("Tt")
    assert hook.arrived == "TtTt"


def test_an_edit_whose_hold_has_lapsed_is_told_to_stop(hook, monkeypatch):
    monkeypatch.setattr(module, "LONGEST_HOLD_S", 0.05)
    with hook.key_queue.input_held():
        hook.send("Aa")
        wait_for(lambda: hook.arrived == "Aa", "the keys")
        with pytest.raises(NoAnswer):
            hook.key_queue.still_working()


def test_nothing_is_kept_unless_a_field_is_listened_in(hook):
    hook.key_queue.listen(False)
    hook.send("AaBb")
    assert (hook.arrived, hook.key_queue.typed_keys.text) == ("AaBb", "")


def test_an_undecided_key_holds_later_ones_and_is_delivered_first(hook):
    hook.send("TtAa")
    assert hook.key_queue.undecided_press().chord == Chord("Tab")
    assert (hook.key_queue.undecided_press(), hook.arrived) == (None, "")
    assert hook.key_queue.decide(passes=True)
    assert (hook.key_queue.undecided_press(), hook.arrived) == (None, "TtAa")


def test_a_decision_that_comes_too_late_takes_no_other_key(hook, monkeypatch):
    monkeypatch.setattr(module, "LONGEST_HOLD_S", 0.2)
    hook.send("Tt")
    hook.key_queue.undecided_press()
    wait_for(lambda: hook.arrived == "Tt", "the key")
    assert not hook.key_queue.decide(passes=False)


def test_an_edit_that_has_not_begun_to_write_gives_way_to_a_key_that_cannot_wait(hook):
    with hook.key_queue.input_held():
        hook.send("AaS")
        with pytest.raises(NoAnswer):
            hook.key_queue.still_working()
        wait_for(lambda: hook.arrived == "AaS", "the keys")


def test_a_key_that_cannot_wait_does_not_wait_for_a_decision(hook, monkeypatch):
    monkeypatch.setattr(module, "LONGEST_HOLD_S", 600)
    hook.send("Tt")
    hook.key_queue.undecided_press()
    hook.send("S")
    wait_for(lambda: hook.arrived == "TtS", "the keys")
    assert not hook.key_queue.decide(passes=False)


def test_an_edit_that_has_begun_to_write_is_finished_before_any_key(hook):
    with hook.key_queue.input_held():
        hook.key_queue.still_working()
        hook.send("S")
        hook.key_queue.still_working()
        assert hook.arrived == ""
    assert hook.arrived == "S"


@pytest.mark.parametrize(("start", "old"), [(0, "teh"), (3, "")], ids=["a fix", "a completion"])
def test_a_writer_that_has_only_read_the_field_gives_way(hook, start, old):
    class SlowText(PlainText):
        """A text that answers so slowly that a key comes meanwhile."""

        def selection(self):
            hook.send("S")
            return super().selection()

    field = field_with("teh")
    writer = SelectingWriter(SlowText(field), field.write, hook.key_queue.still_working)
    with hook.key_queue.input_held(), pytest.raises(NoAnswer):
        writer.swap(start, old, "the")
    assert (hook.arrived, field.text, field.selection) == ("S", "teh", (3, 3))


def test_a_key_that_was_ours_when_it_came_and_is_no_longer_stops_the_first_write(hook):
    hook.key_queue.take({Chord("Esc"): 60})
    with hook.key_queue.input_held():
        hook.key_queue.admit(Key("E", ord("E"), is_press=True, chords=(Chord("Esc"),), cannot_wait=True))
        hook.key_queue.take({})
        with pytest.raises(NoAnswer):
            hook.key_queue.still_working()
    assert hook.arrived == "E"


@given(st.lists(st.tuples(st.sampled_from(["send", "edit", "serve"]), st.text("ABT", max_size=4))))
def test_each_press_is_either_taken_or_arrives_once_and_in_order(steps):
    taken = 0
    sent = ""
    SHARED.arrived = ""
    SHARED.key_queue.take({Chord("Tab"): 60})
    for step, keys in [*steps, ("serve", "")]:
        sent += keys
        taps = "".join(key + key.lower() for key in keys)
        if step == "edit":
            with SHARED.key_queue.input_held():
                SHARED.send(taps)
        else:
            SHARED.send(taps)
        if step == "serve":
            taken += SHARED.taken()
    assert ("".join(filter(str.isupper, SHARED.arrived)), taken) == (sent.replace("T", ""), sent.count("T"))
