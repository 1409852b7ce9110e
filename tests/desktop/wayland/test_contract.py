import pytest

from tests.desktop.contract import Contract
from tests.desktop.forms import TOOLKITS

pytestmark = pytest.mark.guest


class TestWayland(Contract):
    @pytest.fixture(params=TOOLKITS)
    def form(self, request, open_form):
        return open_form(request.param)

    @pytest.fixture
    def keyboard(self, session):
        return session
