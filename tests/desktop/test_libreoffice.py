"""The real app in Writer and Calc. What they hold is read from the files that they save."""

import re
import time

import pytest

from tests.desktop.session import READING_TIME, stop, wait_for

pytestmark = pytest.mark.slow
_DOCUMENT = """<?xml version="1.0" encoding="UTF-8"?>
<office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0" office:version="1.3"
 xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"
 office:mimetype="application/vnd.oasis.opendocument.{0}">
<office:body><office:{0}>{1}</office:{0}></office:body></office:document>
"""


@pytest.fixture
def office(session, assistant, tmp_path):
    """Opens a file, and gives a way to check the paragraphs or cells that are saved in it."""
    processes = []

    def start(kind, suffix, body=""):
        path = tmp_path / f"draft.{suffix}"
        path.write_text(_DOCUMENT.format(kind, body))
        profile = f"-env:UserInstallation={(tmp_path / 'office').as_uri()}"
        processes.append(session.start(["soffice", profile, "--norestore", "--nologo", path]))
        wait_for(lambda: session.window(path.name), "LibreOffice", 90)
        time.sleep(5)
        session.press("Escape")  # A tip may be in front.
        session.focus(path.name)
        time.sleep(1)

        def saved():
            session.press("ctrl+s")
            time.sleep(1)
            body = path.read_text().partition("<office:body>")[2]
            return re.findall(r"<text:p\b[^>]*>(.*?)</text:p>", body)

        return saved

    yield start
    stop(*processes)


def plain(paragraphs):
    return [re.sub(r"<[^>]*>", "", paragraph) for paragraph in paragraphs]


def test_writer_completes_and_fixes_and_keeps_bold(session, assistant, office):
    saved = office("text", "fodt")
    assistant.start_thanking()
    session.press("Tab")
    session.type("for it")
    session.press("Return")
    session.type("😀 We sell ", delay=150)
    session.press("ctrl+b")
    session.type("coffe")
    session.press("ctrl+b", "space")
    assistant.wait_for_overlay("Tab: coffe → coffee")
    session.press("Tab")
    time.sleep(READING_TIME)
    session.type("here")
    paragraphs = saved()
    assert plain(paragraphs) == ["Thank you very much for it", "😀 We sell coffee here"]
    assert re.search(r"<text:span [^>]*>coffee</text:span>", paragraphs[1])


def test_a_word_that_writer_corrects_first_is_corrected_once(request, assistant, office, typist):
    assistant.configure(autocorrect="true")
    request.addfinalizer(lambda: assistant.configure(autocorrect="false"))
    saved = office("text", "fodt")
    typist.type("Thanks for teh gift and teh card you sent", gap=(0.06, 0.1))
    assert plain(saved()) == ["Thanks for the gift and the card you sent"]


def test_in_calc_a_digit_accepts_and_tab_goes_to_the_next_cell(session, assistant, office):
    saved = office("spreadsheet", "fods")
    session.type("T")
    time.sleep(1)
    session.type("hank you very mu")
    assistant.wait_for_overlay("Alt+1: much")
    session.press("alt+1")
    time.sleep(READING_TIME)
    session.type("for tomo")
    assistant.wait_for_overlay("Alt+1: tomorrow")
    session.press("Tab", "X", "Return")
    assert plain(saved()) == ["Thank you very much for tomo", "X"]


RECORDING = '<text:tracked-changes text:track-changes="true"/>'


def with_changes(paragraphs):
    """Each insertion and deletion is in brackets."""
    opened = (re.sub(r"<text:change-start[^>]*>", "[", paragraph) for paragraph in paragraphs)
    return plain(re.sub(r"<text:change-end[^>]*>", "]", paragraph) for paragraph in opened)


def test_with_recorded_changes_a_fix_lands(session, assistant, office):
    saved = office("text", "fodt", f"{RECORDING}<text:p>We sell cofefe</text:p>")
    session.press("End")
    time.sleep(READING_TIME)
    session.press("space")
    assistant.wait_for_overlay("Tab: cofefe → coffee")
    session.press("Tab")
    time.sleep(READING_TIME)
    session.type("here")
    assert with_changes(saved()) == ["We sell [coffee][cofefe][ here]"]


def test_a_word_with_struck_out_letters_is_not_edited(session, assistant, office):
    saved = office("text", "fodt", f"{RECORDING}<text:p>It is intresting</text:p>")
    session.press("End", "BackSpace", "End")
    time.sleep(READING_TIME)
    session.press("space")
    assistant.wait_for_overlay("Tab: intresting → interesting")
    session.press("Tab")
    time.sleep(READING_TIME)
    assert with_changes(saved()) == ["It is intrestin[g][ ]"]
