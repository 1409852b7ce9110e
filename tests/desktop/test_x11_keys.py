"""No key of the user's makes room for an edit."""

import os
import signal
import time

from assistant.text.edit import Edit
from tests.desktop.session import wait_for
from tests.desktop.test_keys import SHIFT, TAB, A, E, F


def test_a_taken_key_that_is_pressed_again_during_its_edit_is_no_repeat(session, listener, open_form, typist):
    form = open_form("gtk3")
    typist.tap(A)
    snapshot = listener.sees("a")
    listener.take("Tab")
    typist.key(TAB, True)
    wait_for(listener.taken, "the key")
    os.kill(form.process.pid, signal.SIGSTOP)
    listener.desktop.edit(snapshot.number, [Edit(1, "", "nd ")])
    time.sleep(0.1)
    typist.key(TAB, False)
    typist.key(TAB, True)
    os.kill(form.process.pid, signal.SIGCONT)
    time.sleep(0.3)
    typist.key(TAB, False)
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
    for key, is_down in [(TAB, True), (F, True), (F, False), (TAB, False), (SHIFT, True)]:
        typist.key(key, is_down)
    time.sleep(0.1)
    os.kill(helper, signal.SIGCONT)
    time.sleep(0.3)
    typist.tap(E)
    typist.key(SHIFT, False)
    form.expect("afE")
    assert typist.keys_down() == []


def test_keys_that_were_caught_reach_the_application_when_the_helper_ends(listener, open_form, typist):
    form = open_form("gtk3")
    typist.tap(A)
    snapshot = listener.sees("a")
    listener.take("Tab")
    os.kill(form.process.pid, signal.SIGSTOP)
    listener.desktop.edit(snapshot.number, [Edit(1, "", "nd ")])
    time.sleep(0.1)
    for key, is_down in [(TAB, True), (F, True), (F, False), (TAB, False)]:
        typist.key(key, is_down)
    listener.desktop.close()
    os.kill(form.process.pid, signal.SIGCONT)
    form.expect("a\tf")
