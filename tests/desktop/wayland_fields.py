"""Tests of the helper that hold on each Wayland desktop. The modules of GNOME and Plasma adopt them."""

import signal
import sys
import time
from unittest import mock

import pytest

from assistant.protocol.off import Off
from assistant.protocol.reports import EditEnded
from assistant.protocol.snapshot import NOWHERE
from assistant.settings.chord import Chord
from assistant.text.edit import Edit
from tests.desktop.editor import Editor
from tests.desktop.forms import HERE, Form
from tests.desktop.keycodes import ALT, QUOTE, SHIFT, TAB, A, C, E, F, Z
from tests.desktop.session import stop
from tests.desktop.typist import TAP_TIME_S
from tests.desktop.waiting import wait_for, wait_past, wait_until_idle

# Longer than the helper waits for an application that does not answer.
STALL_TIME_S = 1


def test_in_a_web_editor_a_fix_lands_beyond_a_link_and_a_bold_word_stays_so(session, listener, open_form):
    form = open_form("chromium")
    form.go_to("rich")
    wait_until_idle()
    assert listener.replace(listener.sees("See teh dog here now"), ("teh", "the"))
    session.type("!")
    form.expect("See **the** dog <here> now!", "marked")


@pytest.mark.parametrize("toolkit", ["chromium", "firefox"])
@pytest.mark.parametrize("fix", [("row", ""), ("See", "I"), ("at", "at!")], ids=["deletion", "one letter", "one added"])
def test_a_small_edit_lands_in_a_browser_while_alt_is_held(session, listener, open_form, typist, toolkit, fix):
    form = open_form(toolkit)
    session.type("See tomorrow at")
    snapshot = listener.sees("See tomorrow at")
    listener.take("Alt+Z")
    with typist.holding(ALT):
        typist.tap(Z)
        assert listener.replace(snapshot, fix)
    form.expect("See tomorrow at".replace(*fix))


def test_a_qt_quick_field_takes_a_fix_and_a_completion(session, listener):
    window = session.start([sys.executable, HERE / "qt_quick.py", "quick form"], session.QT_ENVIRONMENT)
    session.focus("quick form")
    session.type("teh ")
    assert listener.replace(listener.sees("teh "), ("teh", "the"))
    session.type("tomo")
    assert listener.replace(listener.sees("the tomo", ""), ("tomo", "tomorrow"))
    listener.sees("the tomorrow", "")
    stop(window)


def test_kwrite_takes_a_completion_and_a_fix(session, listener, tmp_path):
    with mock.patch.dict(session.environment, session.QT_ENVIRONMENT):
        editor = Editor(session, "kwrite", tmp_path / f"{tmp_path.name}.txt")
    session.type("hte tomo")
    assert listener.replace(listener.sees("hte tomo"), ("tomo", "tomorrow "))
    assert listener.replace(listener.sees("hte tomorrow "), ("hte", "the"))
    session.type("x")
    editor.expect("the tomorrow x")
    stop(editor.process)


def test_a_bold_word_stays_so_in_qt_when_its_first_letter_changes(session, listener, open_form):
    form = open_form("qt")
    form.go_to("rich")
    wait_until_idle()
    session.type("!")
    assert listener.replace(listener.sees("See teh dog here now!"), ("teh", "a"))
    form.expect("See **a** dog <here> now!", "marked")


def test_a_key_that_waited_for_a_stuck_application_keeps_its_case(session, listener, open_form, typist):
    form = open_form("gtk4")
    typist.tap(A)
    listener.sees("a")
    listener.take("Tab")
    form.process.send_signal(signal.SIGSTOP)
    typist.tap(TAB, E)
    with typist.holding(SHIFT):
        time.sleep(TAP_TIME_S)
        typist.tap(F)
    time.sleep(TAP_TIME_S)
    typist.tap(E)
    wait_past(1.5 * STALL_TIME_S)
    form.process.send_signal(signal.SIGCONT)
    form.expect("aeFe")


def test_a_field_is_read_again_after_keys_that_came_too_fast_for_any_read(session, listener, open_form):
    open_form("gtk4")
    listener.sees("")
    text = "one two three " * 20
    session.type(text, interval_ms=4)
    listener.sees(text)


def test_a_click_elsewhere_is_followed(session, listener, form):
    session.type("one two three te")
    snapshot = listener.sees("one two three te")
    wait_until_idle()  # The caret's place comes after the text.
    caret = listener.state.rectangle
    session.on_screen("xdotool", "mousemove", str(caret.x - 50), str(caret.y + 8), "click", "1")
    wait_for(lambda: getattr(listener.state, "after", ""), "the caret to move")
    assert not listener.replace(snapshot, ("te", "tea "))
    form.expect("one two three te")


def test_dead_keys_that_wait_behind_a_taken_key_compose_in_their_order(session, listener, form, typist):
    with session.layout("us", "-variant", "intl"):
        typist.tap(A)
        listener.sees("a")
        listener.keeps_keys = False
        listener.take("Tab")
        typist.tap(TAB, C, A, F, QUOTE, E, QUOTE, A, F)
        wait_for(listener.taken, "the key")
        listener.desktop.keep(Chord("Tab"))
        form.expect("acaféáf")


def test_a_shortcut_that_comes_during_an_edit_arrives(session, listener, open_form):
    form = open_form("gtk4")
    session.type("teh ")
    snapshot = listener.sees("teh ")
    form.process.send_signal(signal.SIGSTOP)
    listener.desktop.edit(snapshot.number, [Edit(0, "teh", "the")])
    session.press("ctrl+a")
    wait_past(STALL_TIME_S)
    form.process.send_signal(signal.SIGCONT)
    wait_until_idle()
    session.type("x")
    form.expect("x")


@pytest.mark.parametrize(
    ("keys", "text"), [(("Return", "ctrl+Home"), "xteh \n"), (("Left", "shift+Left"), "tex ")], ids=["Enter", "Left"]
)
def test_a_key_and_then_a_shortcut_during_an_edit_both_arrive(session, listener, open_form, keys, text):
    form = open_form("gtk4")
    session.type("teh ")
    snapshot = listener.sees("teh ")
    form.process.send_signal(signal.SIGSTOP)
    listener.desktop.edit(snapshot.number, [Edit(0, "teh", "the")])
    session.press(*keys)
    wait_for(lambda: listener.all(EditEnded), "the edit to end")
    form.process.send_signal(signal.SIGCONT)
    wait_until_idle()
    session.type("x")
    form.expect(text)


def test_at_200_percent_the_caret_is_where_the_text_is(session_class, tmp_path, listen):
    with session_class(tmp_path, size="1900x1300", scale=2) as session:
        listener = listen(session)
        for toolkit in ("gtk3", "gtk4", "qt", "chromium", "firefox"):
            form = Form(session, toolkit)
            text = f"thank you very {toolkit[-2:]}"  # No snapshot of the last form can be taken for this one's.
            session.type(text, interval_ms=120)
            listener.sees(text)
            wait_until_idle()  # The caret's place comes after the text.
            caret = listener.state.rectangle
            corner = session.corner(form.window)
            assert caret != NOWHERE
            assert 180 < caret.x - corner.x < 330, toolkit
            assert 0 <= caret.y - corner.y < 260, toolkit
            assert 24 < caret.height < 48, toolkit
            stop(form.process)


def two_prompts(folder):
    """A shell script that reads a line and a password, and writes both to a file in the folder."""
    return f"read -r line; read -rs secret; echo $line $secret > {folder}/read; sleep 9"


def type_at_both_prompts(session, listener, terminal, folder):
    """Turns on the terminal whose window "asking" runs `two_prompts`. The line is fixed, and the password not read."""
    session.focus("asking")
    listener.sees(Off.TERMINAL)
    listener.switch(on_in=[terminal])
    listener.sees_a_snapshot()
    session.type("for teh ")
    assert listener.replace(listener.sees("for teh "), ("teh", "the"))
    session.type("gift\n")
    listener.sees(Off.PASSWORD)
    session.type("qzj\n")
    wait_for((folder / "read").exists, "the lines")
    wait_until_idle()
    assert (folder / "read").read_text() == "for the gift qzj\n"
    assert listener.snapshots_with("q") == []
