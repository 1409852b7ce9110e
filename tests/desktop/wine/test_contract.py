"""The contract, for the Windows helper."""

import pytest

from tests.desktop.contract import Contract
from tests.desktop.forms import WINDOWS_TOOLKITS

pytestmark = pytest.mark.guest


class TestWindows(Contract):
    """Runs it in each classic control. All tests of one come together, since only one form can be open."""

    @pytest.fixture(scope="class", params=WINDOWS_TOOLKITS)
    @classmethod
    def toolkit(cls, request):
        return request.param

    @pytest.fixture
    def form(self, toolkit, open_form):
        return open_form(toolkit)

    @pytest.fixture
    def keyboard(self, session):
        return session
