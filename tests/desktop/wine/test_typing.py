"""The whole app under Wine, with the real model, in Notepad."""

import json

import pytest

from assistant.protocol.off import Off
from assistant.protocol.reports import ApplicationFocused
from tests.desktop import test_races, test_typing
from tests.desktop.sharing import by_name
from tests.desktop.test_secrets import PLAIN, SECRET, files_with, sentences, type_the_secret_in_each_password_field
from tests.desktop.waiting import wait_for, wait_until_idle
from tests.desktop.wine.session import APP_MODULE, PYTHON

pytestmark = pytest.mark.guest
globals().update(
    by_name(
        test_typing.test_emoji_accents_and_text_after_the_caret_survive,
        test_typing.test_the_sentence_is_fixed_and_undone_by_shortcuts,
        test_typing.test_a_space_after_an_accept_and_a_backspace_after_a_fix_act_as_ever,
        test_typing.test_a_held_tab_accepts_one_word,
        test_typing.test_two_quick_tabs_type_no_tab_and_keep_the_focus,
        test_typing.test_a_letter_typed_while_tab_is_still_down_arrives_once,
        test_typing.test_keys_that_come_just_as_the_overlay_does_arrive_once,
        test_typing.test_tab_and_enter_after_a_finished_word_and_a_mention_reach_the_application,
        test_typing.test_autocorrect_keeps_up_with_typing_and_backspace_undoes_it,
        test_typing.test_an_image_on_the_clipboard_stays,
    )
)


@pytest.fixture
def form(assistant, open_form):
    return open_form("notepad")


def test_a_completion_and_a_fix_are_accepted_with_tab(session, assistant, form):
    assistant.start_thanking()
    session.press("Tab")
    assistant.type("for teh ")
    assistant.wait_for_overlay("Tab: teh → the")
    session.press("Tab")
    form.expect("Thank you very much for the ")


def test_enter_takes_our_space_back(session, assistant, form):
    assistant.start_thanking()
    assistant.accept()
    session.press("Return")
    form.expect("Thank you very much\n")


def test_the_overlay_stands_at_the_caret_and_a_click_on_it_accepts(session, assistant, open_form):
    test_typing.test_the_overlay_stands_at_the_caret_and_a_click_on_it_accepts(session, assistant, open_form, "notepad")


@pytest.mark.slow
def test_200_automatic_fixes_garble_nothing_and_nine_in_ten_land(autocorrect, open_form, typist, dead_keys):
    test_races.test_200_automatic_fixes_garble_nothing_and_nine_in_ten_land(
        autocorrect, open_form, typist, dead_keys, "notepad"
    )


def test_tab_leaves_a_one_line_field_and_a_digit_accepts_inside_it(session, assistant, open_form):
    test_typing.test_tab_leaves_a_one_line_field_and_a_digit_accepts_inside_it(session, assistant, open_form("edit"))


def test_a_password_leaves_no_trace(session, assistant, open_form):
    assistant.configure(learning="true")
    form = open_form("edit")
    type_the_secret_in_each_password_field(session, assistant, form)
    form.reset()
    assistant.type(sentences(PLAIN), interval_ms=60)
    wait_for(lambda: files_with(PLAIN, session.data.iterdir()), "the plain word to be learned")
    assert files_with(SECRET, session.data.iterdir()) == []
    assert SECRET.lower() not in assistant.output.lower()


def test_doctor_names_what_wine_lacks(session, assistant):
    lines = session.command("doctor", "--jsonl").splitlines()
    found = {finding["part"]: finding for finding in (json.loads(line) for line in lines if line.startswith("{"))}
    assert [part for part, finding in found.items() if not finding["works"]] == ["Reading a field"]
    assert "UI Automation is missing" in found["Reading a field"]["detail"]
    assert "much" in found["Model"]["detail"]


def test_the_shortcuts_windowless_command_starts_it_and_a_killed_app_leaves_the_keys(session, assistant, form):
    assistant.start_thanking()
    for process in session.processes(APP_MODULE):
        process.kill()
    wait_for(lambda: not assistant.helper(), "the helper to end")
    session.press("Tab")
    form.expect("Thank you very mu\t")
    session.start(["wine", "start", "/unix", PYTHON.with_name("pythonw.exe"), "-m", APP_MODULE, "--launched"])
    wait_for(assistant.helper, "the helper", 60)
    # This start has no output to say when it is ready, and Wine detaches its processes from the test's.
    wait_until_idle(*session.processes("python"), *session.processes("wineserver"))
    form.go_to("line")  # Wine takes the focus from Notepad for a program that starts.
    form.reset()
    session.type("Thank you very mu")
    assistant.wait_for_overlay_window()
    session.press("Tab")
    form.expect("Thank you very much ")


def test_a_second_start_opens_the_window_and_uninstall_takes_away_what_setup_adds(session, assistant, listener):
    def shortcuts():
        return sorted(session.user.rglob("Typing Assistant.lnk"), key=lambda path: len(path.parts))

    assert "already running" in session.command()
    session.focus("Typing Assistant settings")
    session.press("Down")
    listener.sees(Off.AWAY)
    focused = [report.application for report in listener.reports[-2:] if isinstance(report, ApplicationFocused)]
    assert "python" not in [application.key for application in focused]
    session.command("setup")
    in_start_menu, at_login = shortcuts()
    assert in_start_menu.parent.name.lower() == "programs"
    assert at_login.parent.name.lower() == "startup"
    for text in (b"pythonw.exe", "-P -m assistant --launched".encode("utf-16-le")):
        assert text in at_login.read_bytes()
    session.command("uninstall")
    assert shortcuts() == []
    wait_for(lambda: not session.processes(APP_MODULE), "the app to end")
