"""The real app with the real model on GNOME: X11's tests that need no tray, and what takes the tray's place."""

import json
import os
import signal
from subprocess import PIPE

import pytest

from tests.desktop import test_secrets, test_typing
from tests.desktop.session import PLAIN_ENGINE
from tests.desktop.sharing import all_tests_in
from tests.desktop.tray_app import APP_COMMAND, READING_TIME_S, profile_on
from tests.desktop.waiting import wait_for, wait_past

pytestmark = pytest.mark.guest
_NEED_A_TRAY = [
    test_typing.test_the_tray_turns_it_off_and_on_in_an_application,
    test_typing.test_the_shortcut_pauses_and_the_tray_resumes,
]
globals().update(all_tests_in(test_typing, but=_NEED_A_TRAY))
globals().update(all_tests_in(test_secrets))


@pytest.fixture(params=["gtk4", "qt", "chromium"])
def form(request, assistant, open_form):
    return open_form(request.param)


@pytest.mark.parametrize("toolkit", ["gtk3", "qt", "chromium"])
def test_tab_leaves_a_one_line_field_and_a_digit_accepts_inside_it(session, assistant, open_form, toolkit):
    """GTK 4's one-line fields stay off."""
    test_typing.test_tab_leaves_a_one_line_field_and_a_digit_accepts_inside_it(session, assistant, open_form(toolkit))


def test_the_keyboard_works_while_all_of_the_assistant_is_frozen(session, assistant, open_form):
    form = open_form("gtk4")
    assistant.start_thanking()
    for process in (assistant.helper(), assistant.process.pid):
        os.kill(process, signal.SIGSTOP)
    session.type("ch")
    form.expect("Thank you very much")
    os.kill(assistant.process.pid, signal.SIGCONT)


def test_doctor_tries_each_part_beside_the_running_app(session, assistant, open_form):
    session.ask("global.get_window_actors().forEach(actor => actor.meta_window.minimize())")
    command = [*APP_COMMAND, "doctor", "--jsonl"]
    doctor = session.start(command, assistant.profile.variables, stdout=PIPE)
    found = {finding["part"]: finding for finding in map(json.loads, doctor.stdout)}
    assert [finding for finding in found.values() if not finding["works"]] == []
    assert {"Input method", "Reading a field", "Hearing a key", "Making an edit", "Placing the overlay"} < set(found)
    open_form("gtk4")
    assistant.start_thanking()


def test_with_no_tray_a_second_start_opens_a_window_that_pauses_resumes_and_quits(session, assistant, open_form):
    def press_in_its_window(letter):
        assert session.start(APP_COMMAND, assistant.profile.variables).wait(30) == 0
        session.focus("Typing Assistant settings")
        session.press(f"alt+{letter}")
        wait_past(READING_TIME_S)  # Qt shows a button as pressed for a moment before it acts.

    form = open_form("gtk4")
    assistant.start_thanking()
    session.press("alt+super+p")
    wait_for(lambda: "Paused. To resume" in str(session.notifications()), lambda: str(session.notifications()))
    press_in_its_window("r")
    press_in_its_window("p")
    form.reset()
    session.type("Thank you very mu")
    assistant.expect_no_overlay()
    session.press("Tab")
    form.expect("Thank you very mu\t")
    press_in_its_window("r")
    form.reset()
    assistant.start_thanking()
    press_in_its_window("q")
    assert assistant.process.wait(10) == 0
    wait_for(lambda: session.engine() == PLAIN_ENGINE, "GNOME's own engine")


def test_after_setup_the_engine_comes_with_each_login_and_uninstall_takes_it_away(own_session, stored):
    session = own_session
    profile = profile_on(session)

    def run(*arguments):
        process = session.start([*APP_COMMAND, *arguments], profile.variables, stdout=PIPE)
        return process.stdout.read()

    assert b"joins IBus" in run("setup")
    (entry,) = (session.folder / "config/autostart").iterdir()
    session.start(["gio", "launch", entry], profile.variables)
    wait_for(session.has_our_engine, "our engine")
    run("uninstall")
    wait_for(lambda: not session.processes("-m assistant"), "the app to end")
    assert session.engine() == PLAIN_ENGINE
    assert not entry.exists()
