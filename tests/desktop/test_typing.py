"""The real app with the real model, in real editors, driven by real key events."""

import subprocess
import time

import pytest

from tests.desktop.forms import TOOLKITS
from tests.desktop.session import READING_TIME, Editor, stop, wait_for

PICK = {"chromium": "Ctrl+Shift"}


@pytest.fixture(params=["gtk3", "qt", "chromium"])
def form(request, assistant, open_form):
    return open_form(request.param)


@pytest.fixture
def editor(request, session, assistant, tmp_path):
    opened = Editor(session, getattr(request, "param", "mousepad"), tmp_path / f"{tmp_path.name}.txt")
    yield opened
    stop(opened.process)


@pytest.mark.parametrize("editor", Editor.COMMANDS, indirect=True)
def test_a_completion_and_a_fix_are_accepted_with_tab(session, assistant, editor):
    assistant.start_thanking()
    session.press("Tab")
    session.type("for teh ")
    assistant.wait_for_overlay("Tab: teh → the")
    session.press("Tab")
    editor.expect("Thank you very much for the ")


def test_emoji_accents_and_text_after_the_caret_survive(session, assistant, form):
    session.press("F5", "Return", "E", "n", "d", "Up", "End")
    assistant.start_thanking()
    session.press("Tab")
    time.sleep(READING_TIME)
    session.type(", and it's teh ")
    assistant.wait_for_overlay("Tab: teh → the")
    session.press(f"{PICK.get(form.toolkit, 'Alt')}+1".lower())
    session.type("one")
    form.expect("😀 é Thank you very much, and it's the one\nEnd")


def test_the_applications_own_undo_leaves_no_half_word(session, assistant, editor):
    session.type("We recieved ")
    assistant.wait_for_overlay("Tab: recieved")
    session.press("Tab")
    editor.expect("We received ")
    session.press("ctrl+z")
    editor.expect("We  ")
    session.press("ctrl+z")
    editor.expect("We recieved ")


def test_the_sentence_is_fixed_and_undone_by_shortcuts(session, assistant, form):
    session.type("We recieved yuor parcle today.")
    session.press("alt+period")
    assistant.wait_for_overlay("Tab: We recieved received")
    session.press("Tab")
    form.expect("We received your parcel today.")
    session.press("alt+z")
    form.expect("We recieved yuor parcle today.")


def test_a_space_after_an_accept_and_a_backspace_after_a_fix_act_as_ever(session, assistant, open_form):
    form = open_form("gtk4")
    assistant.start_thanking()
    session.press("Tab")
    time.sleep(READING_TIME)
    session.type(" for teh ")
    assistant.wait_for_overlay("Tab: teh → the")
    session.press("Tab")
    form.expect("Thank you very much for the ")
    session.press("BackSpace")
    form.expect("Thank you very much for the")


def test_a_held_tab_accepts_one_word(session, assistant, form):
    assistant.start_thanking()
    session.on_screen("xdotool", "keydown", "Tab", "sleep", "1", "keyup", "Tab")
    form.expect("Thank you very much ")


def test_two_quick_tabs_type_no_tab_and_keep_the_focus(session, assistant, form):
    assistant.start_thanking()
    session.on_screen("xdotool", "key", "--delay", "50", "Tab", "Tab")
    time.sleep(READING_TIME)
    session.type("x")
    wait_for(lambda: form["text"].endswith("x"), "the letter")
    assert form["text"] in ("Thank you very much x", "Thank you very much for x")


def test_a_letter_typed_while_tab_is_still_down_arrives_once(session, assistant, form):
    assistant.start_thanking()
    session.on_screen("xdotool", "keydown", "--delay", "0", "Tab", "key", "--delay", "0", "f", "keyup", "Tab")
    session.type("or")
    form.expect("Thank you very much for")


def test_keys_that_come_just_as_the_overlay_does_arrive_once(assistant, open_form, typist):
    form = open_form("gtk3")
    typist.type("Thanks fo\bor the\nnews ab\b\bso ", gap=(0.01, 0.25))
    form.expect("Thanks for the\nnews so ")


def test_tab_and_enter_after_a_finished_word_and_a_mention_reach_the_application(assistant, open_form, typist):
    form = open_form("gtk3")
    for text in ("Thanks", "\t\n", "\t", "@jo", "\t"):
        typist.type(text)
        time.sleep(READING_TIME)
    form.expect("Thanks\t\n\t@jo\t")


@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_the_overlay_stands_at_the_caret_and_a_click_on_it_accepts(session, assistant, open_form, toolkit):
    def corner():
        assistant.start_thanking()
        return session.corner(session.window("Typing Assistant suggestions"))

    form = open_form(toolkit)
    x, y = corner()
    session.press("c", "h", "Return", "Return", "Return")
    lower_x, lower_y = corner()
    assert 80 < x - session.corner(form.window)[0] < 200
    assert 15 < y - session.corner(form.window)[1] < 130
    assert lower_x == x
    assert 3 * 12 < lower_y - y < 3 * 24
    session.on_screen("xdotool", "mousemove", str(x + 50), str(lower_y + 12), "click", "1")
    form.expect("Thank you very much\n\n\nThank you very much ")


def test_autocorrect_keeps_up_with_typing_and_only_a_plain_backspace_undoes_it(
    request, session, assistant, form, typist
):
    assistant.configure(autocorrect="true")
    request.addfinalizer(lambda: assistant.configure(autocorrect="false"))
    typist.type("Thank you for teh gift and for teh ")
    form.expect("Thank you for the gift and for the ")
    session.press("BackSpace")
    form.expect("Thank you for the gift and for teh ")
    form.reset()
    typist.type("So teh ")
    form.expect("So the ")
    session.press("ctrl+BackSpace")
    form.expect("So ")


def test_an_added_word_is_in_the_dictionary(session, assistant, open_form):
    open_form("qt")
    session.type("We sell the best coffe ")
    assistant.wait_for_overlay("Tab: coffe → coffee")
    session.press("alt+0")
    wait_for(lambda: assistant.profile.run("words").stdout == b"coffe\tadded\n", "the word")


def test_tab_leaves_a_one_line_field_and_a_digit_accepts_inside_it(session, assistant, form):
    first = f"{PICK.get(form.toolkit, 'Alt')}+1"
    form.go_to("line")
    session.type(" indeed")
    session.press("Home")
    assistant.start_thanking(first)
    session.press(first.lower())
    time.sleep(READING_TIME)
    session.type(" for tomo")
    assistant.wait_for_overlay(f"{first}: tomorrow")
    session.press("Tab", "x")
    form.expect("x", "password")
    assert form["line"] == "Thank you very much for tomo indeed"


def test_an_image_on_the_clipboard_stays(session, assistant, form, tmp_path):
    image = tmp_path / "image.png"
    image.write_bytes(b"\x89PNG and so on")
    clipboard = ["xclip", "-selection", "clipboard", "-target", "image/png"]
    owner = session.start([*clipboard, "-quiet", image])
    assistant.start_thanking()
    session.press("Tab")
    form.expect("Thank you very much ")
    assert subprocess.check_output([*clipboard, "-out"], env=session.environment, timeout=10) == image.read_bytes()
    stop(owner)


def test_a_fix_in_a_browser_leaves_the_primary_selection_alone(session, assistant, open_form, tmp_path):
    form = open_form("chromium")
    (tmp_path / "selected").write_text("selected")
    owner = session.start(["xclip", "-quiet", tmp_path / "selected"])
    session.type("Teh ")
    assistant.wait_for_overlay("Tab: Teh → The")
    session.press("Tab")
    form.expect("The ")
    assert session.run("xclip", "-out") == "selected"
    stop(owner)


def test_the_tray_turns_it_off_and_on_in_an_application(session, assistant, open_form):
    form = open_form("gtk3")
    assistant.choose("o")
    session.type("Thank you very mu")
    time.sleep(READING_TIME)
    session.press("Tab")
    form.expect("Thank you very mu\t")
    assistant.choose("o")
    form.reset()
    assistant.start_thanking()


def test_the_shortcut_pauses_and_the_tray_resumes(session, assistant, open_form):
    form = open_form("qt")
    assistant.start_thanking()
    session.press("alt+super+p")
    wait_for(lambda: not assistant.overlay(), "the overlay to go", 2)
    session.press("Tab")
    form.expect("Thank you very mu\t")
    assistant.choose("r")
    form.reset()
    assistant.start_thanking()
