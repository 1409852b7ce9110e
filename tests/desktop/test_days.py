"""What happens to an app that runs for days: locks, deaths and restarts."""

import contextlib
import os
import signal

import pytest
from Xlib import X
from Xlib.display import Display

from tests.desktop.forms import TOOLKITS, Form
from tests.desktop.session import Session, stop
from tests.desktop.tray_app import READING_TIME_S, Assistant, profile_on
from tests.desktop.waiting import wait_for, wait_past
from tests.profile import Profile


def test_a_locked_screen_drops_the_context_and_it_works_on_return(session, assistant, open_form):
    form = open_form("gtk3")
    assistant.start_thanking()
    with contextlib.closing(Display(session.environment["DISPLAY"])) as locker:
        status = locker.screen().root.grab_keyboard(False, X.GrabModeAsync, X.GrabModeAsync, X.CurrentTime)
        assert status == X.GrabSuccess
        wait_for(lambda: not assistant.overlay(), "the overlay to go", 3)
    wait_past(READING_TIME_S)
    session.press("Tab", "Return")
    form.expect("Thank you very mu\t\n")
    form.reset()
    assistant.start_thanking()


@pytest.mark.parametrize("end", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
def test_a_helper_that_dies_or_hangs_lets_go_and_another_takes_over(session, assistant, open_form, end):
    form = open_form("gtk3")
    assistant.start_thanking()
    helper = assistant.helper()
    os.kill(helper, end)
    session.type("ch")
    form.expect("Thank you very much")
    session.press("alt+super+p" if end == signal.SIGSTOP else "End")  # A hung helper is noticed once a grab is overdue.
    assistant.wait_for_helper_after(helper)
    wait_past(READING_TIME_S)
    session.press("Tab", "Return")
    form.expect("Thank you very much\t\n")
    assistant.start_thanking()
    assistant.wait_until_it_says("The desktop helper stopped")


@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_what_is_typed_while_the_helper_restarts_gets_suggestions(own_session, stored, toolkit):
    assistant = Assistant(own_session, profile_on(own_session))
    assistant.wait_until_it_says("Ready")
    form = Form(own_session, toolkit)
    own_session.type("Thank you ")
    form.expect("Thank you ")
    helper = assistant.helper()
    assistant.process.send_signal(signal.SIGSTOP)  # So the next helper starts only after the last key.
    os.kill(helper, signal.SIGKILL)
    own_session.type("very mu")
    form.expect("Thank you very mu")
    assistant.process.send_signal(signal.SIGCONT)
    assistant.wait_for_overlay("Tab: much")
    own_session.press("Tab")
    form.expect("Thank you very much ")

    assistant.accept("Escape")
    helper = assistant.helper()
    os.kill(helper, signal.SIGKILL)
    assistant.wait_for_helper_after(helper)
    assistant.expect_no_overlay()  # Nothing was typed during this restart.


def test_a_restart_of_the_accessibility_bus_is_survived_and_named(session, assistant, open_form):
    form = open_form("qt")  # GTK 3 itself hangs when its bus goes.
    assistant.start_thanking()
    helper = assistant.helper()
    for process in session.processes("at-spi"):
        process.kill()
    assistant.wait_until_it_says("The accessibility bus restarted")
    session.press("Tab")
    form.expect("Thank you very mu\t")
    wait_for(lambda: session.processes("at-spi2-registryd"), "the new helper to bring the bus back")
    assistant.wait_for_helper_after(helper)
    fresh = Form(session, "gtk3")
    session.type("Thank you very mu")
    assistant.wait_for_overlay_window()  # The app's own windows have left the bus, so the overlay cannot be read.
    session.press("Tab")
    fresh.expect("Thank you very much ")


def test_the_keyboard_works_when_the_tray_is_frozen_or_killed(own_session, profile):
    session = own_session
    assistant = Assistant(session, profile)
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
        ours = Assistant(own_session, profile)
        theirs = Assistant(other_session, other)
        for assistant in (ours, theirs):
            assistant.wait_until_it_says("Ready")
        Form(own_session, "gtk3")
        ours.start_thanking()
        assert not theirs.overlay_window()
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
