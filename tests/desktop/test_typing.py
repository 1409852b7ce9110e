"""The real app with the real model, in real editors, driven by real key events."""

import os
import signal
import time

from tests.desktop.session import READING_TIME, Assistant, wait_for


def start_thanking(session, assistant):
    session.type("Thank you very mu")
    assistant.wait_for_overlay("Tab: much")


def test_a_completion_and_a_fix_are_accepted_with_tab(session, assistant, editor):
    start_thanking(session, assistant)
    session.press("Tab")
    session.type("for teh ")
    assistant.wait_for_overlay("Tab: teh → the")
    session.press("Tab")
    editor.expect("Thank you very much for the ")


def test_emoji_accents_and_text_after_the_caret_survive(session, assistant, editor):
    session.type("😀 café", delay=120)
    session.press("Return")
    session.type("The end.")
    session.press("Up", "End")
    session.type(". Thank you very mu")
    assistant.wait_for_overlay("Tab: much")
    session.press("Tab")
    time.sleep(READING_TIME)
    session.type(", and it’s teh ", delay=120)
    assistant.wait_for_overlay("Tab: teh → the")
    session.press("alt+1")
    session.type("one")
    editor.expect("😀 café. Thank you very much, and it’s the one\nThe end.")


def test_the_applications_own_undo_leaves_no_half_word(session, assistant, editor):
    session.type("We recieved ")
    assistant.wait_for_overlay("Tab: recieved")
    session.press("Tab")
    editor.expect("We received ")
    session.press("ctrl+z")
    editor.expect("We  ")
    session.press("ctrl+z")
    editor.expect("We recieved ")


def test_the_sentence_is_fixed_and_undone_by_shortcuts(session, assistant, editor):
    session.type("We recieved yuor parcle today.")
    session.press("alt+period")
    assistant.wait_for_overlay("Tab: We recieved received")
    session.press("Tab")
    editor.expect("We received your parcel today.")
    session.press("alt+z")
    editor.expect("We recieved yuor parcle today.")


def test_a_held_tab_accepts_one_word(session, assistant, editor):
    start_thanking(session, assistant)
    session.run("xdotool", "keydown", "Tab", "sleep", "1.5", "keyup", "Tab")
    editor.expect("Thank you very much ")


def test_a_letter_typed_while_tab_is_still_down_arrives_once(session, assistant, editor):
    start_thanking(session, assistant)
    session.run("xdotool", "keydown", "--delay", "0", "Tab", "key", "--delay", "0", "f", "keyup", "Tab")
    session.type("or")
    editor.expect("Thank you very much for")


def test_the_overlay_stands_at_the_caret_and_a_click_on_it_accepts(session, assistant, editor):
    def corner():
        start_thanking(session, assistant)
        return session.corner(session.window("Typing Assistant suggestions"))

    x, y = corner()
    session.press("c", "h", "Return", "Return", "Return")
    lower_x, lower_y = corner()
    assert 80 < x - session.corner(editor.window)[0] < 200
    assert 15 < y - session.corner(editor.window)[1] < 130
    assert lower_x == x
    assert 3 * 12 < lower_y - y < 3 * 24
    session.run("xdotool", "mousemove", str(x + 50), str(lower_y + 12), "click", "1")
    editor.expect("Thank you very much\n\n\nThank you very much ")


def test_autocorrect_keeps_up_with_typing_and_backspace_undoes_it(session, profile, open_editor):
    assert profile.run("config", "autocorrect", "true").returncode == 0
    Assistant(session, profile).wait_until_it_says("Ready")
    editor = open_editor("mousepad")
    session.type("Thank you for teh gift and for teh ")
    editor.expect("Thank you for the gift and for the ")
    session.press("BackSpace")
    editor.expect("Thank you for the gift and for teh ")


def test_an_added_word_is_in_the_dictionary(session, assistant, profile, open_editor):
    open_editor("qt")
    session.type("We sell the best coffe ")
    assistant.wait_for_overlay("Tab: coffe → coffee")
    session.press("alt+0")
    wait_for(lambda: profile.run("words").stdout == b"coffe\tadded\n", "the word")


def test_tab_leaves_a_one_line_field_and_alt_1_accepts_inside_it(session, assistant, open_editor):
    editor = open_editor("qt")
    session.press("F3")
    session.type(" indeed")
    session.press("Home")
    session.type("Thank you very mu")
    assistant.wait_for_overlay("Alt+1: much")
    session.press("alt+1")
    time.sleep(READING_TIME)
    session.type(" for tomo")
    assistant.wait_for_overlay("Alt+1: tomorrow")
    session.press("Tab")
    session.type("x")
    editor.expect("|Thank you very much for tomo indeed|x")


def test_a_password_field_stays_off_even_once_its_text_is_shown(session, assistant, open_editor):
    editor = open_editor("qt")
    for key in ("F4", "F5"):
        session.press(key)
        session.type(" Thank you very mu")
        time.sleep(1)
        assert assistant.overlay() == ""
    editor.expect("|| Thank you very mu Thank you very mu")


def test_pause_and_quit_from_the_tray(session, assistant, open_editor):
    editor = open_editor("qt")
    helper = assistant.helper()
    assistant.open_menu()
    session.press("p")
    session.type("Thank you very mu")
    time.sleep(1)
    session.press("Tab")
    editor.expect("Thank you very mu\t")

    assistant.open_menu()
    session.press("p")
    time.sleep(READING_TIME)
    session.press("ctrl+a", "BackSpace")
    start_thanking(session, assistant)
    assistant.open_menu()
    session.press("q")
    assert assistant.process.wait(30) == 0
    wait_for(lambda: not session.is_running(helper), "the helper to end")


def test_the_keyboard_works_when_the_assistant_is_frozen_or_killed(session, assistant, open_editor):
    editor = open_editor("mousepad")
    start_thanking(session, assistant)
    helper = assistant.helper()
    for process in (helper, assistant.process.pid):
        os.kill(process, signal.SIGSTOP)
    session.type("ch")
    editor.expect("Thank you very much")

    os.kill(helper, signal.SIGCONT)
    assistant.process.kill()
    wait_for(lambda: not session.is_running(helper), "the helper to end")
    session.press("Tab")
    editor.expect("Thank you very much\t")
