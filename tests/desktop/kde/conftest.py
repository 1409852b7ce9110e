"""Each test in this folder runs on a nested KWin."""

import pytest

from tests.desktop.kde.session import Plasma


@pytest.fixture(scope="module")
def session_class():
    return Plasma
