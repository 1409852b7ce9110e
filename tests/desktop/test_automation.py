"""The logic of Windows' UI Automation fields and input methods, against fakes. Wine has neither."""

from types import SimpleNamespace
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.desktop.core.key_queue import KeyQueue
from assistant.desktop.core.staying_off import first_reason
from assistant.desktop.core.surroundings import Beside
from assistant.desktop.core.text import EditInterrupted, NoAnswer
from assistant.desktop.windows import foreground
from assistant.desktop.windows.automation_access import element_facts
from assistant.desktop.windows.automation_text import MOST_CHARACTERS_BACK
from assistant.desktop.windows.field import WindowsFields
from assistant.protocol.edit_failure import EditFailure
from assistant.protocol.off import Off
from assistant.protocol.snapshot import Rect
from assistant.text.edit import Edit, apply_edits
from tests.desktop.fakes.automation import (
    AUTOMATION,
    BUTTON,
    DESKTOP,
    DOCUMENT,
    GROUP,
    NATIVE_WINDOW,
    PANE,
    TEXT,
    WINDOW,
    Element,
    Gone,
    ancestor,
)
from tests.desktop.fakes.field import Field, TrackedField

KEY_QUEUE = KeyQueue(print, print)
VAULT = "https://vault.bitwarden.com/#/vault"


def field_for(element, write):
    return WindowsFields(KEY_QUEUE, write).automation_field("name", "chrome", AUTOMATION, element)


def element_with(text, multi_line=True, label="", **properties):
    """Returns an element with this text, in which "|" stands for the caret."""
    content = Field(multi_line, label=label)
    content.write(text.replace("|", ""))
    content.place_caret(text.index("|"))
    return Element(content, **properties)


def opened(text, write=None, **properties):
    """Returns such an element, and our field for it."""
    element = element_with(text, **properties)
    return element, field_for(element, write or element.field.write)


def first_read(text, **properties):
    _, field = opened(text, **properties)
    return field.read(1)


def failure_of(field, *edits):
    return field.edit(edits, lambda: field.read(2))


def test_a_snapshot_holds_the_field_and_nothing_of_the_page_around_it():
    element, field = opened("Dear Ann,\nfor teh| gift\nBye")
    now = field.read(1)
    assert (now.before, now.after, now.multi_line) == ("Dear Ann,\nfor teh", " gift", True)
    assert now.rectangle == Rect(10 + 7 * 17, 20, 1, 16)
    assert element.steps < 5
    assert first_read("|").rectangle == Rect(10, 20, 400, 90)


def test_far_into_a_document_it_goes_by_the_paragraph():
    element, field = opened("word " * MOST_CHARACTERS_BACK + "\rfor teh |")
    now = field.read(1)
    assert now.before == "for teh "
    assert failure_of(field, Edit(now.caret - 4, "teh", "these")) is None
    assert element.field.text.endswith("word \rfor these ")
    with pytest.raises(NoAnswer):
        first_read("word " * MOST_CHARACTERS_BACK + "|")


def test_an_edit_that_carries_the_text_past_the_limit_still_lands():
    element, field = opened("a\n" + "b" * (MOST_CHARACTERS_BACK - 5) + " te|")
    assert failure_of(field, Edit(MOST_CHARACTERS_BACK - 2, "te", "temperature ")) is None
    assert element.field.text.endswith("b temperature ")


@given(st.lists(st.sampled_from(["teh", "a", "😀", "é"]), min_size=2, max_size=5), st.data())
def test_edits_anywhere_land_and_the_caret_keeps_its_place(words, data):
    text = " ".join(words)
    starts = [len(" ".join([*words[:count], ""])) for count in range(len(words))]
    caret = data.draw(st.sampled_from([*starts, len(text)]))
    replacements = st.sampled_from([None, "", "the", "😀x"])
    new_words = data.draw(st.lists(replacements, min_size=len(words), max_size=len(words)))
    edits = [Edit(start, old, new) for start, old, new in zip(starts, words, new_words, strict=True) if new is not None]
    element, field = opened(f"{text[:caret]}|{text[caret:]}")
    expected = field.read(1).edited(edits)
    assert failure_of(field, *edits) is None
    assert (element.field.text, element.field.selection) == (apply_edits(text, edits), (expected.caret,) * 2)


def test_a_word_processors_curly_apostrophe_is_no_failure():
    element, field = opened("So dont |", lambda text: element.field.write(text.replace("'", "’")))
    assert failure_of(field, Edit(3, "dont", "don't")) is None
    assert element.field.text == "So don’t "


def test_an_ignored_edit_is_noticed_and_leaves_no_selection():
    element, field = opened("for teh |", lambda text: None)
    assert failure_of(field, Edit(4, "teh", "the")) is EditFailure.WRITE_IGNORED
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
        ({"parent": ancestor(DOCUMENT, NATIVE_WINDOW, value="chrome-extension://a/")}, Off.UNKNOWN_KIND),
        ({"multi_line": False, "label": "Your e-mail address *"}, Off.ADDRESS),
        ({"multi_line": False, "CurrentAutomationId": "homepageUrl"}, Off.ADDRESS),
    ],
)
def test_where_it_stays_off(properties, reason):
    assert first_read("a|", **properties) is reason


def test_tab_stays_the_applications_in_a_cell_and_in_one_line():
    cell = Element(Field(), CurrentControlType=GROUP, is_cell=True)
    assert not first_read("a|", parent=cell).multi_line
    assert not first_read("a|", multi_line=False).multi_line


def test_what_is_no_field_and_what_is_gone():
    for group in ({"has_text_pattern": False}, {"CurrentFrameworkId": "XAML"}):
        assert first_reason(element_facts(Element(Field(), CurrentControlType=GROUP, **group))) is Off.NO_FIELD
    window = Element(Field(), CurrentControlType=PANE, CurrentNativeWindowHandle=9)
    assert first_reason(element_facts(window)) is Off.SHARES_NO_TEXT
    assert first_reason(element_facts(Element(Field(is_secret=True)))) is Off.PASSWORD
    assert first_reason(element_facts(Element(Field()))) is None
    with pytest.raises(NoAnswer):
        first_read("a|", is_gone=True)


def test_a_field_that_stalls_with_a_word_selected_is_left_with_no_selection():
    def stall(text):
        raise NoAnswer

    element, field = opened("see teh |", stall)
    with pytest.raises(NoAnswer):
        failure_of(field, Edit(4, "teh", "the"))
    assert (element.field.text, element.field.selection) == ("see teh ", (8, 8))


@pytest.mark.parametrize(
    ("layout", "answer", "is_on"), [(0x4090409, 1, False), (0x804, 1, True), (0x411, 0, False), (0x412, NoAnswer, True)]
)
def test_an_input_method_counts_as_on_unless_it_says_otherwise(layout, answer, is_on):
    send_message = mock.Mock(side_effect=[answer])
    api = SimpleNamespace(ImmGetDefaultIMEWnd=lambda window: 7)
    with mock.patch.multiple(
        foreground, api=api, front_layout=lambda: layout, front_thread=mock.Mock(), send_message=send_message
    ):
        assert foreground.input_method_is_on() is is_on


def page(address, parent=NATIVE_WINDOW, kind=DOCUMENT):
    """Returns a web page's root, as Chromium shows one."""
    return ancestor(kind, parent, value=address, CurrentAutomationId="RootWebArea")


def nested(depth, parent):
    for _ in range(depth):
        parent = ancestor(GROUP, parent)
    return parent


@pytest.mark.parametrize(
    "parent",
    [
        pytest.param(ancestor(WINDOW, page(VAULT)), id="behind a web dialog"),
        pytest.param(page("about:blank", ancestor(WINDOW, page(VAULT))), id="in a frame in a dialog"),
        pytest.param(page(VAULT, page("https://example.com/"), GROUP), id="in a presentational frame"),
        pytest.param(ancestor(PANE, NATIVE_WINDOW, value=VAULT), id="Firefox, where the body has a role"),
        pytest.param(nested(100, page(VAULT)), id="deep in the page"),
        pytest.param(nested(1000, page("https://example.com/")), id="too deep to tell"),
    ],
)
def test_it_stays_off_anywhere_in_a_password_managers_page(parent):
    element, field = opened("a|", parent=parent)
    assert (field.read(1), element.given) == (Off.UNKNOWN_KIND, [])


def in_firefox(**properties):
    """Returns the properties of a field in Firefox, which never tells whether one has several lines."""
    document = ancestor(DOCUMENT, NATIVE_WINDOW, CurrentFrameworkId="Gecko", value="https://example.com/")
    return {"CurrentFrameworkId": "Gecko", "CurrentAriaProperties": "", "parent": document, **properties}


@pytest.mark.parametrize(
    "properties",
    [{"CurrentControlType": GROUP}, {"CurrentControlType": TEXT}, in_firefox(CurrentControlType=GROUP)],
    ids=["div", "heading", "Firefox"],
)
@pytest.mark.parametrize("after", ["", "gift"])
def test_a_contenteditable_with_no_role_is_read_and_edited(properties, after):
    element, field = opened(f"for teh |{after}", **properties)
    assert first_reason(element_facts(element)) is None
    assert field.read(1).multi_line
    assert failure_of(field, Edit(4, "teh", "the")) is None
    assert element.field.text == f"for the {after}"


def test_a_frame_that_is_a_group_and_cannot_be_edited_is_not_read():
    element, field = opened("for teh |", CurrentControlType=GROUP, is_read_only=True)
    assert (field.read(1), element.given) == (Off.NO_FIELD, [])


def test_in_firefox_a_textbox_with_paragraphs_has_several_lines_and_one_with_bare_text_has_one():
    paragraph = ancestor(GROUP, None, CurrentAriaRole="paragraph")
    assert first_read("a|", **in_firefox(children=[paragraph])).multi_line
    assert not first_read("a|", **in_firefox(children=[ancestor(TEXT, None)])).multi_line
    assert not first_read("a|", **in_firefox()).multi_line


def test_a_field_in_firefox_whose_page_gives_no_address_is_not_opened():
    with pytest.raises(NoAnswer):
        opened("a|", parent=ancestor(DOCUMENT, NATIVE_WINDOW, CurrentFrameworkId="Gecko"), CurrentFrameworkId="Gecko")


def test_a_field_knows_its_pages_from_the_inside_outwards():
    element, field = opened("a|", parent=page("https://frame.test/", page("https://example.com/")))
    assert (field.page_addresses, element.given) == (["https://frame.test/", "https://example.com/"], [])


def test_it_stays_off_in_a_password_managers_frame_that_is_itself_the_field():
    assert first_read("a|", CurrentControlType=DOCUMENT, value=VAULT) is Off.UNKNOWN_KIND


@pytest.mark.parametrize("parent", [ancestor(GROUP, None), ancestor(GROUP, Gone), page("")], ids=["cut", "gone", "new"])
def test_a_search_for_the_pages_that_fails_gives_no_field(parent):
    with pytest.raises(NoAnswer):
        opened("a|", parent=parent)


def test_it_is_on_in_the_dialog_of_any_other_page_and_in_a_line_that_only_mentions_mail():
    frame = ancestor(PANE, DESKTOP, CurrentNativeWindowHandle=9)
    dialog = ancestor(WINDOW, nested(100, page("https://example.com/", frame)))
    assert first_read("a|", parent=dialog, multi_line=False, label="Email subject").before == "a"


@pytest.mark.parametrize(
    "edit", [Edit(3, "recievedreceived", "received"), Edit(19, "", "ly")], ids=["replaced", "completed"]
)
def test_a_word_with_a_tracked_deletion_in_it_is_left_alone(edit):
    text = TrackedField("We recievedreceived teh ", struck="recieved")
    field = field_for(Element(text), text.write)
    assert failure_of(field, edit, Edit(20, "teh", "the")) is EditFailure.TRACKED_DELETION
    assert text.text == "We recievedreceived teh "
    assert failure_of(field, Edit(20, "teh", "the")) is None
    assert text.accepted == "We received the "


def test_nothing_is_typed_once_the_focus_has_left_during_an_edit():
    typed = []
    element, field = opened("for teh |", typed.append)
    select = element.field.select

    def select_and_leave(start, end):
        select(start, end)
        element.CurrentHasKeyboardFocus = False

    element.field.select = select_and_leave
    with pytest.raises(NoAnswer) as raised:
        failure_of(field, Edit(4, "teh", "the"))
    assert raised.value.failure is EditFailure.FOCUS_LEFT
    assert (typed, element.field.selection) == ([], (8, 8))


def test_far_into_a_document_little_more_than_the_paragraph_is_read_and_none_of_it_is_kept():
    far = "Far away. " * 500
    element, field = opened(f"{far}{'word ' * 60}\rfor teh |gift\r{'word ' * 60}{far}")
    field.read(1)
    element.given.clear()
    now = field.read(2)
    assert (now.before, now.after) == ("for teh ", "gift")
    assert not [text for text in element.given if "Far" in text]
    assert "teh" not in repr(vars(field.text))


@pytest.mark.parametrize("sentences_between", [0, 150])
def test_a_fix_in_an_earlier_paragraph_lands_and_the_caret_comes_back(sentences_between):
    between = "It is fine. " * sentences_between
    element, field = opened(f"I realy do.\n{between}\nSo |\nEnd.")
    field.read(1)
    edit = field.edit_anywhere if between else field.edit
    assert edit([Edit(2, "realy", "really")], lambda: field.read(2)) is None
    home = len(f"I really do.\n{between}\nSo ")
    assert (element.field.text, element.field.selection) == (f"I really do.\n{between}\nSo \nEnd.", (home, home))


def test_the_caret_comes_back_from_a_distant_edit_that_is_interrupted(monkeypatch):
    element, field = opened("I saw teh dog and teh cat. " + "It is fine. " * 150 + "So |")
    home = field.read(1).caret

    def give_way_after_one_fix():
        if "the cat" in element.field.text:
            raise EditInterrupted(EditFailure.KEY_CANNOT_WAIT)

    monkeypatch.setattr(KEY_QUEUE, "still_working", give_way_after_one_fix)
    with pytest.raises(EditInterrupted):
        field.edit_anywhere([Edit(6, "teh", "the"), Edit(18, "teh", "the")], lambda: field.read(2))
    assert element.field.selection == (home, home)


def test_a_distant_edit_is_not_made_inside_a_longer_word():
    _, field = opened("My mother is here. " + "It is fine. " * 150 + "So |")
    field.read(1)
    assert field.edit_anywhere([Edit(5, "the", "teh")], lambda: field.read(2)) is EditFailure.OLD_TEXT_MISSING


def result_of(steps):
    try:
        while True:
            next(steps)
    except StopIteration as stop:
        return stop.value


def text_element(text, **properties):
    return ancestor(TEXT, None, CurrentName=text, has_text_pattern=False, **properties)


def rectangle(left, right):
    return SimpleNamespace(left=left, top=0, right=right, bottom=90)


def read_below(*above):
    """Returns what is read beside a field that stands below these elements in a page."""
    element = element_with("Y|")
    page = ancestor(DOCUMENT, None, value="https://chat.test/", children=[*above, element, text_element("Below")])
    ancestor(PANE, NATIVE_WINDOW, children=[text_element("The browser's own text"), page])
    field = field_for(element, element.field.write)
    field.read(1)
    return result_of(field.read_beside(Beside()))


def test_the_messages_are_the_pages_text_above_the_field():
    unread_fields = [element_with("A draft|"), element_with("A secret|", CurrentIsPassword=True)]
    first = ancestor(GROUP, None, children=[text_element("Is "), text_element("Friday"), text_element(" good?")])
    beside = read_below(
        text_element("A side bar", CurrentBoundingRectangle=rectangle(500, 600)),
        first,
        *unread_fields,
        text_element("Collapsed", CurrentIsOffscreen=True, CurrentBoundingRectangle=rectangle(0, 0)),
        ancestor(BUTTON, None, CurrentName="React"),
        ancestor(GROUP, None, CurrentAriaRole="navigation", children=[text_element("Home")]),
        text_element("Or Monday", CurrentAriaRole="paragraph"),
    )
    assert beside == Beside(messages="Is Friday good?\nOr Monday")
    assert not any(field.given for field in unread_fields)


def test_a_window_that_is_a_pane_is_not_left_for_another_programs():
    native = {"CurrentFrameworkId": "Win32", "has_text_pattern": False}
    element = element_with("Y|", CurrentFrameworkId="Win32")
    own = ancestor(PANE, None, children=[text_element("Hello"), element], **native)
    other = ancestor(PANE, None, children=[text_element("Text of another program")], **native)
    ancestor(PANE, None, children=[other, own], CurrentNativeWindowHandle=1, **native)
    field = field_for(element, element.field.write)
    field.read(1)
    assert result_of(field.read_beside(Beside())) == Beside(messages="Hello")


def test_in_a_long_document_the_paragraphs_before_the_carets_are_read():
    _, field = opened("Far back.\r\n" * 1000 + "Ask Ann.\r\nYes|")
    now = field.read(1)
    earlier = result_of(field.read_field_text(now)).earlier
    assert (now.before, earlier[-20:]) == ("Yes", "\nFar back.\nAsk Ann.\n")


def test_the_subject_of_a_mail_is_read_and_nothing_of_the_page_around_it():
    assert read_below(element_with("Re: Friday|", label="Subject")) == Beside(subject="Re: Friday")


def test_the_paragraphs_after_the_caret_are_read_as_far_as_the_field_goes():
    _, field = opened("Yes| indeed\r\nAnn wrote:\r\nIs Friday good?")
    assert result_of(field.read_field_text(field.read(1))).later == " indeed\nAnn wrote:\nIs Friday good?"
