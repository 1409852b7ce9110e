"""The reported caret is where letters appear, in each toolkit and in KWrite, on a scaled screen too."""

from functools import partial

import pytest

from tests.desktop.caret_truth import check_caret, check_in_a_line_and_on_coming_to_another
from tests.desktop.editor import Editor
from tests.desktop.forms import TOOLKITS, Form
from tests.desktop.kde.session import Plasma
from tests.desktop.session import stop

pytestmark = pytest.mark.guest


@pytest.fixture(scope="module", params=[1, 1.5, 2])
def session_class(request):
    scale = request.param
    return partial(Plasma, scale=scale, size=f"{round(1000 * scale)}x{round(700 * scale)}")


@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_in_a_form(session, listener, toolkit):
    form = Form(session, toolkit)
    check_in_a_line_and_on_coming_to_another(session, listener)
    stop(form.process)


def test_in_kwrite_where_a_fix_lands_too(session, listener, tmp_path):
    editor = Editor(session, "kwrite", tmp_path / f"{tmp_path.name}.txt")
    session.type("one\nfor teh ")
    check_caret(session, listener, lines=2)
    assert listener.replace(listener.sees("one\nfor teh "), ("teh", "the"))
    session.type("x")
    editor.expect("one\nfor the x")
    stop(editor.process)
