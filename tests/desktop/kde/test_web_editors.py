"""X11's tests of the real app in the web editors, on Plasma."""

import pytest

from tests.desktop import test_web_editors
from tests.desktop.sharing import all_tests_in

pytestmark = pytest.mark.guest
globals().update(all_tests_in(test_web_editors))
