"""The relay against a fake KWin, where a test decides what overtakes what. `kde/` has its tests on the real one."""

import contextlib
import select
from unittest import mock

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from assistant.desktop.kde.relay import input_method
from assistant.desktop.kde.relay.wayland import WaylandConnection
from assistant.desktop.linux.keys import CTRL, SHIFT
from assistant.protocol.off import Off
from tests.desktop.fakes.kwin import LEFT_CONTROL, LEFT_SHIFT, FakeKWin

A = 30
B = 48
PASSWORD_PURPOSE = 8
MASKS = {LEFT_SHIFT: SHIFT, LEFT_CONTROL: CTRL}


class Desk:
    """A fake KWin and the relay's input method, which holds each key until `answer`."""

    def __init__(self, kwin):
        self.kwin = kwin
        self.held = []
        self._wayland = WaylandConnection(kwin.client_socket)
        self.input_method = input_method.InputMethod(self._wayland, self.held.append)
        self.settle()

    def read(self):
        while select.select([self._wayland], [], [], 0)[0]:
            self._wayland.dispatch()

    def answer(self):
        while self.held:
            self.input_method.deliver(self.held.pop(0))

    def send(self):
        self.input_method.advance(wants_keys=True)
        self._wayland.flush()

    def settle(self):
        for _ in range(6):
            self.read()
            self.answer()
            self.send()
            self.kwin.dispatch()


@contextlib.contextmanager
def new_desk(echoes_modifiers=False):
    no_bus = mock.patch.multiple(input_method, open_dbus_connection=mock.Mock(), waiting_messages=lambda _bus: ())
    with no_bus, contextlib.closing(FakeKWin(echoes_modifiers)) as kwin:
        yield Desk(kwin)


@pytest.fixture
def desk():
    with new_desk() as made:
        yield made


@example(False, [LEFT_SHIFT, A, "read", "answer", "send", LEFT_SHIFT, "dispatch", LEFT_CONTROL])
@given(st.booleans(), st.lists(st.sampled_from([A, B, *MASKS, "read", "answer", "send", "dispatch"]), max_size=60))
def test_whatever_overtakes_what_each_key_arrives_once_with_its_modifiers_and_none_sticks(echoes_modifiers, steps):
    """A key in the steps goes down if it is up, and comes up if it is down."""
    with new_desk(echoes_modifiers) as desk:
        kwin = desk.kwin
        kwin.activate()
        desk.settle()
        actions = {"read": desk.read, "answer": desk.answer, "send": desk.send, "dispatch": kwin.dispatch}
        down = set()
        expected = []
        for step in steps:
            if step in actions:
                actions[step]()
                continue
            down ^= {step}
            kwin.key(step, is_press=step in down)
            if step in down and step not in MASKS:
                expected.append((step, sum(MASKS.get(code, 0) for code in down)))
        desk.settle()
        assert kwin.typed == expected
        assert kwin.keys_down == down
        assert kwin.modifiers == kwin.modifiers_of_application == sum(MASKS.get(code, 0) for code in down)


def test_a_key_that_was_sent_to_a_context_that_had_ended_goes_through_the_next(desk):
    kwin = desk.kwin
    kwin.activate()
    desk.settle()
    kwin.key(A, is_press=True)
    desk.settle()
    for code, is_press in ((A, False), (B, True), (B, False)):
        kwin.key(code, is_press)
    desk.read()
    desk.answer()
    kwin.deactivate()
    desk.send()
    desk.settle()
    assert (kwin.typed, kwin.keys_down) == ([(A, 0)], {A})
    kwin.activate()
    desk.settle()
    assert (kwin.typed, kwin.keys_down) == ([(A, 0), (B, 0)], set())


def test_the_keyboard_is_not_grabbed_in_a_password_field(desk):
    desk.kwin.activate(PASSWORD_PURPOSE)
    desk.settle()
    desk.kwin.key(A, is_press=True)
    desk.read()
    assert (desk.held, desk.kwin.typed) == ([], [(A, 0)])
    assert desk.input_method.reason_to_stay_off is Off.PASSWORD
