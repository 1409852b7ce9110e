"""The reported caret is where letters appear in Writer and Calc, at 100% and 200%."""

import pytest

from tests.desktop.caret_truth import check_caret
from tests.desktop.office import Office
from tests.desktop.session import Session
from tests.desktop.waiting import wait_until_idle

pytestmark = pytest.mark.slow
CONTROL_AND_WHEEL_UP = ("keydown", "ctrl", "click", "--repeat", "3", "4", "keyup", "ctrl")


@pytest.fixture(params=[1, 2], ids=["100%", "200%"])
def scale(request):
    return request.param


@pytest.fixture
def session(scale, tmp_path):
    with Session(tmp_path, size=f"{1000 * scale}x{700 * scale}") as desktop:
        desktop.environment["GDK_SCALE"] = str(scale)
        yield desktop


def zoom_in(session, scale):
    session.run("xdotool", "mousemove", str(400 * scale), str(400 * scale), *CONTROL_AND_WHEEL_UP)
    wait_until_idle()


def leave_maximised_state(session, office, scale):
    """Also moves the window off the screen's corner, where its coordinates and the screen's are the same."""
    session.run("xdotool", "mousemove", "300", "8", "click", "--repeat", "2", "--delay", "60", "1")
    wait_until_idle()
    session.run("xdotool", "windowsize", office.window, "85%", "80%")
    session.run("xdotool", "windowmove", office.window, str(90 * scale), str(70 * scale))
    wait_until_idle()


def test_in_writer(session, listener, scale, tmp_path):
    office = Office(session, tmp_path, "text")
    session.type("One two")
    check_caret(session, listener)
    session.press("Return")
    check_caret(session, listener)
    session.type("1 " + "m" * 20 + " " + "m" * 30)
    session.press("Home")
    check_caret(session, listener, lines=2)
    session.press("Up", "End")
    check_caret(session, listener, lines=2)
    leave_maximised_state(session, office, scale)
    session.press("ctrl+End")
    session.press(*["Return"] * 25)
    session.type("One two")
    check_caret(session, listener)
    zoom_in(session, scale)
    session.type(" three")
    check_caret(session, listener)
    # The find bar is a widget of GTK's in the same window.
    session.press("ctrl+f")
    wait_until_idle()
    session.type("one")
    check_caret(session, listener)


def test_in_calc(session, listener, scale, tmp_path):
    office = Office(session, tmp_path, "spreadsheet")
    session.press("Down", "Right", "F2")
    session.type("One two")
    check_caret(session, listener, mirror="above")
    session.press("Return")
    leave_maximised_state(session, office, scale)
    zoom_in(session, scale)
    session.press(*["Down"] * 30, "F2")
    session.type("Three")
    check_caret(session, listener, mirror="above")
    session.press("Return", "ctrl+shift+F2")
    wait_until_idle()
    session.type("Four")
    check_caret(session, listener, mirror="below")
