"""The logic of Windows' UI Automation fields and input methods, against fakes. Wine has neither."""

from types import SimpleNamespace
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.desktop.gate import Gate
from assistant.desktop.text import NoAnswer
from assistant.desktop.windows import windows
from assistant.desktop.windows.automation import REACH, AutomationField, reason_it_is_no_field
from assistant.engine.desktop import Off, Rect
from assistant.text.edit import Edit, apply_edits
from tests.desktop.fakes.automation import AUTOMATION, DOCUMENT, GROUP, Element
from tests.desktop.fakes.field import Field

GATE = Gate(print, print)


def opened(text, write=None, multi_line=True, label="", most=10**9, **properties):
    """ "|" is the caret."""
    field = Field(multi_line, label=label, most=most)
    field.write(text.replace("|", ""))
    field.select(*[text.index("|")] * 2)
    element = Element(field, **properties)
    return element, AutomationField("name", "chrome", AUTOMATION, element, GATE, write or field.write)


def edited(field, *edits):
    return field.edit(edits, lambda: field.read(2))


def test_a_snapshot_holds_the_field_and_nothing_of_the_page_around_it():
    element, field = opened("Dear Ann,\nfor teh| gift\nBye")
    now = field.read(1)
    assert (now.before, now.after, now.multi_line) == ("Dear Ann,\nfor teh", " gift", True)
    assert now.rectangle == Rect(10 + 7 * 17, 20, 1, 16)
    assert element.steps < 5
    assert opened("|")[1].read(1).rectangle == Rect(10, 20, 400, 90)


def test_far_into_a_document_it_goes_by_the_paragraph():
    element, field = opened("word " * REACH + "\rfor teh |")
    now = field.read(1)
    assert now.before == "for teh "
    assert edited(field, Edit(now.caret - 4, "teh", "these"))
    assert element.field.text.endswith("word \rfor these ")
    with pytest.raises(NoAnswer):
        opened("word " * REACH + "|")[1].read(1)


def test_an_edit_that_carries_the_text_past_the_reach_still_lands():
    element, field = opened("a\n" + "b" * (REACH - 5) + " te|")
    assert edited(field, Edit(REACH - 2, "te", "temperature "))
    assert element.field.text.endswith("b temperature ")


@given(st.lists(st.sampled_from(["teh", "a", "😀", "é"]), min_size=2, max_size=5), st.data())
def test_edits_anywhere_land_and_the_caret_keeps_its_place(words, data):
    text = " ".join(words)
    starts = [len(" ".join([*words[:count], ""])) for count in range(len(words))]
    caret = data.draw(st.sampled_from([*starts, len(text)]))
    new = data.draw(st.lists(st.sampled_from([None, "", "the", "😀x"]), min_size=len(words), max_size=len(words)))
    edits = [Edit(*edit) for edit in zip(starts, words, new, strict=True) if edit[2] is not None]
    element, field = opened(f"{text[:caret]}|{text[caret:]}")
    expected = field.read(1).edited(edits)
    assert edited(field, *edits)
    assert (element.field.text, element.field.selection) == (apply_edits(text, edits), (expected.caret,) * 2)


def test_a_word_processors_curly_apostrophe_is_no_failure():
    element, field = opened("So dont |", lambda text: element.field.write(text.replace("'", "’")))
    assert edited(field, Edit(3, "dont", "don't"))
    assert element.field.text == "So don’t "


def test_an_ignored_edit_is_noticed_and_leaves_no_selection():
    element, field = opened("for teh |", lambda text: None)
    assert not edited(field, Edit(4, "teh", "the"))
    assert (element.field.text, element.field.selection) == ("for teh ", (8, 8))


@pytest.mark.parametrize(
    ("properties", "reason"),
    [
        ({"CurrentIsPassword": True}, Off.PASSWORD),
        ({"multi_line": False, "label": "Your PIN"}, Off.PASSWORD),
        ({"is_read_only": True}, Off.NO_FIELD),
        ({"CurrentHasKeyboardFocus": False}, Off.NO_FIELD),
        ({"CurrentClassName": "OmniboxViewViews"}, Off.ADDRESS),
        ({"CurrentAriaProperties": "haspopup=listbox"}, Off.ADDRESS),
        ({"CurrentClassName": "inputarea monaco"}, Off.CODE_FIELD),
        ({"CurrentBoundingRectangle": SimpleNamespace(left=0, top=0, right=1, bottom=1)}, Off.CANVAS),
        ({"parent": Element(Field(), CurrentControlType=DOCUMENT, value="chrome-extension://a/")}, Off.UNKNOWN_KIND),
    ],
)
def test_where_it_stays_off(properties, reason):
    assert opened("a|", **properties)[1].read(1) is reason


def test_tab_stays_the_applications_in_a_cell_and_in_one_line():
    cell = Element(Field(), CurrentControlType=GROUP, is_cell=True)
    assert not opened("a|", parent=cell)[1].read(1).multi_line
    assert not opened("a|", multi_line=False)[1].read(1).multi_line


def test_what_is_no_field_and_what_is_gone():
    assert reason_it_is_no_field(Element(Field(), CurrentControlType=GROUP)) is Off.NO_FIELD
    assert reason_it_is_no_field(Element(Field(), CurrentControlType=50033, CurrentNativeWindowHandle=9)) is Off.MUTE
    assert reason_it_is_no_field(Element(Field(is_secret=True))) is Off.PASSWORD
    assert reason_it_is_no_field(Element(Field())) is None
    with pytest.raises(NoAnswer):
        opened("a|", is_gone=True)[1].read(1)


def test_a_field_that_stalls_with_a_word_selected_is_left_with_no_selection():
    def stall(text):
        raise NoAnswer

    element, field = opened("see teh |", stall)
    with pytest.raises(NoAnswer):
        edited(field, Edit(4, "teh", "the"))
    assert (element.field.text, element.field.selection) == ("see teh ", (8, 8))


@pytest.mark.parametrize(
    ("layout", "answer", "is_on"), [(0x4090409, 1, False), (0x804, 1, True), (0x411, 0, False), (0x412, NoAnswer, True)]
)
def test_an_input_method_counts_as_on_unless_it_says_otherwise(layout, answer, is_on):
    send = mock.Mock(side_effect=[answer])
    api = SimpleNamespace(ImmGetDefaultIMEWnd=lambda window: 7)
    with mock.patch.multiple(windows, api=api, front_layout=lambda: layout, front_thread=mock.Mock(), send=send):
        assert windows.input_method_is_on() is is_on
