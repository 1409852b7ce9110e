"""A fix leaves the primary selection, which the middle button pastes, as it was."""

import time

import pytest

from tests.desktop.session import stop, wait_for


@pytest.fixture
def primary(session, tmp_path):
    """Another program has selected some text. Gives a way to read the primary selection."""

    def read():
        return session.run("xclip", "-out")

    (tmp_path / "selected").write_text("selected")
    owner = session.start(["xclip", "-quiet", tmp_path / "selected"])
    wait_for(lambda: read() == "selected", "the selection")
    yield read
    stop(owner)


@pytest.mark.parametrize("new", ["the", "who", "t"])
@pytest.mark.parametrize("toolkit", ["gtk3", "qt", "chromium", "firefox"])
def test_a_fix_of_a_bold_word(session, listener, open_form, primary, toolkit, new):
    form = open_form(toolkit)
    form.go_to("rich")
    session.press("End", *["Left"] * len("dog here now"))
    assert listener.replace(listener.sees("See teh "), ("teh", new))
    session.type("x")
    form.expect(f"See **{new}** xdog <here> now", "marked")
    assert primary() == "selected"


@pytest.mark.parametrize("toolkit", ["gtk4", "qt", "chromium", "firefox"])
def test_a_fix_of_a_plain_word(session, listener, open_form, primary, toolkit):
    form = open_form(toolkit)
    session.type("for teh ")
    assert listener.replace(listener.sees("for teh "), ("teh", "the"))
    form.expect("for the ")
    assert primary() == "selected"


def test_a_bold_word_whose_first_letter_has_changed_is_undone_in_two_steps(session, listener, open_form):
    form = open_form("chromium")
    form.go_to("rich")
    session.press("End", *["Left"] * len("dog here now"))
    assert listener.replace(listener.sees("See teh "), ("teh", "who"))
    time.sleep(0.2)
    for word in ("tehwho", "teh"):
        session.press("ctrl+z")
        form.expect(f"See **{word}** dog <here> now", "marked")


def test_a_page_that_stalls_between_the_two_steps_is_not_left_with_both_words(session, listener, open_form):
    form = open_form("chromium")
    form.go_to("rich")
    session.press("ctrl+F7", "End", *["Left"] * len("dog here now"))
    assert not listener.replace(listener.sees("See teh "), ("teh", "who"))
    form.expect("See **teh** dog <here> now", "marked")
