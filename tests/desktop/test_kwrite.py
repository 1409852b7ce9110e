"""KWrite on Qt 5, which shares its text but has no EditableText, and so is edited by keys."""

import itertools

import pytest

from tests.desktop.caret_truth import check_caret
from tests.desktop.editor import Editor
from tests.desktop.session import Session, stop
from tests.desktop.test_races import lines_with_typos
from tests.desktop.tray_app import READING_TIME_S
from tests.desktop.waiting import wait_for, wait_past

pytestmark = pytest.mark.slow


@pytest.fixture
def kwrite(session, tmp_path):
    """A function that opens a text in KWrite, with the caret at its end."""
    processes = []

    def start(text=""):
        editor = Editor(session, "kwrite", tmp_path / "letter.txt", text)
        processes.append(editor.process)
        session.press("ctrl+End")
        wait_past(READING_TIME_S)
        return editor

    yield start
    stop(*processes)


class TestTheHelper:
    """These come first, since the app of the other tests runs until the module ends."""

    def test_edits_on_both_sides_of_the_caret_land_and_leave_the_primary_selection(
        self, session, listener, kwrite, primary_selection
    ):
        editor = kwrite("😀 teh b recieve")
        session.press(*["Left"] * 8)
        assert listener.replace(listener.sees("😀 teh b"), ("teh", "Müller’s"), ("recieve", "get"))
        session.type("ig")
        editor.expect("😀 Müller’s big get")
        assert primary_selection() == "selected"

    def test_a_word_with_a_separate_accent_is_replaced_whole(self, session, listener, kwrite):
        editor = kwrite("a cafe\u0301e")
        session.type(" ")
        assert listener.replace(listener.sees("a cafe\u0301e "), ("cafe\u0301e", "shop"))
        session.type("x")
        editor.expect("a shop x")

    @pytest.mark.parametrize("typed", ["for teh gift ", "for teh (gift)"])
    def test_in_overwrite_mode_nothing_is_typed_over(self, session, listener, kwrite, typed):
        editor = kwrite()
        session.press("Insert")
        session.type(typed)
        assert not listener.replace(listener.sees(typed), ("teh", "the"))
        session.type("to")
        assert listener.replace(listener.sees(typed + "to"), ("to", "today"))
        editor.expect(typed + "today")

    @pytest.mark.parametrize("scale", [1, 2])
    def test_the_caret_is_where_letters_appear(self, listen, tmp_path, scale):
        with Session(tmp_path, size=f"{1000 * scale}x{700 * scale}") as session:
            listener = listen(session)
            Editor(session, "kwrite", tmp_path / "letter.txt", environment={"QT_SCALE_FACTOR": str(scale)})
            session.type("1 2")
            check_caret(session, listener)
            session.press(*["Return"] * 40)
            check_caret(session, listener, lines=None)
            session.type("1 " + "2" * 40 + " " + "3" * 50)
            check_caret(session, listener)
            session.press("Home")
            check_caret(session, listener, lines=2)
            session.press("ctrl+End", *["ctrl+plus"] * 5)
            session.type(" 4")
            check_caret(session, listener)


def test_it_completes_and_fixes_on_an_indented_line_under_kwrites_own_list(session, assistant, kwrite):
    def popups():
        return len(session.run("xdotool", "search", "--onlyvisible", "--class", "kwrite").split())

    editor = kwrite("    Tomography and tomorrow")
    without_list = popups()
    session.press("Return")
    assistant.type("Thanks for teh ")
    assistant.wait_for_overlay("Tab: teh → the")
    assistant.accept()
    assistant.type("gift and see you tomo")
    assistant.wait_for_overlay("Tab: tomorrow")
    wait_for(lambda: popups() > without_list, "KWrite's own list")
    assistant.accept()
    session.type("then")
    session.press("Return")
    session.type("Bye")
    editor.expect("    Tomography and tomorrow\n    Thanks for the gift and see you tomorrow then\n    Bye")


def test_autocorrect_stays_off_so_that_a_backspace_overtakes_no_letter(autocorrect, kwrite, typist, dead_keys):
    editor = kwrite("  ")
    lines = list(itertools.islice(lines_with_typos(), 3))
    for line in lines:
        typist.type(f"{line.keys}ok\n")
    assert editor.saved().rstrip().split("\n") == [f"  {line.text}ok" for line in lines]
    assert typist.keys_down() == []
