"""Layouts, locks and held modifiers, against the helper alone."""

import pytest

from assistant.protocol.off import Off
from tests.desktop.forms import TOOLKITS, Form
from tests.desktop.forms.browsers import BROWSERS
from tests.desktop.keycodes import (
    ALT,
    ALT_GR,
    CAPS_LOCK,
    COMMA,
    NUM_LOCK,
    PAD_TWO,
    QUOTE,
    SEMICOLON,
    SHIFT,
    TAB,
    TWO,
    A,
    C,
    E,
    F,
    Y,
    Z,
)
from tests.desktop.typist import Typist
from tests.desktop.waiting import wait_for, wait_until_idle


@pytest.fixture(params=["gtk3", *BROWSERS])
def form(request, open_form):
    """A form that is edited directly, and those that are edited by keys."""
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
        with typist.holding(ALT):
            typist.tap(Z)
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
            with typist.holding(*modifiers):
                typist.tap(key)
        typist.tap(NUM_LOCK)
        listener.sees("e~")
        wait_for(lambda: len(listener.taken()) > 1, "both keys")
        assert listener.taken() == ["Alt+2", "Alt+."]


def test_sticky_keys_pick_and_nothing_stays_latched(own_session, listen):
    form = Form(own_session, "gtk3")
    listener = listen(own_session)
    typist = Typist(own_session)
    own_session.on_screen("xkbset", "sticky", "-twokey", "-latchlock")
    typist.tap(A)
    snapshot = listener.sees("a")
    listener.take("Alt+2")
    typist.tap(ALT)
    assert typist.modifiers()
    typist.tap(TWO)
    assert listener.replace(snapshot, ("a", "and "))
    assert listener.taken() == ["Alt+2"]
    assert typist.modifiers() == 0
    typist.tap(E)
    form.expect("and e")


@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_an_edit_while_alt_is_still_held_opens_no_menu(listener, open_form, typist, toolkit):
    form = open_form(toolkit)
    typist.type("so teh ")
    snapshot = listener.sees("so teh ")
    listener.take("Alt+2")
    with typist.holding(ALT, TWO):
        assert listener.replace(snapshot, ("teh", "the"))
    wait_until_idle()
    typist.type("far")
    form.expect("so the far")
    assert form["events"] == []
    assert typist.keys_down() == []


def test_keys_pressed_with_a_taken_one_arrive_once_in_order_and_in_their_case(listener, form, typist):
    typist.tap(A)
    listener.sees("a")
    listener.take("Tab")
    with typist.holding(TAB):
        with typist.holding(SHIFT):
            typist.tap_instantly(F)
        typist.tap_instantly(E)
        wait_for(listener.taken, "the key")
        wait_until_idle()
    typist.tap(C)
    form.expect("aFec")
    assert (listener.taken(), typist.keys_down()) == (["Tab"], [])


@pytest.mark.parametrize("toolkit", ["gtk3", "qt", *BROWSERS])
def test_formatting_and_links_stay(session, listener, open_form, toolkit):
    form = open_form(toolkit)
    form.go_to("rich")
    session.press("End", *["Left"] * len("dog here now"))
    assert listener.replace(listener.sees("See teh "), ("teh", "the"))
    form.expect("See **the** dog <here> now", "marked")
    if toolkit != "gtk3":  # Its text view has no undo.
        session.press("ctrl+z")
        form.expect("See **teh** dog <here> now", "marked")


@pytest.mark.parametrize("toolkit", BROWSERS)
def test_typing_goes_on_in_its_place_after_a_fix_before_a_wrap(session, listener, open_form, toolkit):
    form = open_form(toolkit)
    long_word = "w" * 95  # Wider than the field.
    session.type(f"teh {long_word} en", interval_ms=10)
    assert listener.replace(listener.sees(f"teh {long_word} en"), ("teh", "the"))
    session.type("d")
    form.expect(f"the {long_word} end")


@pytest.mark.parametrize("toolkit", ["gtk3", "qt", *BROWSERS])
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
@pytest.mark.parametrize("toolkit", BROWSERS)
def test_where_a_browser_stays_off(session, listener, open_form, toolkit, keys, reason):
    open_form(toolkit)
    session.press(keys)
    listener.sees(reason)
    session.press("Escape", "Escape", "Escape")


@pytest.mark.parametrize("toolkit", BROWSERS)
def test_a_completion_is_dropped_while_a_stalled_page_has_yet_to_show_a_key(session, listener, open_form, toolkit):
    form = open_form(toolkit)
    session.type("very mu")
    snapshot = listener.sees("very mu")
    session.press("shift+F5", "c")
    assert not listener.replace(snapshot, ("mu", "much "))
    session.type("k")
    form.expect("very muck")


@pytest.mark.parametrize("toolkit", BROWSERS)
def test_a_web_editor_that_had_the_focus_before_the_start_is_found(session, listen, open_form, toolkit):
    open_form(toolkit).go_to("rich")
    session.press("Return")
    listener = listen(session)
    session.type("abc")
    listener.sees("abc")
