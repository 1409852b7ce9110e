"""The contract, for the X11 helper."""

import pytest

from tests.desktop.contract import Contract
from tests.desktop.forms import TOOLKITS


class TestX11(Contract):
    """Runs it in each toolkit's form, with the session's keyboard."""

    @pytest.fixture(params=TOOLKITS)
    def form(self, request, open_form):
        return open_form(request.param)

    @pytest.fixture
    def keyboard(self, session):
        return session
