"""The real app with the real model on GNOME: X11's tests that need no tray, and what takes the tray's place."""

import json
import os
import signal
import sys
import time

import pytest

from assistant.storage.folders import cache_folder
from tests.desktop import test_secrets, test_typing
from tests.desktop.session import READING_TIME, wait_for
from tests.desktop.test_typing import editor  # noqa: F401
from tests.profile import Profile

pytestmark = pytest.mark.guest
globals().update(
    (name, test)
    for module in (test_typing, test_secrets)
    for name, test in vars(module).items()
    if name.startswith("test_") and "tray" not in name
)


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
    command = [sys.executable, "-m", "assistant", "doctor", "--jsonl"]
    doctor = session.start(command, assistant.profile.variables, stdout=-1)
    found = {finding["part"]: finding for finding in map(json.loads, doctor.stdout)}
    assert [finding for finding in found.values() if not finding["works"]] == []
    assert {"Input method", "Reading a field", "Hearing a key", "Making an edit", "Placing the overlay"} < set(found)
    open_form("gtk4")
    assistant.start_thanking()


def test_with_no_tray_a_second_start_opens_a_window_that_pauses_resumes_and_quits(session, assistant, open_form):
    def in_its_window(letter):
        assert session.start([sys.executable, "-m", "assistant"], assistant.profile.variables).wait(30) == 0
        session.focus("Typing Assistant settings")
        time.sleep(READING_TIME)
        session.press(f"alt+{letter}")
        time.sleep(READING_TIME)

    form = open_form("gtk4")
    assistant.start_thanking()
    session.press("alt+super+p")
    wait_for(lambda: "Paused. To resume" in str(session.notifications()), lambda: str(session.notifications()))
    in_its_window("r")
    in_its_window("p")
    form.reset()
    session.type("Thank you very mu")
    time.sleep(READING_TIME)
    session.press("Tab")
    form.expect("Thank you very mu\t")
    in_its_window("r")
    form.reset()
    assistant.start_thanking()
    in_its_window("q")
    assert assistant.process.wait(10) == 0
    wait_for(lambda: session.engine() == "xkb:us::eng", "GNOME's own engine")


def test_after_setup_the_engine_comes_with_each_login_and_uninstall_takes_it_away(own_session, stored):
    session, profile = own_session, Profile(own_session.folder, cache_folder().parent)

    def run(*arguments):
        return session.start(
            [sys.executable, "-m", "assistant", *arguments], profile.variables, stdout=-1
        ).stdout.read()

    assert b"joins IBus" in run("setup")
    (entry,) = (session.folder / "config/autostart").iterdir()
    session.start(["gio", "launch", entry], profile.variables)
    wait_for(lambda: session.engine().startswith("typing-assistant"), "our engine")
    run("uninstall")
    wait_for(lambda: not session.processes("-m assistant"), "the app to end")
    assert (session.engine(), entry.exists()) == ("xkb:us::eng", False)
