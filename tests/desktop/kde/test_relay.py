"""The relay in a real KWin: whom it shows keys to, and that the keyboard outlasts its helper and itself."""

import contextlib
import os
import signal

import psutil
import pytest

from assistant.desktop.kde import relay_protocol
from assistant.desktop.kde.relay.helpers import ANSWER_TIMEOUT_S
from assistant.desktop.kde.relay_protocol import KeyAnswer, KeyEvent, WantKeys, Write, Written
from assistant.protocol.off import Off
from tests.desktop.keycodes import Y
from tests.desktop.waiting import wait_for, wait_past, wait_until_idle

pytestmark = pytest.mark.guest


@pytest.fixture
def relay_client(session, monkeypatch):
    """A connection in a helper's place, which wants the keys of any field."""
    monkeypatch.setenv("XDG_RUNTIME_DIR", session.environment["XDG_RUNTIME_DIR"])
    with relay_protocol.connect() as connection:
        relay_protocol.send(connection, WantKeys(True))
        connection.setblocking(False)
        wait_until_idle()
        yield connection


def last_notice(connection):
    wait_until_idle()
    with contextlib.suppress(BlockingIOError):
        while True:
            notice = relay_protocol.receive(connection)
    return notice


def pass_keys_on(connection):
    """Answers for the keys that have come, and returns what the presses type."""
    typed = ""
    with contextlib.suppress(BlockingIOError):
        while True:
            message = relay_protocol.receive(connection)
            if isinstance(message, KeyEvent):
                relay_protocol.send(connection, KeyAnswer(message.number, passes=True))
                typed += chr(message.keysym) if message.is_press and chr(message.keysym).isascii() else ""
    wait_until_idle()
    return typed


@pytest.mark.parametrize("toolkit", ["qt", "chromium", "firefox"])
def test_a_passwords_keys_reach_no_helper_even_one_that_wants_them(session, open_form, toolkit, request):
    form = open_form(toolkit)
    client = request.getfixturevalue("relay_client")
    session.type("ab")
    assert pass_keys_on(client) == "ab"
    form.go_to("password")
    pass_keys_on(client)
    session.type("qzj")
    assert pass_keys_on(client) == ""
    form.expect("qzj", "password")


@pytest.mark.parametrize("toolkit", ["gtk3", "gtk4"])
def test_where_a_password_is_not_marked_its_keys_reach_no_helper_either(session, listener, open_form, toolkit):
    form = open_form(toolkit)
    session.type("a")
    listener.sees("a")
    form.go_to("password")
    wait_for(lambda: listener.state in (Off.PASSWORD, Off.UNKNOWN_KIND), lambda: f"not {listener.state}")
    wait_until_idle()
    helper = psutil.Process(listener.desktop.process.pid)
    helper.suspend()  # A key that was sent to it would continue it.
    session.type("qzj")
    form.expect("qzj", "password")
    status = helper.status()
    helper.resume()
    assert status == psutil.STATUS_STOPPED


def test_the_keys_of_a_helper_that_hangs_go_on_in_their_order(session, open_form, request):
    form = open_form("gtk4")
    request.getfixturevalue("relay_client")
    session.type("aBx\bc")
    assert form["text"] == ""
    wait_past(ANSWER_TIMEOUT_S)
    session.type("d")
    form.expect("aBcd")


def test_a_text_for_a_field_that_has_been_left_goes_nowhere(session, open_form, request):
    form = open_form("gtk3")
    client = request.getfixturevalue("relay_client")
    status = last_notice(client)
    session.press("F3")
    pass_keys_on(client)
    relay_protocol.send(client, Write("late", 0, status.departures))
    assert last_notice(client) == Written(was_sent=False)
    form.expect("", "line")


def test_the_keys_that_a_killed_helper_held_are_not_lost(session, listener, open_form):
    form = open_form("gtk4")
    session.type("a")
    listener.sees("a")
    listener.keeps_keys = False
    listener.take("Tab")
    session.type("\tB")
    wait_for(listener.taken, "the key")
    listener.desktop.process.kill()
    form.expect("a\tB")
    assert listener.replace(listener.sees("a\tB"), ("B", "Be"))


def test_a_stopped_helper_and_a_stopped_relay_hold_no_key_back(session, listener, open_form):
    form = open_form("gtk4")
    session.type("a")
    listener.sees("a")
    for process in (listener.desktop.process.pid, session.relay().pid):
        os.kill(process, signal.SIGSTOP)
    session.type("bc")
    form.expect("abc")


@pytest.mark.parametrize("end", [signal.SIGKILL, signal.SIGTERM], ids=["killed", "terminated"])
def test_a_relay_that_ends_is_replaced_and_the_helper_joins_the_next(session, listener, open_form, end):
    form = open_form("qt")
    session.type("te")
    listener.sees("te")
    old_relay = session.relay()
    old_relay.send_signal(end)
    wait_for(lambda: session.relay() not in (None, old_relay), "the next relay")
    wait_until_idle()
    session.type("h ")
    assert listener.replace(listener.sees("teh "), ("teh", "the"))
    form.expect("the ")


def test_a_shown_password_leaves_the_helper_at_rest(session, listener, open_form):
    form = open_form("qt")
    form.go_to("password")
    listener.sees(Off.PASSWORD)
    session.press("F8", "a")
    wait_until_idle()
    helper = psutil.Process(listener.desktop.process.pid)
    switches = helper.num_ctx_switches()
    wait_past(0.5)
    assert (listener.state, helper.num_ctx_switches()) == (Off.PASSWORD, switches)


def test_the_first_key_after_a_layout_is_chosen_in_the_panel_is_in_that_layout(session, listener, open_form, typist):
    form = open_form("gtk3")
    with session.layout("us,de"):
        typist.tap(Y)
        listener.sees("y")
        session.choose_layout(1)
        typist.tap(Y)
        session.choose_layout(0)
        typist.tap(Y)
        form.expect("yzy")


def test_while_paused_no_key_passes_through_the_relay(session, listener, open_form):
    form = open_form("gtk4")
    session.type("a")
    listener.sees("a")
    listener.desktop.pause(True)
    listener.sees(Off.PAUSED)
    wait_for(lambda: not session.has_input_context(), "the relay to let go of the keyboard")
    session.type("b")
    listener.desktop.pause(False)
    assert listener.replace(listener.sees("ab"), ("ab", "able"))
    form.expect("able")
