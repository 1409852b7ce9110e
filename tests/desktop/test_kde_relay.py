"""The relay against a fake KWin, where a test decides what overtakes what. `kde/` has its tests on the real one."""

import contextlib
import select
from unittest import mock

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from assistant.desktop.kde.relay import input_method, router
from assistant.desktop.kde.relay.wayland import WaylandConnection
from assistant.desktop.kde.relay_protocol import new_socket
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
            self.input_method.read_events()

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


def no_bus():
    return mock.patch.multiple(input_method, open_dbus_connection=mock.Mock(), waiting_messages=lambda _bus: ())


@contextlib.contextmanager
def new_desk(echoes_modifiers=False):
    with no_bus(), contextlib.closing(FakeKWin(echoes_modifiers)) as kwin:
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


def test_a_press_that_is_held_across_a_change_of_context_leaves_no_key_down(desk):
    kwin = desk.kwin
    kwin.activate()
    desk.settle()
    kwin.key(A, is_press=True)
    desk.read()
    kwin.deactivate()
    kwin.key(A, is_press=False)
    kwin.activate()
    desk.settle()
    assert (kwin.typed, kwin.keys_down) == ([(A, 0)], set())


def test_a_held_key_repeats(desk):
    kwin = desk.kwin
    kwin.activate()
    desk.settle()
    kwin.key(A, is_press=True)
    kwin.repeat(A)
    kwin.repeat(A)
    kwin.key(A, is_press=False)
    desk.settle()
    assert (kwin.typed, kwin.keys_down) == ([(A, 0)] * 3, set())


@contextlib.contextmanager
def router_with_helper(tmp_path):
    """A router whose helper has yet to be accepted."""
    with no_bus(), contextlib.closing(FakeKWin()) as kwin, new_socket() as server, new_socket() as helper:
        server.bind(str(tmp_path / "relay"))
        server.listen()
        helper.connect(server.getsockname())
        yield router.Router(WaylandConnection(kwin.client_socket), server), helper


def test_the_relay_ends_for_the_first_helper_after_an_upgrade(tmp_path, monkeypatch):
    monkeypatch.setattr(router, "VERSION", "0.0.1")
    with router_with_helper(tmp_path) as (outdated, _helper), pytest.raises(router.Outdated):
        outdated.serve()


def test_the_keyboard_is_not_grabbed_in_a_password_field(desk):
    desk.kwin.activate(PASSWORD_PURPOSE)
    desk.settle()
    desk.kwin.key(A, is_press=True)
    desk.read()
    assert (desk.held, desk.kwin.typed) == ([], [(A, 0)])
    assert desk.input_method.reason_to_stay_off is Off.PASSWORD
