"""These keys in, this text on screen: suggestions, the added space, and whose key Tab is."""

import pytest

from assistant.protocol.off import Off
from assistant.settings.chord import Chord

THANKS = "Thank you very mu<wait>"


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        (f"{THANKS}<Tab>for teh <wait><Tab>", "Thank you very much for the "),
        (f"{THANKS}<Alt+1>", "Thank you very much "),
        ("Thank you very <wait><Tab>", "Thank you very much "),
        ("I will call you tom<wait><Tab>", "I will call you tomorrow "),
        ("Tomo<wait><Tab>", "Tomorrow "),
        ("SEE YOU TOMO<wait><Tab>", "SEE YOU TOMORROW "),
        ("It’s late and I don<wait><Tab>", "It’s late and I don’t "),
        ("😀 Thank you very mu<wait><Tab>", "😀 Thank you very much "),
        (f"{THANKS}<Tab><Alt+Z>", "Thank you very mu"),
        (f"{THANKS}<Tab>for that<Alt+Z>", "Thank you very mu for that"),
        (f"{THANKS}<Tab> <Alt+Z>", "Thank you very mu "),
        (f"{THANKS}<Tab>,<Alt+Z>", "Thank you very mu,"),
        ("I will call you tomr<wait><Tab>", "I will call you tomorrow "),
        ("It is very imprt<wait><Tab>", "It is very important "),
        (f"{THANKS}<Tab><Backspace>", "Thank you very much"),
    ],
)
def test_accepting(screen, keys, text):
    assert screen().type(keys).text == text


@pytest.mark.parametrize("mark", [*" .,;:!?)'-/\n"])
def test_the_next_key_takes_our_space_back(screen, mark):
    assert screen().type(f"{THANKS}<Tab>{mark}").text == f"Thank you very much{mark}"


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        (f"{THANKS}<Tab>(", "Thank you very much ("),
        (f'{THANKS}<Tab>"', 'Thank you very much "'),
        (f'"{THANKS}<Tab>"', '"Thank you very much"'),
        (f"{THANKS}<Tab> ,", "Thank you very much ,"),
        ("Thank you very much ,", "Thank you very much ,"),
        ("Thank you for teh <wait><Tab>,", "Thank you for the ,"),
    ],
)
def test_only_our_own_space_is_taken_back(screen, keys, text):
    assert screen().type(keys).text == text


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("Thanks<wait><Tab>", "Thanks\t"),
        ("Hello<Enter><wait><Tab>", "Hello\n\t"),
        ("Hello,<wait><Tab>", "Hello,\t"),
        ("Ask @jo<wait><Tab>", "Ask @jo\t"),
        ("See #tomo<wait><Tab>", "See #tomo\t"),
        ("Open /usr/sha<wait><Tab>", "Open /usr/sha\t"),
        ("Well :smi<wait><Tab>", "Well :smi\t"),
        ("Tomo<Tab>", "Tomo\t"),
        (f"{THANKS}<Esc><Tab>", "Thank you very mu\t"),
        (f"{THANKS}<9.0><Tab>", "Thank you very mu\t"),
    ],
)
def test_tab_stays_the_applications(screen, keys, text):
    assert screen().type(keys).text == text


def test_a_digit_picks_its_item_and_other_digits_are_not_taken(screen):
    field = screen().type("I would like to s<wait><Alt+4>")
    second = field.overlay[1].removeprefix("Alt+2 ")
    assert field.type("<Alt+2>").text == f"I would like to {second} "
    assert field.delivered == ["Alt+4"]


def test_two_quick_tabs_accept_two_words(screen):
    assert screen().type(f"{THANKS}<Tab><0.04><Tab>").text == "Thank you very much for "


@pytest.mark.parametrize("busy", ["worker_is_busy", "helper_is_busy"])
def test_a_second_tab_that_comes_too_early_is_dropped(screen, busy):
    field = screen().type(THANKS)
    setattr(field, busy, True)
    field.type("<Tab><0.04><Tab>")
    setattr(field, busy, False)
    assert field.type("<wait>").text == "Thank you very much "


def test_keys_typed_while_the_edit_is_on_its_way_follow_it(screen):
    field = screen().type(THANKS)
    field.helper_is_busy = True
    field.type("<Tab>fo")
    field.helper_is_busy = False
    assert field.type("<wait>r").text == "Thank you very much for"


@pytest.mark.parametrize(("keys", "text"), [("c<Tab>", "Thank you very much "), ("d<Tab>", "Thank you very mud\t")])
def test_a_late_answer_is_accepted_only_if_it_still_fits(screen, keys, text):
    field = screen().type(THANKS)
    field.worker_is_busy = True
    assert field.type(keys).text == text


@pytest.mark.parametrize(("typed", "later"), [("I saw teh ", "\n"), ("I saw ", "@jo"), ("Than", "ks")])
def test_an_overlay_that_is_out_of_date_steals_no_tab(screen, typed, later):
    field = screen().type(f"{typed}<wait>")
    field.worker_is_busy = True
    assert field.type(f"{later}<Tab>").text == f"{typed}{later}\t"


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("Thank you very | for it", "Thank you very much for it"),
        ("Thank you very |indeed", "Thank you very much indeed"),
        ("Thank you very |.", "Thank you very much."),
        ("**Thank you very |**", "**Thank you very much**"),
    ],
)
def test_inside_a_text_no_space_is_doubled(screen, text, result):
    assert screen(text).type("mu<wait><Tab>").text == result


def test_inside_a_word_nothing_is_offered(screen):
    assert screen("Thank you very |ch").type("mu<wait>").overlay == []


def test_an_ignored_edit_is_not_tried_again(screen):
    field = screen().type(THANKS)
    field.ignores_edits = True
    field.type("<Tab><2.0>")
    assert (field.text, field.edits_asked, field.overlay) == ("Thank you very mu", 1, [])


def test_the_overlay_goes_when_the_caret_or_the_focus_does(screen):
    assert screen().type(THANKS).click(3).overlay == []
    field = screen().type(THANKS)
    field.leave(Off.PASSWORD)
    assert (field.overlay, field.status) == ([], "Off in a password field")
    assert field.type("<Alt+1><Alt+.>").delivered[0] == "Alt+1"


def test_a_selection_is_left_alone(screen):
    field = screen().type(THANKS)
    field.selected = True
    field.report()
    assert (field.overlay, field.type("<Alt+.>").delivered) == ([], ["Alt+."])


def test_each_taken_key_is_either_kept_or_given_back(screen):
    field = screen().type(f"{THANKS}<Esc><Esc>")
    assert (field.kept, field.delivered) == (["Esc"], ["Esc"])


def test_esc_is_ours_only_while_the_overlay_shows_or_has_just_gone(screen):
    assert screen().type(f"{THANKS}<Esc>").delivered == []
    assert screen().type(f"{THANKS}<Esc><Esc>").delivered == ["Esc"]
    assert screen().type("Thank you very <5.6><Esc>").delivered == []
    assert screen().type("Thank you very <6.0><Esc>").delivered == ["Esc"]


def test_a_click_accepts(screen):
    field = screen().type(THANKS)
    field.engine.handle(field.items[0])
    assert field.type("<wait>").text == "Thank you very much "


def test_keys_can_be_rebound(screen):
    field = screen(key_accept=Chord("Right"), key_pick="Ctrl")
    assert field.type(f"{THANKS}<Right><wait><Ctrl+1>").text == "Thank you very much for "


def test_another_language_gets_no_overlay_after_its_second_word(screen):
    field = screen().type("ich bin")
    for key in " gleich da":
        assert field.type(f"{key}<1.0>").overlay == []
    assert field.text == "ich bin gleich da"


def test_a_phrase_is_accepted_whole_or_a_word_at_a_time(screen):
    field = screen().type("I look forw<wait>")
    assert field.overlay[-1].startswith("Alt+Right forward to")
    phrase = field.overlay[-1].removeprefix("Alt+Right ")
    assert field.type("<Alt+Right>").text == f"I look {phrase} "
    assert screen().type("I look forw<wait><Tab><Tab>").text == "I look forward to "
    assert screen(phrases=False).type("I look forw<wait><Alt+Right>").delivered == ["Alt+Right"]


def test_the_options_for_suggestions(screen):
    assert len(screen(suggestions=5).type("Yesterday I bought a b").overlay) == 5
    assert screen(suggestions=0).type(THANKS).overlay == []
    assert screen(show_probabilities=True).type(THANKS).overlay[0] in ("Tab much 100%", "Tab much 99%")
    assert screen().type("It is one of ").overlay[0] == "Tab the"
    assert "Tab the" not in screen(common_words=False).type("It is one of ").overlay
    assert "Tab bullshit" not in screen().type("That is bullsh").overlay
    assert screen(offensive_words=True).type("That is bullsh").overlay[0] == "Tab bullshit"


def test_esc_stays_ours_while_the_overlay_changes(screen):
    field = screen().type("I will call you <wait>q<Esc>")
    assert (field.overlay, field.delivered) == ([], [])


def test_a_second_tab_that_waited_for_a_slow_edit_is_not_typed(screen):
    field = screen().type("Thank you very mu<wait>")
    field.helper_is_busy = True
    field.type("<Tab><0.8>")
    field.helper_is_busy = False
    field.worker_is_busy = True
    field.settle()
    assert "\t" not in field.type("<Tab>").text


def test_a_text_of_one_no_break_space_is_no_fault(screen):
    assert screen().type("\u00a0<wait><Tab>").text == "\u00a0\t"
