"""The real app with the real model, in real editors, driven by real key events."""

import subprocess

import pytest

from tests.desktop.editor import EDITOR_COMMANDS
from tests.desktop.forms import TOOLKITS
from tests.desktop.forms.browsers import BROWSERS
from tests.desktop.session import stop
from tests.desktop.tray_app import READING_TIME_S
from tests.desktop.waiting import wait_for, wait_past, wait_until_idle


def first_pick_key(form):
    """The chord that picks the overlay's first item. A browser has its own use for Alt and a digit."""
    return "Ctrl+Shift+1" if form.toolkit in BROWSERS else "Alt+1"


@pytest.fixture(params=["gtk3", "qt", *BROWSERS])
def form(request, assistant, open_form):
    return open_form(request.param)


@pytest.mark.parametrize("editor", EDITOR_COMMANDS, indirect=True)
def test_a_completion_and_a_fix_are_accepted_with_tab(session, assistant, editor):
    assistant.start_thanking()
    session.press("Tab")
    assistant.type("for teh ")
    assistant.wait_for_overlay("Tab: teh → the")
    session.press("Tab")
    editor.expect("Thank you very much for the ")


def test_emoji_accents_and_text_after_the_caret_survive(session, assistant, form):
    session.press("F5", "Return", "E", "n", "d", "Up", "End")
    assistant.start_thanking()
    assistant.accept()
    assistant.type(",")
    form.expect("😀 é Thank you very much,\nEnd")  # A burst of keys could make a busy browser drop this edit.
    assistant.type(" and it's teh ")
    assistant.wait_for_overlay("Tab: teh → the")
    session.press(first_pick_key(form).lower())
    session.type("one")
    form.expect("😀 é Thank you very much, and it's the one\nEnd")


def test_the_applications_own_undo_leaves_no_half_word(session, assistant, editor):
    assistant.type("We recieved ")
    assistant.wait_for_overlay("Tab: recieved")
    session.press("Tab")
    editor.expect("We received ")
    session.press("ctrl+z")
    editor.expect("We  ")
    session.press("ctrl+z")
    editor.expect("We recieved ")


def test_the_sentence_is_fixed_and_undone_by_shortcuts(session, assistant, form):
    assistant.type("We recieved yuor parcle today.")
    session.press("alt+period")
    assistant.wait_for_overlay("Tab: We recieved received")
    session.press("Tab")
    form.expect("We received your parcel today.")
    session.press("alt+z")
    form.expect("We recieved yuor parcle today.")


def test_grammar_is_fixed_at_the_end_of_a_sentence(session, assistant, open_form):
    form = open_form("gtk3")
    assistant.type("My sister is teacher. ")
    assistant.wait_for_overlay("Tab: teacher → a teacher")
    session.press("Tab")
    form.expect("My sister is a teacher. ")


def test_a_space_after_an_accept_and_a_backspace_after_a_fix_act_as_ever(session, assistant, open_form):
    form = open_form("gtk4")
    assistant.start_thanking()
    assistant.accept()
    assistant.type(" for teh ")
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
    wait_past(READING_TIME_S)
    session.type("x")
    wait_for(lambda: form["text"].endswith("x"), "the letter")
    assert form["text"] in ("Thank you very much x", "Thank you very much for x")


def test_a_letter_typed_while_tab_is_still_down_arrives_once(session, assistant, form):
    assistant.start_thanking()
    session.on_screen("xdotool", "keydown", "--delay", "0", "Tab", "key", "--delay", "0", "f", "keyup", "Tab")
    wait_until_idle()  # The helper has caught the letter along with Tab. Until it sends it on, a key could overtake it.
    session.type("or")
    form.expect("Thank you very much for")


def test_keys_that_come_just_as_the_overlay_does_arrive_once(assistant, open_form, typist):
    form = open_form("gtk3")
    typist.type("Thanks fo\bor the\nnews ab\b\bso ", gap_s=(0.01, 0.25))
    form.expect("Thanks for the\nnews so ")


def test_tab_and_enter_after_a_finished_word_and_a_mention_reach_the_application(assistant, open_form, typist):
    form = open_form("gtk3")
    for text in ("Thanks", "\t\n", "\t", "@jo", "\t"):
        typist.type(text)
        wait_past(READING_TIME_S)
    form.expect("Thanks\t\n\t@jo\t")


@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_the_overlay_stands_at_the_caret_and_a_click_on_it_accepts(session, assistant, open_form, toolkit):
    def overlay_corner():
        assistant.start_thanking()
        assistant.wait_for_overlay_window()
        return session.corner(assistant.list_window())

    form = open_form(toolkit)
    upper = overlay_corner()
    session.press("c", "h", "Return", "Return", "Return")
    lower = overlay_corner()
    form_corner = session.corner(form.window)
    assert 70 < upper.x - form_corner.x < 200
    assert 15 < upper.y - form_corner.y < 130
    assert lower.x == pytest.approx(upper.x, abs=10)  # The word's start may be known only to within a letter.
    line_height = (lower.y - upper.y) / 3
    assert 12 < line_height < 24
    session.on_screen("xdotool", "mousemove", str(lower.x + 20), str(lower.y + 12), "click", "1")
    form.expect("Thank you very much\n\n\nThank you very much ")


def test_grey_text_shrinks_in_place_and_tab_takes_it(session, assistant, quiet_style, form):
    def grey_text_corner():
        assistant.wait_for_overlay("Tab: tomorrow")
        return session.corner(wait_for(assistant.grey_text_window, "the grey text"))

    assistant.type("I will call you tomo", interval_ms=120)
    first = grey_text_corner()
    assistant.type("r")
    second = grey_text_corner()
    assert (second.y, assistant.list_window()) == (first.y, "")
    assert 2 < second.x - first.x < 12
    session.press("Tab")
    form.expect("I will call you tomorrow ")


def test_the_fixes_of_earlier_lines_are_counted_and_reviewed(session, assistant, form):
    assistant.type("We recieved it.")
    session.press("Return")
    assistant.type("I saw teh dog. It")
    wait_for(lambda: "2 fixes" in assistant.overlay(), "the count")
    session.press("alt+semicolon")
    assistant.wait_for_overlay("Tab: Make these 2 fixes")
    assistant.accept()
    session.type(" ran")
    form.expect("We received it.\nI saw the dog. It ran")


def test_autocorrect_keeps_up_with_typing_and_backspace_undoes_it(session, autocorrect, form, typist):
    typist.type("Thank you for teh gift and for teh ")
    form.expect("Thank you for the gift and for the ")
    session.press("BackSpace")
    form.expect("Thank you for the gift and for teh ")


def test_ctrl_backspace_deletes_an_automatic_fix_and_does_not_undo_it(session, autocorrect, form, typist):
    typist.type("So teh ")
    form.expect("So the ")
    session.press("ctrl+BackSpace")
    form.expect("So ")


def test_an_added_word_is_in_the_dictionary(session, assistant, open_form):
    open_form("qt")
    assistant.type("We rode the skateboardz ")
    wait_for(lambda: "Alt+0: Add “skateboardz”" in assistant.overlay(), "the offer")
    wait_past(READING_TIME_S)
    session.press("alt+0")
    wait_for(lambda: assistant.profile.run("words").stdout == b"skateboardz\tadded\n", "the word")
    session.press("alt+z")
    wait_for(lambda: assistant.profile.run("words").stdout == b"", "the word to go")


def test_tab_leaves_a_one_line_field_and_a_digit_accepts_inside_it(session, assistant, form):
    first = first_pick_key(form)
    form.go_to("line")
    session.type(" indeed")
    session.press("Home")
    assistant.start_thanking(first)
    assistant.accept(first.lower())
    session.type(" for tomo")
    assistant.wait_for_overlay(f"{first}: tomorrow")
    session.press("End")
    assistant.type(" and tomo")
    assistant.wait_for_overlay("Right: tomorrow")
    assistant.accept("Right")
    assistant.type("very mu")
    assistant.wait_for_overlay("Right: mu")
    session.press("Tab", "x")
    form.expect("x", "password")
    assert form["line"] == "Thank you very much for tomo indeed and tomorrow very mu"


def test_an_image_on_the_clipboard_stays(session, assistant, form, tmp_path):
    image = tmp_path / "image.png"
    image.write_bytes(b"\x89PNG and so on")
    clipboard = ["xclip", "-selection", "clipboard", "-target", "image/png"]
    owner = session.start([*clipboard, "-quiet", image])
    wait_until_idle()
    assistant.start_thanking()
    session.press("Tab")
    form.expect("Thank you very much ")
    assert subprocess.check_output([*clipboard, "-out"], env=session.environment, timeout=10) == image.read_bytes()
    stop(owner)


@pytest.mark.parametrize("toolkit", BROWSERS)
def test_a_fix_in_a_browser_leaves_the_primary_selection(session, assistant, open_form, primary_selection, toolkit):
    form = open_form(toolkit)
    assistant.type("Teh ")
    assistant.wait_for_overlay("Tab: Teh → The")
    session.press("Tab")
    form.expect("The ")
    assert primary_selection() == "selected"


def test_the_tray_turns_it_off_and_on_in_an_application(session, assistant, open_form):
    form = open_form("gtk3")
    assistant.choose("o")
    session.type("Thank you very mu")
    assistant.expect_no_overlay()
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
    wait_until_idle()
    session.press("Tab")
    form.expect("Thank you very mu\t")
    assistant.choose("r")
    form.reset()
    assistant.start_thanking()
