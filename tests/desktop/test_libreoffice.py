"""The real app in Writer and Calc. What they hold is read from the files that they save."""

import re

import pytest

from tests.desktop.office import Office
from tests.desktop.session import stop
from tests.desktop.tray_app import READING_TIME_S
from tests.desktop.waiting import wait_for, wait_past

pytestmark = pytest.mark.slow


@pytest.fixture
def office(session, assistant, tmp_path):
    """A function that opens a file. It gives another, which saves the file and returns its paragraphs or cells."""
    processes = []

    def start(kind, body=""):
        opened = Office(session, tmp_path, kind, body)
        processes.append(opened.process)
        return opened.saved

    yield start
    stop(*processes)


def plain(paragraphs):
    """The paragraphs without their tags."""
    return [re.sub(r"<[^>]*>", "", paragraph) for paragraph in paragraphs]


def test_writer_completes_and_fixes_and_keeps_bold(session, assistant, office):
    saved = office("text")
    assistant.start_thanking()
    session.press("Tab")
    session.type("for it")
    session.press("Return")
    session.type("😀 We sell ", interval_ms=150)
    session.press("ctrl+b")
    session.type("coffe")
    session.press("ctrl+b", "space")
    assistant.wait_for_overlay("Tab: coffe → coffee")
    assistant.accept()
    session.type("here")
    paragraphs = saved()
    assert plain(paragraphs) == ["Thank you very much for it", "😀 We sell coffee here"]
    assert re.search(r"<text:span [^>]*>coffee</text:span>", paragraphs[1])


@pytest.mark.parametrize("paragraphs_between", [0, 60])
def test_writer_is_reviewed_whole_on_and_off_the_screen(session, assistant, office, paragraphs_between):
    between = ["It is fine."] * paragraphs_between
    saved = office("text", "".join(f"<text:p>{text}</text:p>" for text in ["We realy do.", *between, ""]))
    session.press("ctrl+End")
    assistant.type("We sell coffe here.")
    session.press("Return")
    wait_past(READING_TIME_S)
    assistant.type("It")
    wait_for(lambda: "1 fix" in assistant.overlay(), "the count")
    session.press("alt+semicolon")
    assistant.wait_for_overlay("Tab: Make these 2 fixes")
    assistant.accept()
    session.type(" is")
    assert plain(saved()) == ["We really do.", *between, "We sell coffee here.", "It is"]


def test_a_word_that_writer_corrects_first_is_corrected_once(autocorrect, office, typist):
    saved = office("text")
    typist.type("Thanks for teh gift and teh card you sent", gap_s=(0.06, 0.1))
    assert plain(saved()) == ["Thanks for the gift and the card you sent"]


def test_in_calc_a_digit_accepts_and_tab_goes_to_the_next_cell(session, assistant, office):
    saved = office("spreadsheet")
    session.type("T")
    wait_past(READING_TIME_S)  # The first key makes a field of the cell.
    session.type("hank you very mu")
    assistant.wait_for_overlay("Alt+1: much")
    assistant.accept("alt+1")
    session.type("for tomo")
    assistant.wait_for_overlay("Alt+1: tomorrow")
    session.press("Tab", "X", "Return")
    assert plain(saved()) == ["Thank you very much for tomo", "X"]


def test_in_calcs_formula_bar_a_digit_accepts_and_tab_goes_to_the_next_cell(session, assistant, office):
    saved = office("spreadsheet")
    session.press("ctrl+shift+F2")
    wait_past(READING_TIME_S)
    assistant.start_thanking("Alt+1")
    assistant.accept("alt+1")
    session.type("for tomo")
    assistant.wait_for_overlay("Alt+1: tomorrow")
    session.press("Tab", "X", "Return")
    assert plain(saved()) == ["Thank you very much for tomo", "X"]


RECORDING = '<text:tracked-changes text:track-changes="true"/>'


def with_changes(paragraphs):
    """The plain paragraphs, with each insertion and deletion in brackets."""
    opened = (re.sub(r"<text:change-start[^>]*>", "[", paragraph) for paragraph in paragraphs)
    return plain(re.sub(r"<text:change-end[^>]*>", "]", paragraph) for paragraph in opened)


def test_with_recorded_changes_a_fix_lands(session, assistant, office):
    saved = office("text", f"{RECORDING}<text:p>We sell cofefe</text:p>")
    session.press("End")
    wait_past(READING_TIME_S)
    session.press("space")
    assistant.wait_for_overlay("Tab: cofefe → coffee")
    assistant.accept()
    session.type("here")
    assert with_changes(saved()) == ["We sell [coffee][cofefe][ here]"]


def test_a_word_with_struck_out_letters_is_not_edited(session, assistant, office):
    saved = office("text", f"{RECORDING}<text:p>It is intresting</text:p>")
    session.press("End", "BackSpace", "End")
    wait_past(READING_TIME_S)
    session.press("space")
    assistant.wait_for_overlay("Tab: intresting → interesting")
    assistant.accept()
    assert with_changes(saved()) == ["It is intrestin[g][ ]"]
