"""X11's tests of layouts, held keys and fields, against the Plasma helper, and those that only KWin calls for."""

import time

import pytest

from assistant.settings.chord import Chord
from tests.desktop import test_keys, test_off, wayland_fields
from tests.desktop.forms import Form
from tests.desktop.keycodes import ALT, F2, F3, SHIFT, TWO, A, C, E, F
from tests.desktop.session import stop
from tests.desktop.sharing import all_tests_in, by_name
from tests.desktop.typist import Typist
from tests.desktop.waiting import wait_for, wait_until_idle

pytestmark = pytest.mark.guest
_X11_ONLY = [
    test_keys.test_sticky_keys_pick_and_nothing_stays_latched,
]
globals().update(all_tests_in(test_keys, but=_X11_ONLY))
globals().update(all_tests_in(wayland_fields))
globals().update(
    by_name(
        test_off.test_an_application_is_known_by_its_name_and_only_some_can_be_turned_on,
        test_off.test_a_browsers_developer_tools_are_not_read,
    )
)


@pytest.fixture(params=["gtk4", "qt", "chromium", "firefox"])
def form(request, open_form):
    return open_form(request.param)


def test_sticky_keys_pick_and_nothing_stays_latched(own_session, listen):
    form = Form(own_session, "gtk3")
    listener = listen(own_session)
    typist = Typist(own_session)
    own_session.configure("kaccessrc", "Keyboard", StickyKeys="true")
    wait_until_idle()
    typist.tap(SHIFT, A, A)
    snapshot = listener.sees("Aa")
    listener.take("Alt+2")
    typist.tap(ALT, TWO)
    assert listener.replace(snapshot, ("Aa", "And "))
    assert listener.taken() == ["Alt+2"]
    typist.tap(E)
    form.expect("And e")


def test_keys_with_no_time_between_them_keep_their_modifiers_and_leave_none_stuck(listener, form, typist):
    typist.tap(A)
    listener.sees("a")
    for _ in range(100):
        with typist.holding(SHIFT):
            typist.tap_instantly(F)
        typist.tap_instantly(E)
        time.sleep(0.002)
    form.expect("a" + "Fe" * 100)
    listener.desktop.close()
    typist.tap(C)
    form.expect("a" + "Fe" * 100 + "c")


def test_a_backspace_and_a_shortcut_that_have_waited_keep_their_place(session, listener, form):
    session.type("x")
    listener.sees("x")
    listener.keeps_keys = False
    listener.take("Esc")
    session.on_screen("xdotool", "key", "Escape", "a", "b", "BackSpace", "c", "ctrl+Home", "shift+d")
    wait_for(listener.taken, "the key")
    assert form["text"] == "x"
    listener.desktop.keep(Chord("Esc"))
    form.expect("Dxac")


def test_keys_that_cross_a_change_of_field_arrive_once(session, listener, open_form, typist):
    """GTK ends the input method's context at each change, and keys are on their way through it just then."""
    form = open_form("gtk3")
    typist.tap(A)
    listener.sees("a")
    for _ in range(40):
        for keycode in (F3, E, E, F2, C, C):
            typist.tap_instantly(keycode)
            time.sleep(0.004)
    form.expect("a" + "cc" * 40)
    assert set(form["line"]) == {"e"}


@pytest.mark.parametrize("toolkit", ["gtk3", "qt", "chromium"])
def test_an_application_on_xwayland(session, listener, typist, toolkit):
    environment = {"GDK_BACKEND": "x11", "QT_QPA_PLATFORM": "xcb"}
    form = Form(session, toolkit, environment, chromium_options=["--ozone-platform=x11"])
    typist.type("for teh ")
    snapshot = listener.sees("for teh ")
    listener.take("Alt+2")
    with typist.holding(ALT):
        typist.tap(TWO)
        assert listener.replace(snapshot, ("teh", "The"))
    typist.type("gI")
    form.expect("for The gI")
    assert (listener.taken(), form["events"]) == (["Alt+2"], [])
    caret = listener.state.rectangle
    corner = session.corner(form.window)
    assert 50 < caret.x - corner.x < 110
    assert 0 <= caret.y - corner.y < 130
    stop(form.process)


def test_on_xwayland_a_browser_gets_no_part_of_a_word_that_the_layout_cannot_type(session, listener):
    form = Form(session, "chromium", chromium_options=["--ozone-platform=x11"])
    session.type("voila ")
    assert not listener.replace(listener.sees("voila "), ("voila", "voilà"))
    session.type("x")
    form.expect("voila x")
    stop(form.process)


def test_the_overlay_follows_a_window_that_moves(session, listener, open_form):
    open_form("qt")
    session.type("a")
    before = listener.sees("a").rectangle
    session.ask("void workspace.slotWindowMoveRight()")
    wait_for(lambda: listener.state.rectangle.x > before.x, "the caret to move with the window")


def test_a_terminal_is_off_until_it_is_turned_on_and_then_follows_the_echo(session, listener, tmp_path):
    script = wayland_fields.two_prompts(tmp_path)
    konsole = session.start(["konsole", "-p", "tabtitle=asking", "-e", "bash", "-c", script])
    wayland_fields.type_at_both_prompts(session, listener, "konsole", tmp_path)
    stop(konsole)
