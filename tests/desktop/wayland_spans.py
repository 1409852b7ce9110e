"""The tests of a browser's inline elements on a Wayland desktop, where a word is selected and committed over."""

import pytest

from tests.desktop import test_web_spans
from tests.desktop.forms.editors import RICH_EDITORS
from tests.desktop.sharing import all_tests_in
from tests.desktop.test_web_spans import LINK
from tests.desktop.waiting import wait_for, wait_until_idle

# These describe what X11's keys do. The tests below take their place.
_BY_KEYS = [
    test_web_spans.test_a_word_that_is_half_bold_is_left,
    test_web_spans.test_fixes_in_and_behind_spans_keep_the_formatting,
    test_web_spans.test_a_word_that_touches_a_span_stays_outside_of_it,
    test_web_spans.test_undo_leaves_no_half_word,
    test_web_spans.test_undo_in_react_brings_the_old_word_back,
]
globals().update(all_tests_in(test_web_spans, but=_BY_KEYS))


@pytest.mark.parametrize("editor", RICH_EDITORS)
def test_fixes_in_and_behind_spans_keep_the_formatting(session, listener, editor_page, editor):
    editor_page.show(editor, f"<p>Hi</p><p>Teh <strong>hte</strong> a <em>adn b</em> {LINK}c wiht d</a> nto e</p>")
    fixes = [("Teh", "The"), ("hte", "the"), ("adn", "and"), ("wiht", "with"), ("nto", "not")]
    assert listener.replace(listener.sees("Teh hte a adn b c wiht d nto e"), *fixes)
    session.type("x")
    editor_page.expect("Hi\nThe **the** a _and b_ <c with d> not ex")


@pytest.mark.parametrize("editor", RICH_EDITORS)
def test_a_word_that_follows_a_span_stays_outside_of_it(listener, editor_page, editor):
    editor_page.show(editor, "<p><strong>Note: </strong>hte cat</p>")
    assert listener.replace(listener.sees("Note: hte cat"), ("hte", "the"))
    editor_page.expect("**Note: **the cat")


def test_a_fix_of_a_links_second_letter_keeps_the_link(session, listener, editor_page):
    editor_page.show("quill", f"<p>a {LINK}bucause b</a> c</p>")
    assert listener.replace(listener.sees("a bucause b c"), ("bucause", "because"))
    editor_page.expect("a <because b> c")


@pytest.mark.parametrize("editor", RICH_EDITORS)
def test_a_fix_that_would_cut_a_link_is_dropped(session, listener, editor_page, editor):
    editor_page.show(editor, f"<p>a {LINK}hte b wiht</a> c</p>")
    for fix in (("hte", "the"), ("wiht", "with")):
        assert not listener.replace(listener.sees("a hte b wiht c"), fix)
        wait_until_idle()
    session.type("x")
    editor_page.expect("a <hte b wiht> cx")


def test_a_word_that_is_half_bold_is_fixed_only_within_one_half(listener, editor_page):
    editor_page.show("contenteditable", "<p>So <strong>h</strong>te <strong>t</strong>eh end</p>")
    assert listener.replace(listener.sees("So hte teh end"), ("teh", "the"))
    assert not listener.replace(listener.sees("So hte the end"), ("hte", "the"))
    editor_page.expect("<p>So <strong>h</strong>te <strong>t</strong>he end</p>")


@pytest.mark.parametrize("editor", RICH_EDITORS)
def test_an_edit_of_several_places_goes_on_past_a_word_that_was_typed_bold(session, listener, editor_page, editor):
    """Chromium leaves its field and comes back in the middle of such an edit."""
    editor_page.show(editor)
    session.type("I recieved teh ")
    for text in ("pakage", " yesterdya."):
        session.press("ctrl+b")
        session.type(text)
    fixes = [("recieved", "received"), ("teh", "the"), ("pakage", "package"), ("yesterdya", "yesterday")]
    typed = "I recieved teh pakage yesterdya."
    assert listener.replace(listener.sees(typed), *fixes)
    wait_until_idle()
    assert listener.replace(listener.sees("I received the package yesterday."), *(fix[::-1] for fix in fixes))
    wait_for(lambda: editor_page["text"].replace("**", "") == typed, lambda: editor_page["text"])


@pytest.mark.parametrize("editor", RICH_EDITORS)
def test_undo_leaves_no_half_word(session, listener, editor_page, editor):
    editor_page.show(editor, "<p><strong>We recieved it</strong></p>")
    assert listener.replace(listener.sees("We recieved it"), ("recieved", "received"))
    editor_page.expect("**We received it**")
    session.press("ctrl+z")
    editor_page.expect("**We recieved it**")
