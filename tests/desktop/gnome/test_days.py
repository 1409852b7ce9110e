"""What happens to an app that runs for days, on GNOME."""

import pytest

from tests.desktop import test_days
from tests.desktop.forms import Form
from tests.desktop.gnome.session import Gnome
from tests.desktop.session import PLAIN_ENGINE
from tests.desktop.sharing import by_name
from tests.desktop.tray_app import READING_TIME_S, Assistant, profile_on
from tests.desktop.waiting import wait_for, wait_past

pytestmark = pytest.mark.guest
globals().update(by_name(test_days.test_a_restart_of_the_accessibility_bus_is_survived_and_named))


def test_two_users_are_independent_and_a_killed_tray_leaves_gnome_as_it_was(own_session, stored, tmp_path_factory):
    with Gnome(tmp_path_factory.mktemp("other")) as other:
        ours = Assistant(own_session, profile_on(own_session))
        theirs = Assistant(other, profile_on(other))
        for assistant in (ours, theirs):
            assistant.wait_until_it_says("Ready")
        form = Form(own_session, "gtk4")
        ours.start_thanking()
        assert not theirs.overlay_window()
        ours.process.kill()
        wait_for(lambda: not own_session.processes(Gnome.HELPER), "the helper to end")
        own_session.press("Tab")
        form.expect("Thank you very mu\t")
        assert own_session.engine() == PLAIN_ENGINE
        assert other.has_our_engine()


def test_esc_just_as_the_overlay_times_out_does_not_reach_the_application(own_session, stored):
    session = own_session
    assistant = Assistant(session, profile_on(session))
    assistant.wait_until_it_says("Ready")
    assistant.configure(idle_seconds="2")
    form = Form(session, "gtk4")
    assistant.start_thanking()
    wait_for(lambda: not assistant.overlay_window(), "the overlay to go")
    session.press("Escape")
    wait_past(2 * READING_TIME_S)
    assert form["events"] == []
    session.press("Escape")
    form.expect(["Esc"], "events")
