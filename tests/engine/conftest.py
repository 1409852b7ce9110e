"""Every test of the engine runs twice: at the start of a field, and far into a long one."""

from functools import partial

import pytest


@pytest.fixture(params=[0, 5000], ids=["at the start", "far in"])
def hidden_length(request):
    return request.param


@pytest.fixture
def screen(screen, hidden_length):
    return partial(screen, hidden_length=hidden_length)
