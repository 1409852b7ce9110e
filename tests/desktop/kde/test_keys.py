"""X11's tests of layouts, held keys and fields, against the Plasma helper."""

import pytest

from tests.desktop import test_keys, test_off
from tests.desktop.sharing import all_tests_in, by_name

pytestmark = pytest.mark.guest
_X11_ONLY = [
    test_keys.test_a_web_editor_is_read_by_the_paragraph_and_never_walked_through_a_link,
    test_keys.test_sticky_keys_pick_and_nothing_stays_latched,
]
globals().update(all_tests_in(test_keys, but=_X11_ONLY))
globals().update(
    by_name(
        test_off.test_an_application_is_known_by_its_name_and_only_some_can_be_turned_on,
        test_off.test_a_browsers_developer_tools_are_not_read,
    )
)


@pytest.fixture(params=["gtk4", "qt", "chromium", "firefox"])
def form(request, open_form):
    return open_form(request.param)
