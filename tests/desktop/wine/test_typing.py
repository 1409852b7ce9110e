"""The whole app under Wine, with the real model, in Notepad."""

import json
import time

import pytest

from assistant.protocol.desktop import ApplicationFocused, Off
from tests.desktop import test_races, test_typing
from tests.desktop.session import READING_TIME, wait_for
from tests.desktop.test_secrets import PLAIN, SECRET, sentences
from tests.desktop.wine.session import PYTHON

pytestmark = pytest.mark.guest
_SHARED = ("act_as_ever", "emoji", "sentence_is", "held_tab", "quick_tabs", "still_down", "overlay_does", "mention")
globals().update({name: test for name, test in vars(test_typing).items() if any(part in name for part in _SHARED)})
assert sum(name.startswith("test_") and name in vars(test_typing) for name in list(globals())) == len(_SHARED)
test_the_clipboard_stays = test_typing.test_an_image_on_the_clipboard_stays


@pytest.fixture
def form(assistant, open_form):
    return open_form("notepad")


def test_a_completion_and_a_fix_are_accepted_with_tab(session, assistant, form):
    assistant.start_thanking()
    session.press("Tab")
    session.type("for teh ")
    assistant.wait_for_overlay("Tab: teh → the")
    session.press("Tab")
    form.expect("Thank you very much for the ")


def test_enter_takes_our_space_back(session, assistant, form):
    assistant.start_thanking()
    session.press("Tab")
    time.sleep(READING_TIME)
    session.press("Return")
    form.expect("Thank you very much\n")


def test_the_overlay_stands_at_the_caret_and_a_click_on_it_accepts(session, assistant, open_form):
    test_typing.test_the_overlay_stands_at_the_caret_and_a_click_on_it_accepts(session, assistant, open_form, "notepad")


def test_backspace_undoes_an_automatic_fix(request, session, assistant, form, typist):
    assistant.configure(autocorrect="true")
    request.addfinalizer(lambda: assistant.configure(autocorrect="false"))
    typist.type("Thank you for teh ")
    form.expect("Thank you for the ")
    session.press("BackSpace")
    form.expect("Thank you for teh ")


def test_200_automatic_fixes_garble_nothing_and_nine_in_ten_land(request, assistant, open_form, typist):
    request.addfinalizer(lambda: assistant.configure(autocorrect="false"))
    test_races.test_200_automatic_fixes_garble_nothing_and_nine_in_ten_land(assistant, open_form, typist, "notepad")


def test_tab_leaves_a_one_line_field_and_a_digit_accepts_inside_it(session, assistant, open_form):
    test_typing.test_tab_leaves_a_one_line_field_and_a_digit_accepts_inside_it(session, assistant, open_form("edit"))


def test_a_password_leaves_no_trace(session, assistant, open_form):
    assistant.configure(learning="true")
    form = open_form("edit")
    for field, key in (("password", "End"), ("password", "F8"), ("shown", "End")):
        form.go_to(field)
        session.press(key, "End")
        session.type(sentences(SECRET) + "very mu", delay=8)
        time.sleep(READING_TIME)
        assert assistant.overlay() == ""
    assert (form["password"].count(SECRET), form["shown"].count(SECRET)) == (6, 3)
    form.reset()
    session.type(sentences(PLAIN), delay=60)

    def traces(word):
        files = [path for path in session.data.iterdir() if path.is_file()]
        return [path.name for path in files if word.lower().encode() in path.read_bytes().lower()]

    wait_for(lambda: traces(PLAIN), "the plain word to be learned")
    assert (traces(SECRET), SECRET.lower() in assistant.output.lower()) == ([], False)


def test_doctor_names_what_wine_lacks(session, assistant):
    lines = session.command("doctor", "--jsonl").splitlines()
    found = {finding["part"]: finding for finding in (json.loads(line) for line in lines if line.startswith("{"))}
    assert [part for part, finding in found.items() if not finding["works"]] == ["Reading a field"]
    assert "UI Automation is missing" in found["Reading a field"]["detail"]
    assert "much" in found["Model"]["detail"]


def test_the_shortcuts_windowless_command_starts_it_and_a_killed_app_leaves_the_keys(session, assistant, form):
    assistant.start_thanking()
    for process in session.processes("tests.desktop.wine.app"):
        process.kill()
    wait_for(lambda: not assistant.helper(), "the helper to end")
    session.press("Tab")
    form.expect("Thank you very mu\t")
    session.start(
        ["wine", "start", "/unix", PYTHON.with_name("pythonw.exe"), "-m", "tests.desktop.wine.app", "--launched"]
    )
    wait_for(assistant.helper, "the helper", 60)
    time.sleep(5)  # Wine takes the focus from Notepad for a program that starts.
    form.go_to("line")
    form.reset()
    session.type("Thank you very mu")
    assistant.retype_until_it_answers("u")
    time.sleep(READING_TIME)
    session.press("Tab")
    form.expect("Thank you very much ")


def test_a_second_start_opens_the_window_and_uninstall_takes_away_what_setup_adds(session, assistant, listener):
    def shortcuts():
        return sorted(session.user.rglob("Typing Assistant.lnk"), key=lambda path: len(path.parts))

    assert "already running" in session.command()
    wait_for(lambda: session.window("Typing Assistant settings"), "the settings")
    session.focus("Typing Assistant settings")
    session.press("Down")
    listener.sees(Off.AWAY)
    assert ApplicationFocused("python") not in listener.reports[-2:]
    session.command("setup")
    assert [path.parent.name.lower() for path in shortcuts()] == ["programs", "startup"]
    for text in (b"pythonw.exe", "-P -m assistant --launched".encode("utf-16-le")):
        assert text in shortcuts()[1].read_bytes()
    session.command("uninstall")
    assert shortcuts() == []
    wait_for(lambda: not session.processes("tests.desktop.wine.app"), "the app to end")
