"""X11's tests of inline elements in a browser's editors, against the helper on Plasma."""

import pytest

from tests.desktop import test_web_spans
from tests.desktop.sharing import all_tests_in

pytestmark = pytest.mark.guest
globals().update(all_tests_in(test_web_spans))
