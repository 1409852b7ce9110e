"""The contract, for the Plasma helper."""

import pytest

from tests.desktop import test_x11_contract

pytestmark = pytest.mark.guest


class TestPlasma(test_x11_contract.TestX11):
    """Runs it in the same forms as on X11. This folder's session is a KWin."""
