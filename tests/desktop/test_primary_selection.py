"""A fix leaves the primary selection, which the middle button pastes, as it was."""

import pytest

from tests.desktop.waiting import wait_until_idle


@pytest.mark.parametrize("new", ["the", "who", "t"])
@pytest.mark.parametrize("toolkit", ["gtk3", "qt", "chromium", "firefox"])
def test_a_fix_of_a_bold_word(session, listener, open_form, primary_selection, toolkit, new):
    form = open_form(toolkit)
    form.go_to("rich")
    session.press("End", *["Left"] * len("dog here now"))
    assert listener.replace(listener.sees("See teh "), ("teh", new))
    session.type("x")
    form.expect(f"See **{new}** xdog <here> now", "marked")
    assert primary_selection() == "selected"


@pytest.mark.parametrize("toolkit", ["gtk4", "qt", "chromium", "firefox"])
def test_a_fix_of_a_plain_word(session, listener, open_form, primary_selection, toolkit):
    form = open_form(toolkit)
    session.type("for teh ")
    assert listener.replace(listener.sees("for teh "), ("teh", "the"))
    form.expect("for the ")
    assert primary_selection() == "selected"


def test_a_bold_word_whose_first_letter_has_changed_is_undone_in_two_steps(session, listener, open_form):
    form = open_form("chromium")
    form.go_to("rich")
    session.press("End", *["Left"] * len("dog here now"))
    assert listener.replace(listener.sees("See teh "), ("teh", "who"))
    wait_until_idle()
    for word in ("tehwho", "teh"):
        session.press("ctrl+z")
        form.expect(f"See **{word}** dog <here> now", "marked")


def test_a_page_that_stalls_between_the_two_steps_is_not_left_with_both_words(session, listener, open_form):
    form = open_form("chromium")
    form.go_to("rich")
    session.press("ctrl+F7", "End", *["Left"] * len("dog here now"))
    assert not listener.replace(listener.sees("See teh "), ("teh", "who"))
    form.expect("See **teh** dog <here> now", "marked")
