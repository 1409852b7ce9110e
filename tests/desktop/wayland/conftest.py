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


@pytest.fixture(scope="module")
def open_form(open_form):
    def show(toolkit):
        """A helper that started after the field got the focus finds it once the focus moves."""
        form = open_form(toolkit)
        form.session.press("F3", "F2")
        return form

    return show
