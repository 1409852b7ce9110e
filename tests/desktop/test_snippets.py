"""Snippets of one line and of many in the real applications: whole or not at all, and never by a key that acts."""

import re

import pytest

from assistant.desktop.x11.writer import MOST_TYPED_CHARACTERS
from assistant.personal.snippets import MOST_SNIPPET_CHARACTERS
from tests.desktop.editor import Editor
from tests.desktop.forms import HERE, Form
from tests.desktop.forms.browsers import BROWSERS
from tests.desktop.forms.editors import EDITORS
from tests.desktop.forms.thunderbird import MESSAGE_TEXT, Reply
from tests.desktop.office import Office
from tests.desktop.session import stop
from tests.desktop.tray_app import APP_COMMAND
from tests.desktop.waiting import wait_until_idle

FAMILY = "👨\u200d👩\u200d👧"
SIGNATURE = f"Kind regards,\n\nAnn Müller {FAMILY}\n  (Flat 4\u00a0B), teh end"
TABLE = "Item\tPrice\n\tTea\t4"
LETTER = (
    "".join(f"Part {number} 😀 is about teh weather.\n\n" for number in range(200))[: MOST_SNIPPET_CHARACTERS - 1] + "!"
)
ADDRESS = f"14\u00a0Walrus Close, Zürich {FAMILY} ok"
LONGEST_TYPED = ("The parcel is on its way to you. " * 9)[: MOST_TYPED_CHARACTERS - 1] + "!"
SNIPPETS = {
    ":sig": SIGNATURE,
    ":table": TABLE,
    ":letter": LETTER,
    ":ad": ADDRESS,
    ":long": LONGEST_TYPED,
    ":over": LONGEST_TYPED + "!",
    ":omw": "on my way to the station",
}
# The time between two keys at 60 to 80 words a minute.
PERSONS_GAP_S = (0.15, 0.2)


class SendingChat(Form):
    """A browser that shows sending.html."""

    def _page_at(self, _path):
        return (HERE / "sending.html").read_bytes()


@pytest.fixture(scope="module")
def assistant(assistant):
    for trigger, text in SNIPPETS.items():
        assert assistant.profile.run("snippets", "add", trigger, text).returncode == 0
    return assistant


@pytest.fixture(scope="module", params=BROWSERS)
def chat_page(request, session):
    page = SendingChat(session, request.param)
    yield page
    stop(page.process)


@pytest.fixture
def chat(chat_page):
    chat_page.reset()
    return chat_page


def go_to(form, field):
    """Keys that come before the app has read the new field get no suggestion."""
    form.go_to(field)
    wait_until_idle()


def expand(assistant, trigger, key="Tab"):
    assistant.type(trigger)
    assistant.wait_for_overlay(f"{key}: {SNIPPETS[trigger][:2]}")
    assistant.accept(key)


def expect_not_offered(assistant, trigger):
    assistant.type(trigger)
    assistant.wait_for_overlay("Not offered here")


def test_the_helper_itself_refuses_what_a_field_cannot_take(own_session, listen):
    listener = listen(own_session)
    chat = SendingChat(own_session, "chromium")
    own_session.type("x")
    for text in ("a\nb", "a\rb", "a\tb", "\n", "\t", LONGEST_TYPED + "!"):
        assert not listener.replace(listener.sees("x"), ("x", text))
        wait_until_idle()
    assert (chat["text"], chat["events"]) == ("x", [])


@pytest.mark.parametrize("toolkit", ["gtk3", "gtk4", "qt"])
def test_a_native_field_takes_any_snippet_and_gives_it_back(assistant, open_form, toolkit):
    form = open_form(toolkit)
    expand(assistant, ":table")
    assistant.type(" ")
    expand(assistant, ":letter")
    assistant.type(" ok")
    form.expect(f"{TABLE} {LETTER} ok")
    assistant.accept("alt+z")
    assistant.type("!")
    form.expect(f"{TABLE} :letter ok!")


@pytest.mark.slow
def test_a_snippet_is_not_autocorrected(assistant, autocorrect, open_form):
    form = open_form("gtk3")
    expand(assistant, ":sig")
    assistant.type(" of teh day")
    form.expect(f"{SIGNATURE} of the day")


@pytest.mark.parametrize("toolkit", ["gtk3", "qt"])
def test_a_one_line_field_takes_one_line_and_a_full_one_takes_nothing(assistant, open_form, toolkit):
    form = open_form(toolkit)
    go_to(form, "line")
    expand(assistant, ":ad", "Right")
    assistant.type(" ")
    expect_not_offered(assistant, ":sig")
    form.expect(f"{ADDRESS} :sig", "line")
    go_to(form, "short")
    expand(assistant, ":omw", "Right")
    form.expect(":omw", "short")


class TestAChatThatSendsOnAnyEnter:
    """Its fields are edited by keys."""

    def test_lines_tabs_and_too_many_keys_are_not_offered(self, assistant, chat):
        for trigger in (":sig", ":table", ":over"):
            assistant.type(" ")
            expect_not_offered(assistant, trigger)
        assert chat["text"] == " :sig :table :over"

    def test_the_longest_line_goes_in_and_comes_out(self, assistant, chat):
        go_to(chat, "rich")
        expand(assistant, ":long")
        chat.expect(LONGEST_TYPED, "rich")
        assistant.accept("alt+z")
        chat.expect(":long", "rich")

    def test_a_no_break_space_and_a_joined_emoji_go_in_and_come_out(self, assistant, chat):
        expand(assistant, ":ad")
        chat.expect(ADDRESS)
        assistant.accept("alt+z")
        chat.expect(":ad")

    def test_a_field_with_too_little_room_gets_nothing(self, assistant, chat):
        go_to(chat, "short")
        expand(assistant, ":omw")
        chat.expect(":omw", "short")

    def test_tab_straight_after_the_trigger_leaves_the_focus(self, assistant, chat, typist):
        typist.type("I am :omw\t now", gap_s=PERSONS_GAP_S)
        chat.expect("I am on my way to the station now")
        assert chat["events"] == []


@pytest.mark.slow
@pytest.mark.parametrize("editor", EDITORS)
@pytest.mark.parametrize("trigger", [":ad", ":long"])
def test_a_web_editor_takes_one_line(assistant, editor_page, editor, trigger):
    page = editor_page.show(editor)
    expand(assistant, trigger)
    page.expect(SNIPPETS[trigger].replace("\u00a0", " "))
    assistant.accept("alt+z")
    page.expect(trigger)


@pytest.mark.slow
def test_kwrite_adds_no_indentation_and_keeps_the_rest(session, assistant, tmp_path, request):
    editor = Editor(session, "kwrite", tmp_path / "letter.txt", "😀 First\n    \nLast")
    request.addfinalizer(lambda: stop(editor.process))
    session.press("Down", "End")
    expand(assistant, ":sig")
    assistant.type(" ")
    expand(assistant, ":letter")
    assistant.type(" ok")
    assistant.accept("alt+z")
    assistant.type("! ")
    expand(assistant, ":letter")
    editor.expect(f"😀 First\n    {SIGNATURE} :letter ok! {LETTER}\nLast")


def as_text(paragraph):
    """The text of one of Writer's saved paragraphs."""
    for element, character in (("line-break", "\n"), ("tab", "\t"), ("s", " ")):
        paragraph = paragraph.replace(f"<text:{element}/>", character)
    return re.sub(r"<[^>]*>", "", paragraph)


@pytest.mark.slow
def test_writer_takes_snippets_also_over_several_pages(session, assistant, tmp_path, request):
    office = Office(session, tmp_path, "text", "<text:p>First</text:p><text:p/><text:p>Last</text:p>")
    request.addfinalizer(lambda: stop(office.process))
    session.press("Down")
    for trigger in (":sig", ":table", ":letter"):
        expand(assistant, trigger)
        assistant.type(" so")
        assert [*map(as_text, office.saved())] == ["First", f"{SNIPPETS[trigger]} so", "Last"]
        assistant.accept("alt+z")
        assistant.type("!")
        assert [*map(as_text, office.saved())] == ["First", f"{trigger} so!", "Last"]
        session.press("shift+Home", "BackSpace")


@pytest.mark.slow
def test_thunderbird_takes_a_signature_in_the_body_alone(session, assistant, tmp_path, request):
    reply = Reply(session, tmp_path)
    request.addfinalizer(lambda: stop(reply.process))

    def body():
        html = reply.save().get_body().get_content()
        assert MESSAGE_TEXT in html
        return [" ".join(line.split()) for line in re.search(r"<p>(.*?)</p>", html, re.DOTALL)[1].split("<br>")]

    expand(assistant, ":sig")
    assistant.accept("alt+z")
    assistant.type(" ")
    expand(assistant, ":sig")
    assert body() == [" ".join(line.split()) for line in f":sig {SIGNATURE}".split("\n")]
    assistant.type(" ")
    expect_not_offered(assistant, ":table")
    session.press("alt+s", "End", "space")
    expect_not_offered(assistant, ":sig")


@pytest.mark.slow
def test_the_pad_takes_any_snippet_and_gives_it_back(session, assistant):
    session.start([*APP_COMMAND, "pad"], assistant.profile.variables)
    session.focus("Writing pad")
    for keys, chords in ((":letter", ["Tab", "alt+z"]), (" :table", ["Tab"]), (" :letter", ["Tab"])):
        assistant.type(keys)
        for chord in chords:
            assistant.accept(chord)
    session.press("ctrl+a", "ctrl+c")
    wait_until_idle()
    assert session.run("xclip", "-out", "-selection", "clipboard") == f":letter {TABLE} {LETTER}"
