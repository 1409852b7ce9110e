"""What happens over the days, on GNOME."""

import time

import pytest

from assistant.storage.folders import cache_folder
from tests.desktop import test_days
from tests.desktop.forms import Form
from tests.desktop.session import READING_TIME, Assistant, wait_for
from tests.desktop.wayland.session import Gnome
from tests.profile import Profile

pytestmark = pytest.mark.guest
test_a_restart_of_the_accessibility_bus = test_days.test_a_restart_of_the_accessibility_bus_is_survived_and_named


def test_two_users_are_independent_and_a_killed_tray_leaves_gnome_as_it_was(own_session, stored, tmp_path_factory):
    with Gnome(tmp_path_factory.mktemp("other")) as other:
        ours, theirs = (Assistant(each, Profile(each.folder, cache_folder().parent)) for each in (own_session, other))
        for assistant in (ours, theirs):
            assistant.wait_until_it_says("Ready")
        form = Form(own_session, "gtk4")
        ours.start_thanking()
        assert theirs.overlay() == ""
        ours.process.kill()
        wait_for(lambda: not own_session.processes("back_end"), "the helper to end")
        own_session.press("Tab")
        form.expect("Thank you very mu\t")
        assert (own_session.engine(), other.engine().startswith("typing-assistant")) == ("xkb:us::eng", True)


def test_esc_just_as_the_overlay_times_out_does_not_reach_the_application(own_session, stored):
    session = own_session
    assistant = Assistant(session, Profile(session.folder, cache_folder().parent))
    assistant.wait_until_it_says("Ready")
    assistant.configure(idle_seconds="2")
    form = Form(session, "gtk4")
    assistant.start_thanking()
    wait_for(lambda: not session.window("Typing Assistant suggestions"), "the overlay to go")
    session.press("Escape")
    time.sleep(2 * READING_TIME)
    assert form["events"] == []
    session.press("Escape")
    form.expect(["Esc"], "events")
