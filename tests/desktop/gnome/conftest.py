"""Each test in this folder runs on a nested GNOME."""

import pytest

from tests.desktop.gnome.session import Gnome


@pytest.fixture(scope="module")
def session_class():
    return Gnome
