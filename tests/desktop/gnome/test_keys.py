"""X11's tests of layouts, held keys and fields, against the Wayland helper, and those that only IBus calls for."""

import os
import signal

import pytest

from assistant.protocol.off import Off
from assistant.protocol.reports import DesktopWarning
from assistant.settings.chord import Chord
from tests.desktop import test_keys, test_off, wayland_fields
from tests.desktop.forms import Form
from tests.desktop.gnome.session import GERMAN_LAYOUT, PINYIN, US_LAYOUT
from tests.desktop.keycodes import (
    ALT,
    QUOTE,
    TAB,
    A,
    C,
    E,
    F,
    Z,
)
from tests.desktop.session import PLAIN_ENGINE, stop
from tests.desktop.sharing import all_tests_in, by_name
from tests.desktop.waiting import wait_for, wait_until_idle

pytestmark = pytest.mark.guest
# Here a fix does reach beyond a link, which has a test of its own below.
_X11_ONLY = [
    # With or without the assistant, a nested GNOME 48 never leaves the X server's first layout.
    test_keys.test_a_second_layout_keeps_the_shortcuts_and_gets_latin_letters,
]
globals().update(all_tests_in(test_keys, but=_X11_ONLY))
globals().update(all_tests_in(wayland_fields))
globals().update(
    by_name(
        test_off.test_an_application_is_known_by_its_name_and_only_some_can_be_turned_on,
        test_off.test_a_browsers_developer_tools_are_not_read,
    )
)


@pytest.fixture(params=["gtk4", "qt", "chromium"])
def form(request, open_form):
    return open_form(request.param)


def test_a_layout_with_no_latin_letters_keeps_the_shortcuts_and_gets_latin_ones(session, listener, form, typist):
    with session.layout("ru"):
        typist.tap(F)
        snapshot = listener.sees("\N{CYRILLIC SMALL LETTER A}")
        listener.take("Alt+Z")
        with typist.holding(ALT):
            typist.tap(Z)
        assert listener.replace(snapshot, (snapshot.before, "word"))
        assert listener.taken() == ["Alt+Z"]
        form.expect("word")


def test_each_layout_keeps_the_assistant_and_an_input_method_displaces_it(session, listener, open_form):
    form = open_form("gtk4")
    session.choose_source(GERMAN_LAYOUT)
    session.type("teh ")
    snapshot = listener.sees("teh ")
    assert session.has_our_engine()
    assert session.ask_module("ui/status/keyboard", "it.getInputSourceManager().currentSource.id") == "de"
    session.choose_source(PINYIN)
    test_off.check_that_pinyin_is_left_alone(session, listener, form, snapshot)
    session.choose_source(US_LAYOUT)
    assert listener.replace(listener.sees("teh 你好"), ("teh", "the"))
    sources = session.run("gsettings", "get", "org.gnome.desktop.input-sources", "sources")
    assert sources.strip() == "[('xkb', 'us'), ('xkb', 'de'), ('ibus', 'libpinyin')]"


@pytest.mark.parametrize("end", ["quit", "killed"])
def test_an_input_method_outlasts_the_assistant(session, listener, open_form, end):
    open_form("gtk4")
    session.choose_source(PINYIN)
    listener.sees(Off.INPUT_METHOD)
    if end == "quit":
        listener.desktop.close()
    else:
        listener.desktop.process.kill()
        listener.sees(Off.STOPPED)
        wait_for(lambda: listener.state is not Off.STOPPED, "the next helper")
    engine = session.engine()
    session.choose_source(US_LAYOUT)
    assert engine == "libpinyin"


def test_the_engine_is_out_of_the_way_for_a_password_a_pause_and_after_the_end(session, listener, form):
    def wait_for_gnomes_engine():
        wait_for(lambda: session.engine() == PLAIN_ENGINE, "GNOME's engine")

    wait_for(session.has_our_engine, "our engine")
    form.go_to("password")
    wait_for_gnomes_engine()
    form.go_to("text")
    wait_for(session.has_our_engine, "our engine")
    listener.desktop.pause(True)
    wait_for_gnomes_engine()
    listener.desktop.pause(False)
    session.type("teh ")
    assert listener.replace(listener.sees("teh "), ("teh", "the"))
    listener.desktop.close()
    assert session.engine() == PLAIN_ENGINE


def test_a_stopped_helper_holds_no_key_back_and_a_killed_one_is_replaced(session, listener, open_form):
    form = open_form("gtk4")
    session.type("a")
    listener.sees("a")
    os.kill(listener.desktop.process.pid, signal.SIGSTOP)
    session.type("bc")
    form.expect("abc")
    listener.take("Tab")
    listener.desktop.process.kill()
    session.press("Tab", "d")
    form.expect("abc\td")
    wait_for(session.has_our_engine, "the next helper's engine")
    session.type("e")
    assert listener.replace(listener.sees("abc\tde"), ("de", "dear"))


def test_the_overview_drops_the_context_and_it_works_on_return(session, listener, form):
    session.type("teh ")
    snapshot = listener.sees("teh ")
    listener.take("Esc")
    session.ask("Main.overview.show()")
    listener.sees(Off.AWAY)
    assert not listener.replace(snapshot, ("teh", "the"))
    session.press("Escape")
    wait_for(lambda: session.ask("!Main.overview.visible"), "the overview to close")
    session.type("a")
    assert listener.replace(listener.sees("teh a"), ("teh", "the"))


speaking_to_ibus_itself = pytest.mark.parametrize(
    ("toolkit", "environment"),
    [
        ("qt", {"QT_IM_MODULE": "ibus"}),
        ("qt", {"QT_IM_MODULE": "ibus", "QT_QPA_PLATFORM": "xcb"}),
        ("gtk3", {"GTK_IM_MODULE": "ibus", "GDK_BACKEND": "x11"}),
        ("gtk4", {"GTK_IM_MODULE": "ibus"}),
        ("gtk4", {"GTK_IM_MODULE": "ibus", "IBUS_ENABLE_SYNC_MODE": "1"}),
    ],
    ids=["qt", "qt on Xwayland", "gtk3 on Xwayland", "gtk4", "gtk4 that waits for each answer"],
)


@speaking_to_ibus_itself
def test_an_application_that_speaks_to_ibus_itself(session, listener, typist, toolkit, environment):
    form = Form(session, toolkit, environment)
    typist.type("for teh ")
    snapshot = listener.sees("for teh ")
    listener.take("Tab")
    typist.type("\tgi")
    assert listener.replace(snapshot, ("teh", "the"))
    assert listener.taken() == ["Tab"]
    form.expect("for the gi")
    caret = listener.state.rectangle
    corner = session.corner(form.window)
    assert 50 < caret.x - corner.x < 90
    assert 28 < caret.y - corner.y < 85
    assert 12 < caret.height < 24
    stop(form.process)


@speaking_to_ibus_itself
def test_dead_keys_and_a_key_given_back_where_ibus_is_spoken_to(session, listener, typist, toolkit, environment):
    form = Form(session, toolkit, environment)
    with session.layout("us", "-variant", "intl"):
        typist.tap(C, A, F)
        listener.sees("caf")
        typist.tap(QUOTE, E)
        form.expect("café")
    listener.sees("café")
    listener.keeps_keys = False
    listener.take("Tab")
    typist.tap(TAB, A, C)
    wait_for(listener.taken, "the key")
    listener.desktop.give_back(Chord("Tab"))
    form.expect("café\tac")
    stop(form.process)


def test_dead_keys_compose_in_the_shells_own_search(session, listener, open_form, typist):
    open_form("gtk4")
    typist.tap(A)
    listener.sees("a")
    with session.layout("us", "-variant", "intl"):
        session.ask("Main.overview.show(); Main.overview.searchEntry.grab_key_focus()")
        listener.sees(Off.AWAY)
        assert session.has_our_engine()
        typist.tap(QUOTE, E)
        wait_until_idle()
        searched = session.ask("Main.overview.searchEntry.text")
        session.ask("Main.overview.hide()")
    assert searched == "é"


def test_ctrl_shift_u_takes_a_code_point(session, listener, open_form):
    form = open_form("qt")
    session.type("a")
    listener.sees("a")
    session.press("ctrl+shift+u", "2", "6", "0", "3", "space")
    form.expect("a☃")
    assert listener.replace(listener.sees("a☃"), ("a", "one "))


@pytest.mark.parametrize(
    ("environment", "reason", "warning_count"),
    [
        ({"GTK_IM_MODULE": "gtk-im-context-simple"}, Off.BYPASSES_INPUT_METHOD, 1),
        ({"NO_AT_BRIDGE": "1"}, Off.SHARES_NO_TEXT, 0),
    ],
)
def test_where_keys_cannot_be_heard_or_text_cannot_be_read_it_says_so(
    session, listener, environment, reason, warning_count
):
    form = Form(session, "gtk3", environment)
    session.type("qzj")
    listener.sees(reason)
    session.type("qzjqzjqzj")
    form.expect("qzj" * 4)
    warnings = [warning.message for warning in listener.all(DesktopWarning)]
    assert len(warnings) == warning_count
    assert all("--enable-wayland-ime" in warning for warning in warnings)
    assert listener.snapshots_with("q") == []
    stop(form.process)


def test_a_terminal_is_off_until_it_is_turned_on_and_then_follows_the_echo(session, listener, tmp_path):
    script = wayland_fields.two_prompts(tmp_path)
    server = session.start(["/usr/libexec/gnome-terminal-server", "--app-id", "test.Terminal"])
    wait_until_idle()  # It has taken its name on the bus.
    session.start(["gnome-terminal", "--app-id", "test.Terminal", "--title", "asking", "--", "bash", "-c", script])
    wayland_fields.type_at_both_prompts(session, listener, "gnome-terminal-server", tmp_path)
    stop(server)


def test_a_restart_of_ibus_is_survived(own_session, listen):
    form = Form(own_session, "gtk4")
    listener = listen(own_session)
    wait_for(own_session.has_our_engine, "our engine")
    own_session.ask_module("misc/ibusManager", "it.getIBusManager().restartDaemon()")
    listener.sees(Off.STOPPED)
    wait_for(own_session.has_our_engine, "our engine to be back", 30)
    own_session.type("teh ")
    assert listener.replace(listener.sees("teh "), ("teh", "the"))
    form.expect("the ")
