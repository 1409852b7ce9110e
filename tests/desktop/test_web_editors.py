"""ProseMirror, Quill, Lexical and a React textarea, in each browser. What is checked is the editor's own document."""

import pytest

from tests.desktop.forms.editors import EDITORS, RICH_EDITORS
from tests.desktop.waiting import wait_for, wait_until_idle


def begin_paragraph(session):
    session.press("Return")
    wait_until_idle()  # What a new paragraph already holds when the app first sees it does not count as typed.


def fix_with_tab(session, assistant, text):
    assistant.type(text)
    assistant.wait_for_overlay("Tab: teh → the")
    session.press("Tab")


@pytest.mark.parametrize("editor", EDITORS)
def test_tab_completes_a_word_and_takes_a_fix_in_a_later_paragraph(session, assistant, editor_page, editor):
    editor_page.show(editor)
    assistant.start_thanking()
    assistant.accept()
    assistant.type("all")
    begin_paragraph(session)
    fix_with_tab(session, assistant, "So teh ")
    session.type("end")
    editor_page.expect("Thank you very much all\nSo the end")


@pytest.mark.parametrize("editor", ["prosemirror", "react"])
def test_a_word_goes_into_an_empty_last_line_and_out_again(session, listener, editor_page, editor):
    editor_page.show(editor)
    session.type("Hi")
    listener.sees("Hi")
    begin_paragraph(session)
    assert listener.replace(listener.state, ("", "Thanks "))
    wait_until_idle()
    assert listener.replace(listener.state, ("Thanks ", ""))
    session.type("all")
    editor_page.expect("Hi\nall")


@pytest.mark.parametrize("editor", RICH_EDITORS)
def test_a_bold_word_in_a_list_is_checked_as_it_is_typed(session, assistant, editor_page, editor):
    editor_page.show(editor, "<ul><li>One</li><li>Thanks <strong>fo</strong></li></ul>")
    fix_with_tab(session, assistant, "r teh ")
    session.type("gift")
    editor_page.expect("- One\n- Thanks **for the gift**")


@pytest.mark.parametrize("editor", RICH_EDITORS)
def test_the_first_word_of_a_list_item_is_checked(session, assistant, editor_page, editor):
    editor_page.show(editor, "<ul><li>one</li></ul>")
    begin_paragraph(session)
    fix_with_tab(session, assistant, "teh ")
    editor_page.expect("- one\n- the ")


def test_code_is_not_checked(session, assistant, editor_page):
    for editor in RICH_EDITORS:
        editor_page.show(editor, "<p>Thanks for <code>xy</code></p>")
        session.press("Left")
        assistant.type(" teh ")
        assistant.expect_no_overlay()
        editor_page.expect("Thanks for `x teh y`")


@pytest.mark.parametrize("editor", RICH_EDITORS)
def test_earlier_paragraphs_are_counted_reviewed_and_undone(session, assistant, editor_page, editor):
    editor_page.show(editor)
    for paragraph in ("We realy do.", "I saw teh dog."):
        assistant.type(paragraph)
        begin_paragraph(session)
    assistant.type("It")
    wait_for(lambda: "2 fixes" in assistant.overlay(), "the count")
    begin_paragraph(session)
    session.press("alt+semicolon")
    assistant.wait_for_overlay("Tab: Make these 2 fixes")
    assistant.accept()
    assistant.type("So")
    editor_page.expect("We really do.\nI saw the dog.\nIt\nSo")
    assistant.accept("alt+z")
    session.type(" on")
    editor_page.expect("We realy do.\nI saw teh dog.\nIt\nSo on")
