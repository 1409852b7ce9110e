import pytest

from tests.desktop import test_races

pytestmark = pytest.mark.guest
globals().update({name: test for name, test in vars(test_races).items() if name.startswith("test_")})
