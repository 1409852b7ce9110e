"""X11's tests of typing at the app's start, on GNOME."""

import pytest

from tests.desktop import test_starting
from tests.desktop.sharing import by_name

pytestmark = pytest.mark.guest
globals().update(
    by_name(
        test_starting.test_the_first_key_after_the_start_gets_suggestions_and_the_older_text_gets_none,
        test_starting.test_what_is_typed_while_the_app_loads_gets_suggestions,
    )
)


@pytest.fixture
def session(own_session):
    return own_session
