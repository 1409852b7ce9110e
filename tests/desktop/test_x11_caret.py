"""The reported caret is where letters appear, in each toolkit."""

import pytest

from tests.desktop.caret_truth import check_caret
from tests.desktop.forms import TOOLKITS, Form
from tests.desktop.session import Session

# It wraps once in each form, before its last word.
WRAPPING_LINE = "some words " * 3 + "m" * 30 + " " + "m" * 45


@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_the_caret_is_where_letters_appear(session, listener, open_form, toolkit):
    open_form(toolkit)
    check_at_a_wrap_and_when_scrolled(session, listener)


@pytest.mark.slow
@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_at_200_percent_too(listen, tmp_path, toolkit):
    with Session(tmp_path, size="2000x1400") as session:
        listener = listen(session)
        Form(session, toolkit, {"GDK_SCALE": "2", "QT_SCALE_FACTOR": "2"}, ["--force-device-scale-factor=2"])
        check_at_a_wrap_and_when_scrolled(session, listener)


def check_at_a_wrap_and_when_scrolled(session, listener):
    session.type(WRAPPING_LINE, interval_ms=2)
    session.press("ctrl+Left")
    check_caret(session, listener, lines=2)
    session.press("ctrl+End")
    session.press(*["Return"] * 25)
    check_caret(session, listener, lines=None)
    session.press("o", "n", "e", "Return", "t", "w", "o")
    check_caret(session, listener, lines=2)
    session.press("Up")
    check_caret(session, listener)
