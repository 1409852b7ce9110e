"""The macOS back end's logic, against fakes. None of this has run on a Mac."""

import importlib
import math
import plistlib
import subprocess
import sys
from types import SimpleNamespace
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.desktop.core.helper import Helper
from assistant.desktop.core.text import NoAnswer
from assistant.desktop.macos.launcher import BundleLauncher
from assistant.errors import UserError
from assistant.protocol.off import Off
from assistant.protocol.reports import ApplicationClosed, SitesFocused
from assistant.protocol.snapshot import Rect, Snapshot
from assistant.settings.chord import Chord
from assistant.text.edit import Edit
from tests.desktop.contract import Contract
from tests.desktop.fakes import mac as fake
from tests.desktop.fakes.field import Field, TrackedField
from tests.desktop.fakes.in_process import ThreadedDesktop
from tests.desktop.fakes.mac import FAILURE, WINDOW, Node
from tests.desktop.fakes.mac_editor import ChromiumEditor, MailBody
from tests.desktop.listener import Listener
from tests.desktop.waiting import wait_for, wait_until_idle

_current = SimpleNamespace(mac=None)
VAULT = Node("AXWebArea", WINDOW, AXURL="https://vault.bitwarden.com/#/vault")


def nested(depth, parent):
    for _ in range(depth):
        parent = Node("AXGroup", parent)
    return parent


@pytest.fixture(scope="module")
def back_end():
    """The module, imported with fakes for macOS's libraries."""
    fakes = fake.modules(lambda: _current.mac)
    sys.modules.update(fakes)
    module = importlib.import_module("assistant.desktop.macos.back_end")
    carbon = {
        "input_is_secure": lambda: _current.mac.is_secure,
        "input_method_is_on": lambda: _current.mac.has_input_method,
    }
    with mock.patch.multiple("assistant.desktop.macos.carbon", **carbon):
        yield module
    for name in fakes:
        del sys.modules[name]


@pytest.fixture
def keyboard(back_end):
    _current.mac = fake.Mac()
    yield _current.mac
    _current.mac.post(None)


@pytest.fixture
def form(keyboard):
    return keyboard.form


@pytest.fixture
def listener(back_end, keyboard):
    listening = Listener(lambda report: ThreadedDesktop(back_end.make_parts, report))
    listening.wait_until_it_listens()
    yield listening
    listening.desktop.close()


class TestMacOS(Contract):
    """The contract of every desktop, on the fake Mac."""


def test_a_long_word_is_typed_in_parts_and_one_that_does_not_fit_is_undone(listener, form, keyboard):
    keyboard.type("un")
    assert listener.replace(listener.sees("un"), ("un", "uncharacteristically so "))
    keyboard.press("F7")
    keyboard.type("teh dog a")
    assert not listener.replace(listener.sees("teh dog a"), ("teh", "these"), ("dog", "cat"))
    keyboard.type("x")
    form.expect("teh dog ax", "short")
    assert form["text"] == "uncharacteristically so "


def test_a_shortcut_goes_by_its_letter_and_comes_back_on_the_same_key(listener, form, keyboard):
    keyboard.type("a")
    listener.sees("a")
    listener.take("Ctrl+Z", "Ctrl+2")
    keyboard.press("ctrl+z", code=fake.SIGNS["y"])  # As on a German keyboard.
    keyboard.press("ctrl+é", code=fake.SIGNS["2"])
    wait_for(lambda: len(listener.taken()) == 2, "both keys")
    assert listener.taken() == ["Ctrl+Z", "Ctrl+2"]
    listener.desktop.give_back(Chord("Z", ("Ctrl",)))
    form.expect([(fake.MASKS["ctrl"], fake.SIGNS["y"])], "events")


@pytest.mark.parametrize(
    ("name", "value", "reason"),
    [
        ("is_secure", True, Off.SECURE_INPUT),
        ("has_input_method", True, Off.INPUT_METHOD),
        ("is_stuck", True, Off.UNREADABLE),
        ("keyboard_process", 8, Off.AWAY),
        ("extras", {"fixed": ["AXSelectedTextRange"]}, Off.NOT_EDITABLE),
        ("extras", {"fixed": ["AXValue"]}, Off.NO_FIELD),
        ("extras", {"AXSize": ("size", (1.0, 1.0))}, Off.CANVAS),
        ("extras", {"AXRole": "AXComboBox"}, Off.ADDRESS),
        ("extras", {"AXDOMClassList": ["xterm-helper-textarea"]}, Off.INNER_TERMINAL),
        ("extras", {"AXNumberOfCharacters": None}, Off.UNREADABLE),
        ("extras", {"AXParent": Node("AXWebArea", VAULT, AXURL="about:blank")}, Off.UNKNOWN_KIND),
        ("extras", {"AXParent": nested(100, VAULT)}, Off.UNKNOWN_KIND),
        ("extras", {"AXParent": nested(1000, WINDOW)}, Off.UNKNOWN_KIND),
        ("extras", {"AXParent": Node("AXGroup", FAILURE)}, Off.UNREADABLE),
        ("extras", {"AXParent": Node(FAILURE, WINDOW)}, Off.UNREADABLE),
        ("extras", {"AXParent": Node("AXGroup", None)}, Off.UNREADABLE),
        ("extras", {"AXParent": Node("AXWebArea", WINDOW)}, Off.UNREADABLE),
        ("extras", {"AXRoleDescription": "email field"}, Off.ADDRESS),
    ],
)
def test_where_anything_is_in_doubt_it_stays_off(listener, form, keyboard, name, value, reason):
    setattr(keyboard, name, value)
    keyboard.press("F3", "q")
    listener.sees(reason)
    listener.take("Tab")
    keyboard.press("Tab")
    form.expect("q\t", "line")
    assert not [snapshot for snapshot in listener.all(Snapshot) if snapshot.before]


def test_an_edit_is_dropped_if_the_tap_gets_no_keys_and_a_new_tap_takes_its_place(listener, form, keyboard):
    keyboard.type("for teh ")
    snapshot = listener.sees("for teh ")
    keyboard.silent_tap = keyboard.tap
    keyboard.on_select = lambda: keyboard.type("g")
    assert not listener.replace(snapshot, ("teh", "the"))
    form.expect("for teh ")
    assert listener.replace(listener.sees("for teh "), ("teh", "the"))
    form.expect("for the g")


def test_no_edit_begins_under_a_tap_that_macos_has_disabled_and_not_yet_reported(listener, form, keyboard):
    keyboard.type("for teh ")
    snapshot = listener.sees("for teh ")
    keyboard.tap.is_enabled = False
    keyboard.on_select = lambda: keyboard.type("g")
    listener.desktop.edit(snapshot.number, [Edit(4, "teh", "the")])
    wait_for(lambda: listener.desktop.fault, "the end", 5)
    form.expect("for teh ")


def test_a_click_waits_behind_the_keys_that_came_before_it(listener, form, keyboard):
    def type_and_click():
        keyboard.type("g")
        keyboard.click("line")
        keyboard.type("x")

    keyboard.type("for teh ")
    snapshot = listener.sees("for teh ")
    keyboard.on_select = type_and_click
    listener.replace(snapshot, ("teh", "the"))
    form.expect("for the g")
    form.expect("x", "line")


@pytest.mark.parametrize("goes", ["to another field", "to another application"])
def test_nothing_is_typed_once_the_focus_has_left_during_an_edit(listener, form, keyboard, goes):
    def leave():
        if goes == "to another field":
            form.go_to("line")
        else:
            keyboard.keyboard_process = 8

    keyboard.type("for teh ")
    snapshot = listener.sees("for teh ")
    keyboard.on_select = leave
    assert not listener.replace(snapshot, ("teh", "the"))
    assert (form["text"], form["line"], form.fields["text"].selection) == ("for teh ", "", (8, 8))


def test_a_word_with_a_tracked_deletion_in_it_is_left_alone(listener, form, keyboard):
    text = TrackedField("We recievedreceived teh", struck="recieved")
    form.focus = text
    keyboard.type(" ")
    assert not listener.replace(listener.sees("We recievedreceived teh "), ("recievedreceived", "received"))
    assert listener.replace(listener.sees("We recievedreceived teh "), ("teh", "the"))
    assert text.accepted == "We received the "


def test_bounds_that_are_no_numbers_do_not_end_the_helper(listener, keyboard):
    keyboard.extras = {"AXBoundsForRange": ("rectangle", ((math.nan, math.inf), (7.0, 16.0)))}
    keyboard.type("a")
    assert listener.sees("a").rectangle == Rect(10, 20, 400, 90)


@pytest.fixture(params=[ChromiumEditor, MailBody])
def editor(request, form):
    """A rich editor that has the focus, in the place of the form's text."""
    form.fields["text"] = request.param()
    form.go_to("text")
    return form.focus


def test_a_rich_editor_is_read_and_edited_a_paragraph_at_a_time(editor, listener, form, keyboard):
    editor.write("Hello\n\nBye")
    editor.place_caret(len("Hello\n"))
    keyboard.type("teh 😀 recieve ")
    snapshot = listener.sees("teh 😀 recieve ", "")
    assert (snapshot.multi_line, snapshot.rectangle.width) == (True, 1)
    assert listener.replace(snapshot, ("teh", "these"), ("recieve", "get"))
    keyboard.type("x")
    form.expect("Hello\nthese 😀 get x\nBye")


def test_an_edit_is_not_made_in_another_paragraph_with_the_same_text(editor, listener, form, keyboard):
    keyboard.type("teh ")
    snapshot = listener.sees("teh ")
    keyboard.press("Return")
    keyboard.type("teh ")
    assert not listener.replace(snapshot, ("teh", "the"))
    form.expect("teh \nteh ")


def test_nothing_is_typed_once_the_caret_has_gone_to_another_paragraph_during_an_edit(editor, listener, form, keyboard):
    editor.write("teh \n")
    keyboard.type("teh ")
    keyboard.on_select = lambda: editor.select(0, 3)
    assert not listener.replace(listener.sees("teh "), ("teh", "the"))
    form.expect("teh \nteh ")


def test_an_edit_lands_though_the_page_changes_in_the_middle_of_a_read(editor, listener, form, keyboard):
    keyboard.type("for teh ")
    keyboard.on_select = editor.outdate_markers_soon
    assert listener.replace(listener.sees("for teh "), ("teh", "these"))
    keyboard.type("x")
    form.expect("for these x")


@pytest.mark.parametrize(
    ("extras", "reason"),
    [
        ({"fixed": ["AXValue"]}, Off.NO_FIELD),
        ({"AXSelectedTextMarkerRange": None}, Off.UNREADABLE),
        ({"AXPreviousParagraphStartTextMarkerForTextMarker": None}, Off.UNREADABLE),
        ({"AXSize": ("size", (math.inf, math.nan))}, Off.UNREADABLE),
        ({"AXParent": VAULT}, Off.UNKNOWN_KIND),
    ],
)
def test_a_rich_editor_that_leaves_any_doubt_stays_off(editor, keyboard, extras, reason, request):
    editor.write("Hello\nfor teh")
    keyboard.extras = extras
    listener = request.getfixturevalue("listener")
    keyboard.type(" ")
    listener.sees(reason)
    assert not editor.given


def test_a_password_managers_page_that_is_itself_the_field_stays_off(listener, form, keyboard):
    keyboard.extras = {"AXURL": VAULT.attributes["AXURL"]}
    form.focus = MailBody()
    keyboard.type("a")
    listener.sees(Off.UNKNOWN_KIND)


def test_a_markers_bounds_that_are_no_numbers_give_the_whole_field(editor, listener, keyboard):
    keyboard.extras = {"AXBoundsForTextMarkerRange": ("rectangle", ((math.inf, math.inf), (0.0, math.nan)))}
    keyboard.type("a")
    assert listener.sees("a").rectangle == Rect(10, 20, 400, 90)


@pytest.fixture(scope="module")
def read_paragraph(back_end):
    """A function that reads an editor with this text and selection, with no helper."""
    text_class = importlib.import_module("assistant.desktop.macos.paragraph_text").ParagraphText

    def read(editor, text, anchor, caret):
        editor.write(text)
        editor.select(anchor, caret)
        paragraph = text_class(editor)
        _current.mac = fake.Mac()
        _current.mac.post(None)
        paragraph.cache()
        return paragraph

    return read


@given(st.sampled_from([ChromiumEditor, MailBody]), st.text("aB 😀\n", max_size=8), st.booleans(), st.data())
def test_wherever_the_caret_is_its_paragraph_is_read_and_no_more(read_paragraph, kind, text, is_inline, data):
    caret = data.draw(st.integers(0, len(text)))
    editor = kind(is_inline=is_inline)
    paragraph = read_paragraph(editor, text, caret, caret)
    before = text[:caret].split("\n")[-1]
    after = text[caret:].split("\n")[0]
    assert (paragraph.between(0, paragraph.length()), paragraph.caret()) == (before + after, len(before))
    assert set("".join(editor.given)) <= set(text)


def test_a_selection_is_seen_whichever_way_it_was_made(read_paragraph):
    for anchor, caret in ((6, 9), (9, 6)):
        assert read_paragraph(ChromiumEditor(), "Hi\nso teh end", anchor, caret).selection() == (3, 6)


@pytest.mark.parametrize(
    ("text", "anchor", "caret"),
    [("Hi\nthere", 2, 3), ("word " * 1000, 5, 5), ("Hi", -4, -4)],
    ids=["only a break is selected", "a very long paragraph", "the caret is in the page"],
)
def test_a_paragraph_that_cannot_be_read_safely_is_not_read(read_paragraph, text, anchor, caret):
    editor = ChromiumEditor()
    with pytest.raises(NoAnswer):
        read_paragraph(editor, text, anchor, caret)
    assert not editor.given


def test_electron_is_woken_again_when_it_has_stopped_sharing_but_not_at_each_key(listener, keyboard):
    with mock.patch("assistant.desktop.macos.focus.WAKE_INTERVAL_S", math.inf):
        keyboard.is_awake = False
        keyboard.type("a")
        listener.sees(Off.SHARES_NO_TEXT)
    assert keyboard.wake_requests == 0
    with mock.patch("assistant.desktop.macos.focus.WAKE_INTERVAL_S", 0):
        keyboard.type("b")
        listener.sees("ab")
    assert keyboard.wake_requests == 1


def test_a_terminal_stays_off_even_when_it_is_turned_on(listener, keyboard):
    keyboard.front.localizedName = lambda: "终端"
    keyboard.front.bundleIdentifier = lambda: "com.apple.Terminal"
    keyboard.type("a")
    listener.sees(Off.TERMINAL)
    listener.switch(on_in=["终端"])
    listener.sees(Off.UNKNOWN_KIND)


def test_a_site_can_be_turned_off_and_an_application_that_has_quit_is_reported(listener, keyboard):
    frame = Node("AXWebArea", Node("AXWebArea", WINDOW, AXURL="https://www.a.test/"), AXURL="https://frame.test/")
    listener.switch(off_sites=["a.test"])
    keyboard.extras = {"AXParent": frame}
    keyboard.press("F3", "q")
    listener.sees(Off.SITE_SWITCHED_OFF)
    assert listener.all(SitesFocused) == [SitesFocused(("a.test", "frame.test"))]
    with mock.patch("assistant.desktop.macos.field.ElementAccess") as inspection:
        keyboard.type("z")
        wait_until_idle()
    inspection.assert_not_called()  # The field's pages are not looked for again at each key.
    keyboard.front.isTerminated = lambda: True
    keyboard.front = None
    listener.desktop.check_focus()
    wait_for(lambda: listener.all(ApplicationClosed), "the report")


def test_a_pause_takes_the_tap_out_and_a_tap_that_macos_has_disabled_ends_the_helper(listener, keyboard):
    listener.desktop.pause(True)
    wait_for(lambda: not keyboard.tap.is_enabled, "the tap to go")
    listener.desktop.pause(False)
    wait_for(lambda: keyboard.tap.is_enabled, "a new tap")
    keyboard.tap.is_enabled = False
    keyboard.tap.handler(None, fake.DISABLED, None, None)
    assert "switched the assistant's key tap off" in wait_for(lambda: listener.desktop.fault, "the end")
    assert not keyboard.tap.is_enabled


def test_without_the_permission_it_leads_the_user_there_and_says_that_it_is_untested(back_end, keyboard):
    keyboard.is_trusted = False
    with pytest.raises(UserError, match="has not allowed"):
        Helper(back_end.make_parts, print, ignores_own_windows=True)
    system = back_end.make_system()
    found = {finding.part: finding for finding in system.survey()}
    assert ("untested" in found["macOS"].detail, found["Permission"].works) == (True, False)
    with mock.patch("subprocess.run") as opened:
        system.turn_accessibility_on()
    assert keyboard.opened == [{"prompt": True}]
    (_, address), *_ = opened.call_args.args
    assert address.endswith("Privacy_Accessibility")


def test_the_bundle_and_the_launch_agent_start_us_from_any_folder(tmp_path, monkeypatch):
    program = tmp_path / "it's $here"
    program.write_text('#!/bin/sh\necho "$@"\n')
    program.chmod(0o755)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setattr(sys, "executable", str(program))
    launcher = BundleLauncher()
    launcher.add()
    launcher.start_at_login(True)
    contents = tmp_path / "home/Applications/Typing Assistant.app/Contents"
    script = contents / "MacOS" / plistlib.loads((contents / "Info.plist").read_bytes())["CFBundleExecutable"]
    (agent,) = (tmp_path / "home/Library/LaunchAgents").iterdir()
    for command in ([script], plistlib.loads(agent.read_bytes())["ProgramArguments"]):
        assert subprocess.check_output(command) == b"-P -m assistant --launched\n"
    assert launcher.starts_at_login()
    launcher.remove()
    assert not [path for path in (tmp_path / "home").rglob("*") if path.is_file()]


def shown(role, *children, left=10.0, **attributes):
    """Returns an element that stands in the fields' column, unless it begins further right."""
    place = {"AXPosition": ("point", (left, 0.0)), "AXSize": ("size", (400.0, 20.0))}
    return Node(role, None, AXChildren=children, **place, **attributes)


def put_field_below(mac, *above):
    """Gives the focused field a window in which these elements come first."""
    window = Node(
        "AXWindow", ("application", 7), AXChildren=[*above, mac.form.focus, shown("AXStaticText", AXValue="Below")]
    )
    mac.extras = {"AXParent": window}


def test_the_messages_are_the_windows_text_above_the_field(listener, keyboard):
    put_field_below(
        keyboard,
        shown("AXStaticText", AXValue="A side bar", left=500.0),
        shown("AXStaticText", AXValue="Is Friday good?"),
        shown("AXTextField", AXSubrole="AXSecureTextField", AXTitle="Subject"),
        shown("AXButton", shown("AXStaticText", AXValue="React")),
        shown("AXGroup", shown("AXStaticText", AXValue="Or Monday")),
    )
    listener.switch(read_conversation=True)
    keyboard.type("y")
    listener.sees_around(messages="Is Friday good?\nOr Monday")


def test_the_subject_of_a_mail_is_read(listener, keyboard):
    subject = Field(label="Subject:")
    subject.write("Re: Friday")
    put_field_below(keyboard, subject, shown("AXStaticText", AXValue="From: Tom"))
    listener.switch(read_conversation=True)
    keyboard.type("y")
    listener.sees_around(subject="Re: Friday")
