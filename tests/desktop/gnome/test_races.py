"""X11's tests of edits under a fast typist, on GNOME."""

import pytest

from tests.desktop import test_races
from tests.desktop.sharing import all_tests_in

pytestmark = [pytest.mark.guest, pytest.mark.slow]
globals().update(all_tests_in(test_races))
