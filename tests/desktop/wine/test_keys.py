"""Layouts, held keys and kinds of window, against the Windows helper alone."""

import shutil
import signal
import time

import pytest

from assistant.protocol.desktop import Off, Snapshot
from tests.desktop import test_keys as keys
from tests.desktop.session import wait_for
from tests.desktop.test_keys import ALT, CAPS_LOCK, TWO, E
from tests.desktop.test_races import type_on_after_each_fix
from tests.desktop.wine.session import HERE, PREFIX, Wine

pytestmark = pytest.mark.guest
test_dead_keys = keys.test_dead_keys
test_the_intended_letters_come = keys.test_the_intended_letters_come_under_any_layout_and_caps_lock
test_a_change_of_layout_is_followed = keys.test_a_change_of_layout_is_followed
test_a_second_layout = keys.test_a_second_layout_keeps_the_shortcuts_and_gets_latin_letters
test_digits_go_by_the_top_row = keys.test_digits_go_by_the_top_row_and_never_by_altgr_or_the_number_pad
test_keys_pressed_with_a_taken_one = keys.test_keys_pressed_with_a_taken_one_arrive_once_in_order_and_in_their_case


@pytest.fixture
def form(open_form):
    return open_form("notepad")


def test_an_edit_while_alt_is_still_held_opens_no_menu(listener, open_form, typist):
    keys.test_an_edit_while_alt_is_still_held_opens_no_menu(listener, open_form, typist, "notepad")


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
    assert session.start(session.python("-c", press), stdin=-1, stdout=-1).stdout.readline()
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
    listener.desktop.switch(["notepad"], ())
    listener.take("Tab")
    session.type("a\t")
    form.expect("a\t")
    assert (listener.state, listener.all(Snapshot)) == (Off.ELEVATED, [])


def test_an_edit_that_the_field_refuses_is_noticed_and_leaves_the_text(session, listener, open_form):
    keys.test_an_edit_that_the_field_refuses_is_noticed_and_leaves_the_text(session, listener, open_form, "edit")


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
    form, line_break = open_form(toolkit), "\r\n" if toolkit == "edit" else "\n"
    session.press("a", "Return", "b", "Return", *"teh", "space", *"much", "space", "Return")
    snapshot = listener.sees("a\nb\nteh much \n".replace("\n", line_break))
    assert listener.replace(snapshot, ("teh", "these"), (" ", ""))
    session.type("c")
    form.expect("a\nb\nthese much\nc")


def test_a_window_that_shares_no_text_is_typed_into_once_it_is_turned_on(session, listener, open_form, typist):
    form = open_form("edit")
    session.press("F12")
    listener.sees(Off.MUTE)
    listener.desktop.switch(["python"], ())
    wait_for(lambda: isinstance(listener.state, Snapshot), "the keys to be followed")
    typist.type("So teh gx\b")
    typist.tap(CAPS_LOCK, E)
    snapshot = listener.sees("So teh gE")
    listener.take("Alt+2")
    typist.key(ALT, True)
    typist.tap(TWO)
    landed = listener.replace(snapshot, ("teh", "the"), ("gE", "voilà "))
    typist.key(ALT, False)
    typist.tap(CAPS_LOCK, E)
    assert landed
    form.expect("So the voilà e", "mute")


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
    assert not [snapshot for snapshot in listener.all(Snapshot) if "q" in snapshot.before]
    listener.desktop.switch([name.lower()], ())
    time.sleep(0.5)
    assert isinstance(listener.state, turned_on)
    for process in session.processes(f"{name}.exe"):
        process.kill()
    wait_for(lambda: not session.window("Untitled - Notepad"), "the window to go")
