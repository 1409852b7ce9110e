"""The tests of inline elements in a browser's editors, against the helper on Plasma."""

import pytest

from tests.desktop import wayland_spans
from tests.desktop.sharing import all_tests_in

pytestmark = pytest.mark.guest
globals().update(all_tests_in(wayland_spans))
