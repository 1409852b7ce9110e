"""The real app in Writer and Calc. What they hold is read from the files that they save."""

import re

import pytest

from tests.desktop.session import stop
from tests.desktop.tray_app import READING_TIME_S
from tests.desktop.waiting import wait_for, wait_past, wait_until_idle

pytestmark = pytest.mark.slow
# LibreOffice may show a tip within this time of its start.
TIP_DELAY_S = 5
_DOCUMENT = """<?xml version="1.0" encoding="UTF-8"?>
<office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0" office:version="1.3"
 xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"
 office:mimetype="application/vnd.oasis.opendocument.{0}">
<office:body><office:{0}>{1}</office:{0}></office:body></office:document>
"""


@pytest.fixture
def office(session, assistant, tmp_path):
    """A function that opens a file. It gives another, which saves the file and returns its paragraphs or cells."""
    processes = []

    def start(kind, suffix, body=""):
        path = tmp_path / f"draft.{suffix}"
        path.write_text(_DOCUMENT.format(kind, body))
        profile = f"-env:UserInstallation={(tmp_path / 'office').as_uri()}"
        processes.append(session.start(["soffice", profile, "--norestore", "--nologo", path]))
        wait_for(lambda: session.window(path.name), "LibreOffice", 90)
        wait_past(TIP_DELAY_S)
        session.press("Escape")  # A tip may be in front.
        session.focus(path.name)

        def saved():
            wait_past(READING_TIME_S)
            written_at = path.stat().st_mtime_ns
            session.press("ctrl+s")
            wait_for(lambda: path.stat().st_mtime_ns != written_at, "the file to be saved")
            wait_until_idle()
            body = path.read_text().partition("<office:body>")[2]
            return re.findall(r"<text:p\b[^>]*>(.*?)</text:p>", body)

        return saved

    yield start
    stop(*processes)


def plain(paragraphs):
    """The paragraphs without their tags."""
    return [re.sub(r"<[^>]*>", "", paragraph) for paragraph in paragraphs]


def test_writer_completes_and_fixes_and_keeps_bold(session, assistant, office):
    saved = office("text", "fodt")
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


def test_a_word_that_writer_corrects_first_is_corrected_once(autocorrect, office, typist):
    saved = office("text", "fodt")
    typist.type("Thanks for teh gift and teh card you sent", gap_s=(0.06, 0.1))
    assert plain(saved()) == ["Thanks for the gift and the card you sent"]


def test_in_calc_a_digit_accepts_and_tab_goes_to_the_next_cell(session, assistant, office):
    saved = office("spreadsheet", "fods")
    session.type("T")
    wait_past(READING_TIME_S)  # The first key makes a field of the cell.
    session.type("hank you very mu")
    assistant.wait_for_overlay("Alt+1: much")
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
    saved = office("text", "fodt", f"{RECORDING}<text:p>We sell cofefe</text:p>")
    session.press("End")
    wait_past(READING_TIME_S)
    session.press("space")
    assistant.wait_for_overlay("Tab: cofefe → coffee")
    assistant.accept()
    session.type("here")
    assert with_changes(saved()) == ["We sell [coffee][cofefe][ here]"]


def test_a_word_with_struck_out_letters_is_not_edited(session, assistant, office):
    saved = office("text", "fodt", f"{RECORDING}<text:p>It is intresting</text:p>")
    session.press("End", "BackSpace", "End")
    wait_past(READING_TIME_S)
    session.press("space")
    assistant.wait_for_overlay("Tab: intresting → interesting")
    assistant.accept()
    assert with_changes(saved()) == ["It is intrestin[g][ ]"]
