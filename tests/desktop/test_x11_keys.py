"""On X11, a key that comes while the helper is busy is neither lost, nor doubled, nor erased by an edit."""

import os
import signal

from assistant.protocol.reports import EditEnded
from assistant.text.edit import Edit
from tests.desktop.keycodes import (
    SHIFT,
    TAB,
    A,
    E,
    F,
)
from tests.desktop.waiting import wait_for, wait_until_idle


def test_a_taken_key_that_is_pressed_again_during_its_edit_is_no_repeat(session, listener, open_form, typist):
    form = open_form("gtk3")
    typist.tap(A)
    snapshot = listener.sees("a")
    listener.take("Tab")
    typist.down(TAB)
    wait_for(listener.taken, "the key")
    os.kill(form.process.pid, signal.SIGSTOP)
    listener.desktop.edit(snapshot.number, [Edit(1, "", "nd ")])
    wait_until_idle()  # The edit waits for the application.
    typist.up(TAB)
    typist.down(TAB)
    os.kill(form.process.pid, signal.SIGCONT)
    wait_for(lambda: listener.all(EditEnded), "the edit to end")
    wait_until_idle()
    typist.up(TAB)
    wait_for(lambda: listener.taken() == ["Tab", "Tab"], lambda: f"two keys, with {listener.taken()}", 3)


def test_a_key_that_a_stalled_page_has_yet_to_show_is_not_erased_after_an_accent(session, listener, open_form):
    form = open_form("chromium")
    session.press("F5", "BackSpace")
    snapshot = listener.sees("😀 é")
    session.press("shift+F5", "k", "End")
    assert not listener.replace(snapshot, ("é", "a"))
    form.expect("😀 ék")


def test_a_key_that_was_caught_with_a_taken_one_keeps_its_own_modifiers(listener, open_form, typist):
    form = open_form("gtk3")
    typist.tap(A)
    listener.sees("a")
    listener.take("Tab")
    helper = listener.desktop.process.pid
    os.kill(helper, signal.SIGSTOP)  # As busy as during an edit.
    with typist.holding(TAB):
        typist.tap_instantly(F)
    with typist.holding(SHIFT):
        wait_until_idle()
        os.kill(helper, signal.SIGCONT)
        wait_for(lambda: form["text"] != "a", "the key that was caught")
        wait_until_idle()
        typist.tap(E)
    form.expect("afE")
    assert typist.keys_down() == []


def test_keys_that_were_caught_reach_the_application_when_the_helper_ends(listener, open_form, typist):
    form = open_form("gtk3")
    typist.tap(A)
    snapshot = listener.sees("a")
    listener.take("Tab")
    os.kill(form.process.pid, signal.SIGSTOP)
    listener.desktop.edit(snapshot.number, [Edit(1, "", "nd ")])
    wait_until_idle()  # The edit waits for the application.
    with typist.holding(TAB):
        typist.tap_instantly(F)
    listener.desktop.close()
    os.kill(form.process.pid, signal.SIGCONT)
    form.expect("a\tf")
