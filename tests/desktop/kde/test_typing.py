"""The real app with the real model on Plasma: X11's tests that need no tray, and `doctor`."""

import json
from subprocess import PIPE

import pytest

from tests.desktop import test_days, test_secrets, test_typing
from tests.desktop.sharing import all_tests_in, by_name
from tests.desktop.tray_app import APP_COMMAND

pytestmark = pytest.mark.guest
# Plasma's own tray has its tests in test_setup.py.
_NEED_A_TRAY = [
    test_typing.test_the_tray_turns_it_off_and_on_in_an_application,
    test_typing.test_the_shortcut_pauses_and_the_tray_resumes,
]
globals().update(all_tests_in(test_typing, but=_NEED_A_TRAY))
globals().update(all_tests_in(test_secrets))
globals().update(by_name(test_days.test_the_keyboard_works_when_the_tray_is_frozen_or_killed))


@pytest.fixture(params=["gtk4", "qt", "chromium", "firefox"])
def form(request, assistant, open_form):
    return open_form(request.param)


@pytest.mark.parametrize("toolkit", ["gtk3", "qt", "chromium", "firefox"])
def test_tab_leaves_a_one_line_field_and_a_digit_accepts_inside_it(session, assistant, open_form, toolkit):
    """GTK 4's one-line fields stay off."""
    test_typing.test_tab_leaves_a_one_line_field_and_a_digit_accepts_inside_it(session, assistant, open_form(toolkit))


def test_doctor_tries_each_part_beside_the_running_app(session, assistant, open_form):
    doctor = session.start([*APP_COMMAND, "doctor", "--jsonl"], assistant.profile.variables, stdout=PIPE)
    found = {finding["part"]: finding for finding in map(json.loads, doctor.stdout)}
    assert [finding for finding in found.values() if not finding["works"]] == []
    tried = {"Virtual Keyboard", "Reading a field", "Hearing a key", "Making an edit", "Placing the overlay"}
    assert tried < set(found)
    open_form("gtk4")
    assistant.start_thanking()
