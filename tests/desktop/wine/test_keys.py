"""Layouts, held keys and kinds of window, against the Windows helper alone."""

import shutil
import signal
from subprocess import PIPE

import pytest

from assistant.protocol.off import Off
from assistant.protocol.snapshot import Snapshot
from tests.desktop import test_keys
from tests.desktop.keycodes import (
    ALT,
    CAPS_LOCK,
    TWO,
    E,
)
from tests.desktop.sharing import by_name
from tests.desktop.test_races import type_on_after_each_fix
from tests.desktop.waiting import wait_for
from tests.desktop.wine.session import HERE, PREFIX, Wine

pytestmark = pytest.mark.guest
globals().update(
    by_name(
        test_keys.test_dead_keys,
        test_keys.test_the_intended_letters_come_under_any_layout_and_caps_lock,
        test_keys.test_a_change_of_layout_is_followed,
        test_keys.test_a_second_layout_keeps_the_shortcuts_and_gets_latin_letters,
        test_keys.test_digits_go_by_the_top_row_and_never_by_altgr_or_the_number_pad,
        test_keys.test_keys_pressed_with_a_taken_one_arrive_once_in_order_and_in_their_case,
    )
)


@pytest.fixture
def form(open_form):
    return open_form("notepad")


def test_an_edit_while_alt_is_still_held_opens_no_menu(listener, open_form, typist):
    test_keys.test_an_edit_while_alt_is_still_held_opens_no_menu(listener, open_form, typist, "notepad")


def test_a_click_elsewhere_is_followed(session, listener, form):
    session.type("one te")
    snapshot = listener.sees("one te")
    session.run("xdotool", "mousemove", "--window", form.window, "3", "28", "click", "1")
    wait_for(lambda: listener.state.after, "the caret to move")
    assert not listener.replace(snapshot, ("te", "tea "))


def test_a_key_of_an_on_screen_keyboard_is_taken(session, listener, form):
    session.type("a")
    listener.sees("a")
    listener.take("Alt+2")
    press = (
        "from assistant.desktop.windows.strokes import *; press(Chord.parse('Alt+2'), tag=0); print(modifiers_down())"
    )
    assert session.start(session.python("-c", press), stdin=PIPE, stdout=PIPE).stdout.readline()
    assert wait_for(listener.taken, "the key") == ["Alt+2"]
    session.type("b")
    form.expect("ab")


def test_a_menu_drops_the_context_and_it_works_on_return(session, listener, open_form):
    form = open_form("edit")
    session.type("teh ")
    snapshot = listener.sees("teh ")
    session.press("alt")
    listener.sees(Off.AWAY)
    assert not listener.replace(snapshot, ("teh", "the"))
    session.press("alt")
    assert listener.replace(listener.sees("teh "), ("teh", "the"))
    form.expect("the ")


def test_a_stopped_or_killed_helper_lets_the_keys_through(session, listener, form):
    session.type("a")
    listener.sees("a")
    listener.take("Tab")
    (helper,) = (process for process in session.processes(Wine.HELPER) if process.name() == "python.exe")
    helper.send_signal(signal.SIGSTOP)
    session.type("b")
    form.expect("ab")
    helper.kill()
    session.press("Tab", "c")
    form.expect("ab\tc")


def test_typing_on_within_10_ms_of_an_accepted_fix_leaves_the_text_exact(listener, form, typist):
    type_on_after_each_fix(form, listener, typist)


def test_an_elevated_window_is_left_alone(session, listen, form, monkeypatch):
    monkeypatch.setattr(session, "module_command", lambda module: session.python(HERE / "limited.py", "-m", module))
    listener = listen(session)
    listener.switch(on_in=["notepad"])
    listener.take("Tab")
    session.type("a\t")
    form.expect("a\t")
    assert listener.state is Off.ELEVATED
    assert listener.all(Snapshot) == []


def test_an_edit_that_the_field_refuses_is_noticed_and_leaves_the_text(session, listener, open_form):
    test_keys.test_an_edit_that_the_field_refuses_is_noticed_and_leaves_the_text(session, listener, open_form, "edit")


def test_a_bold_word_stays_so_and_undo_leaves_no_half_word(session, listener, open_form):
    form = open_form("edit")
    form.go_to("rich")
    assert listener.replace(listener.sees("See teh dog"), ("teh", "their"))
    session.press("F11")
    form.expect([4, 5, 6, 7, 8], "bold")
    session.press("ctrl+z")
    form.expect("See teh dog", "rich")


@pytest.mark.parametrize("toolkit", ["edit", "richedit"])
def test_an_edit_lands_below_line_breaks_and_our_space_is_taken_back_before_one(session, listener, open_form, toolkit):
    form = open_form(toolkit)
    line_break = "\r\n" if toolkit == "edit" else "\n"
    session.press("a", "Return", "b", "Return", *"teh", "space", *"much", "space", "Return")
    snapshot = listener.sees("a\nb\nteh much \n".replace("\n", line_break))
    assert listener.replace(snapshot, ("teh", "these"), (" ", ""))
    session.type("c")
    form.expect("a\nb\nthese much\nc")


def test_a_window_that_shares_no_text_is_typed_into_once_it_is_turned_on(session, listener, open_form, typist):
    form = open_form("edit")
    session.press("F12")
    listener.sees(Off.SHARES_NO_TEXT)
    listener.switch(on_in=["python"])
    listener.sees_a_snapshot()
    typist.type("So teh gx\b")
    typist.tap(CAPS_LOCK, E)
    snapshot = listener.sees("So teh gE")
    listener.take("Alt+2")
    with typist.holding(ALT):
        typist.tap(TWO)
        landed = listener.replace(snapshot, ("teh", "the"), ("gE", "voilà "))
    typist.tap(CAPS_LOCK, E)
    assert landed
    form.expect("So the voilà e", "unshared")


@pytest.mark.parametrize(
    ("name", "reason", "turned_on"),
    [
        ("KeePass", Off.PASSWORD_MANAGER, Snapshot),
        ("mstsc", Off.REMOTE, Off),
        ("WindowsTerminal", Off.TERMINAL, Off),
    ],
)
def test_where_it_stays_off_and_whether_that_can_be_lifted(session, listener, name, reason, turned_on):
    program = shutil.copy(PREFIX / "drive_c/windows/notepad.exe", session.folder / f"{name}.exe")
    session.start(["wine", program])
    session.focus("Untitled - Notepad")
    session.type("qzj")
    listener.sees(reason)
    assert listener.snapshots_with("q") == []
    listener.switch(on_in=[name.lower()])
    assert isinstance(listener.state, turned_on)
    for process in session.processes(f"{name}.exe"):
        process.kill()
    wait_for(lambda: not session.window("Untitled - Notepad"), "the window to go")
