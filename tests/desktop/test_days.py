"""What happens over the days: locks, deaths and restarts."""

import contextlib
import os
import signal
import time

import pytest
from Xlib import X
from Xlib.display import Display

from tests.desktop.forms import Form
from tests.desktop.session import READING_TIME, Assistant, Session, stop, wait_for
from tests.profile import Profile


def test_a_locked_screen_drops_the_context_and_it_works_on_return(session, assistant, open_form):
    form = open_form("gtk3")
    assistant.start_thanking()
    with contextlib.closing(Display(session.environment["DISPLAY"])) as locker:
        assert locker.screen().root.grab_keyboard(False, X.GrabModeAsync, X.GrabModeAsync, X.CurrentTime) == 0
        wait_for(lambda: not assistant.overlay(), "the overlay to go", 3)
    time.sleep(READING_TIME)
    session.press("Tab", "Return")
    form.expect("Thank you very mu\t\n")
    form.reset()
    assistant.start_thanking()


@pytest.mark.parametrize("end", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
def test_a_helper_that_dies_or_hangs_lets_go_and_another_takes_over(session, assistant, open_form, end):
    assistant.configure(idle_seconds="2")
    form = open_form("gtk3")
    assistant.start_thanking()
    os.kill(helper := assistant.helper(), end)
    session.type("ch")
    form.expect("Thank you very much")
    session.press("alt+super+p" if end == signal.SIGSTOP else "End")  # A hung helper is noticed once a grab is overdue.
    wait_for(lambda: assistant.helper() not in (None, helper), "a new helper")
    time.sleep(1.5)
    session.press("Tab", "Return")
    form.expect("Thank you very much\t\n")
    assistant.start_thanking()
    assistant.wait_until_it_says("The desktop helper stopped")


def test_a_restart_of_the_accessibility_bus_is_survived_and_named(session, assistant, open_form):
    form = open_form("qt")  # GTK 3 itself hangs when its bus goes.
    assistant.start_thanking()
    for process in session.processes("at-spi"):
        process.kill()
    assistant.wait_until_it_says("The accessibility bus restarted")
    session.press("Tab")
    form.expect("Thank you very mu\t")
    wait_for(lambda: session.processes("at-spi2-registryd"), "the new helper to bring the bus back")
    fresh = Form(session, "gtk3")
    session.type("Thank you very mu")
    assistant.retype_until_it_answers("u")
    time.sleep(2 * READING_TIME)
    session.press("Tab")
    fresh.expect("Thank you very much ")


def test_the_keyboard_works_when_the_tray_is_frozen_or_killed(own_session, profile):
    session, assistant = own_session, Assistant(own_session, profile)
    assistant.wait_until_it_says("Ready")
    form = Form(session, "gtk3")
    assistant.start_thanking()
    helper = assistant.helper()
    os.kill(assistant.process.pid, signal.SIGSTOP)
    session.type("ch")
    form.expect("Thank you very much")
    assistant.process.kill()
    wait_for(lambda: not session.is_running(helper), "the helper to end")
    session.press("Tab")
    form.expect("Thank you very much\t")


def test_two_users_are_independent_and_one_whose_display_ends_can_start_again(own_session, profile, tmp_path_factory):
    with Session(tmp_path_factory.mktemp("other")) as other_session:
        other = Profile(other_session.folder, profile.cache)
        ours, theirs = Assistant(own_session, profile), Assistant(other_session, other)
        for assistant in (ours, theirs):
            assistant.wait_until_it_says("Ready")
        Form(own_session, "gtk3")
        ours.start_thanking()
        assert theirs.overlay() == ""
        helper = ours.helper()
        stop(own_session.server)
        ours.process.wait(20)
        wait_for(lambda: not own_session.is_running(helper), "the helper to end")

        theirs.choose("q")
        assert theirs.process.wait(20) == 0
        again = Assistant(other_session, profile)
        again.wait_until_it_says("Ready")
        Form(other_session, "gtk3")
        again.start_thanking()
