"""Layouts, locks and held modifiers, against the helper alone."""

import time

import pytest

from assistant.protocol.desktop import Off
from tests.desktop.forms import Form
from tests.desktop.session import wait_for
from tests.desktop.typist import Typist

# Keycodes, by their letters on a US keyboard.
A, C, E, F, Y, TWO, QUOTE, SEMICOLON, PERIOD, COMMA, TAB = 38, 54, 26, 41, 29, 11, 48, 47, 60, 59, 23
CAPS_LOCK, NUM_LOCK, ALT, ALT_GR, SHIFT, PAD_TWO = 66, 77, 64, 108, 50, 88


@pytest.fixture(params=["gtk3", "chromium"])
def form(request, open_form):
    """One that is edited directly, and one by keys."""
    return open_form(request.param)


def test_dead_keys(session, listener, form, typist):
    with session.layout("us", "-variant", "intl"):
        typist.tap(C, A, F, QUOTE, E)
        assert listener.replace(listener.sees("café"), ("café", "cafés"))
        form.expect("cafés")


@pytest.mark.parametrize("layout", [("us", "-variant", "altgr-intl"), ("de",), ("fr",), ("us",)], ids=" ".join)
def test_the_intended_letters_come_under_any_layout_and_caps_lock(session, listener, form, typist, layout):
    with session.layout(*layout):
        typist.tap(E)
        assert listener.replace(listener.sees("e"), ("e", "Müller"))
        typist.tap(CAPS_LOCK, E)
        landed = listener.replace(listener.sees("MüllerE"), ("E", " voilà Müller"))
        typist.tap(CAPS_LOCK)
        assert landed
        form.expect("Müller voilà Müller")


def test_a_change_of_layout_is_followed(session, listener, form, typist):
    typist.tap(Y)
    with session.layout("de"):
        typist.tap(Y, SEMICOLON)
        assert listener.replace(listener.sees("yzö"), ("yzö", "lazy"))
        form.expect("lazy")


def test_a_second_layout_keeps_the_shortcuts_and_gets_latin_letters(session, listener, form, typist):
    with session.layout("us,ru", "-option", "grp:caps_toggle"):
        typist.tap(CAPS_LOCK, F)
        snapshot = listener.sees("а")  # noqa: RUF001
        listener.take("Alt+Z")
        typist.key(ALT, True)
        typist.tap(52)
        typist.key(ALT, False)
        landed = listener.replace(snapshot, (snapshot.before, "word"))
        typist.tap(CAPS_LOCK)
        assert (landed, listener.taken()) == (True, ["Alt+Z"])
        form.expect("word")


def test_digits_go_by_the_top_row_and_never_by_altgr_or_the_number_pad(session, listener, open_form, typist):
    open_form("gtk3")
    with session.layout("fr"):
        typist.tap(E, NUM_LOCK)
        listener.sees("e")
        listener.take("Alt+2", "Alt+.")
        for *modifiers, key in ((ALT, PAD_TWO), (ALT_GR, TWO), (ALT, TWO), (ALT, SHIFT, COMMA)):
            for modifier in modifiers:
                typist.key(modifier, True)
            typist.tap(key)
            for modifier in modifiers:
                typist.key(modifier, False)
        typist.tap(NUM_LOCK)
        listener.sees("e~")
        wait_for(lambda: len(listener.taken()) > 1, "both keys")
        assert listener.taken() == ["Alt+2", "Alt+."]


def test_sticky_keys_pick_and_nothing_stays_latched(own_session, listen):
    form, listener, typist = Form(own_session, "gtk3"), listen(own_session), Typist(own_session)
    own_session.on_screen("xkbset", "sticky", "-twokey", "-latchlock")
    typist.tap(A)
    snapshot = listener.sees("a")
    listener.take("Alt+2")
    typist.tap(ALT)
    assert typist.modifiers()
    typist.tap(TWO)
    assert (listener.replace(snapshot, ("a", "and ")), listener.taken()) == (True, ["Alt+2"])
    assert typist.modifiers() == 0
    typist.tap(E)
    form.expect("and e")


@pytest.mark.parametrize("toolkit", ["gtk3", "gtk4", "qt", "chromium"])
def test_an_edit_while_alt_is_still_held_opens_no_menu(listener, open_form, typist, toolkit):
    form = open_form(toolkit)
    typist.type("so teh ")
    snapshot = listener.sees("so teh ")
    listener.take("Alt+2")
    typist.key(ALT, True)
    typist.key(TWO, True)
    landed = listener.replace(snapshot, ("teh", "the"))
    typist.key(ALT, False)
    typist.key(TWO, False)
    time.sleep(0.2)
    typist.type("far")
    form.expect("so the far")
    assert (landed, form["events"], typist.keys_down()) == (True, [], [])


def test_keys_pressed_with_a_taken_one_arrive_once_in_order_and_in_their_case(listener, form, typist):
    typist.tap(A)
    listener.sees("a")
    listener.take("Tab")
    for key, down in [(TAB, 1), (SHIFT, 1), (F, 1), (F, 0), (SHIFT, 0), (E, 1), (E, 0)]:
        typist.key(key, down)
    time.sleep(0.1)
    typist.key(TAB, False)
    typist.tap(C)
    form.expect("aFec")
    assert (listener.taken(), typist.keys_down()) == (["Tab"], [])


@pytest.mark.parametrize("toolkit", ["gtk3", "qt", "chromium"])
def test_formatting_and_links_stay(session, listener, open_form, toolkit):
    form = open_form(toolkit)
    form.go_to("rich")
    session.press("End", *["Left"] * len("dog here now"))
    snapshot = wait_for(lambda: getattr(listener.state, "before", "") == "See teh " and listener.state, "the text")
    assert listener.replace(snapshot, ("teh", "the"))
    form.expect("See **the** dog <here> now", "marked")
    if toolkit != "gtk3":  # Its text view has no undo.
        session.press("ctrl+z")
        form.expect("See **teh** dog <here> now", "marked")


def test_a_web_editor_is_read_by_the_paragraph_and_never_walked_through_a_link(session, listener, open_form):
    form = open_form("chromium")
    form.go_to("rich")
    assert not listener.replace(listener.sees("See teh dog \ufffc now"), ("teh", "the"))
    session.press("Return")
    session.type("for teh ")
    assert listener.replace(listener.sees("for teh "), ("teh", "the"))
    session.type("gift")
    form.expect("See teh dog here now\nfor the gift", "rich")


@pytest.mark.parametrize("toolkit", ["gtk3", "qt", "chromium"])
def test_an_edit_that_the_field_refuses_is_noticed_and_leaves_the_text(session, listener, open_form, toolkit):
    form = open_form(toolkit)
    form.go_to("short")
    session.type("teh dog a")
    assert not listener.replace(listener.sees("teh dog a"), ("teh", "these"), ("dog", "cat"))
    session.type("x")
    form.expect("teh dog ax", "short")


@pytest.mark.parametrize(
    ("keys", "reason"), [("ctrl+F2", Off.CANVAS), ("ctrl+F3", Off.INNER_TERMINAL), ("ctrl+l", Off.ADDRESS)]
)
def test_where_a_browser_stays_off(session, listener, open_form, keys, reason):
    open_form("chromium")
    session.press(keys)
    listener.sees(reason)
    session.press("Escape", "Escape", "Escape")


def test_a_completion_is_dropped_while_a_stalled_page_has_yet_to_show_a_key(session, listener, open_form):
    form = open_form("chromium")
    session.type("very mu")
    snapshot = listener.sees("very mu")
    session.press("shift+F5", "c")
    assert not listener.replace(snapshot, ("mu", "much "))
    session.type("k")
    form.expect("very muck")


def test_a_web_editor_that_had_the_focus_before_the_start_is_found(session, listen, open_form):
    open_form("chromium").go_to("rich")
    session.press("Return")
    listener = listen(session)
    session.type("abc", delay=150)
    listener.sees("abc")
