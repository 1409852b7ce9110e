import pytest

from tests.desktop.wayland.session import Gnome


@pytest.fixture
def own_session(tmp_path):
    with Gnome(tmp_path) as desktop:
        yield desktop


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    with Gnome(tmp_path_factory.mktemp("gnome")) as desktop:
        yield desktop
