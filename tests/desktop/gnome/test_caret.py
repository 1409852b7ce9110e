"""The reported caret is where letters appear, in each toolkit. `test_keys.py` tries a scaled screen."""

import pytest

from tests.desktop.caret_truth import check_in_a_line_and_on_coming_to_another
from tests.desktop.forms import TOOLKITS, Form
from tests.desktop.session import stop

pytestmark = pytest.mark.guest


@pytest.fixture(scope="module")
def session(session_class, tmp_path_factory):
    """On a screen of this size no window starts maximised, so each has a shadow."""
    with session_class(tmp_path_factory.mktemp("desktop"), size="1600x1200") as desktop:
        yield desktop


@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_in_a_form(session, listener, toolkit):
    form = Form(session, toolkit)
    check_in_a_line_and_on_coming_to_another(session, listener)
    stop(form.process)
