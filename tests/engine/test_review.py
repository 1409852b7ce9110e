"""The count of fixes that earlier sentences have left, their review, the added word, and the menu of actions."""

from functools import partial

import pytest

from assistant.engine.requested_lists import MOST_REVIEWED_FIXES
from assistant.protocol.off import Off
from assistant.protocol.reports import FieldRead
from assistant.protocol.snapshot import NOWHERE, Snapshot
from assistant.service.requests import Purpose, SuggestionResult, Unchecked
from assistant.settings.defaults import settings_with

TWO_SLIPS = "We recieved it. I saw teh dog.<Enter>It"


@pytest.fixture
def screen(screen):
    return partial(screen, style="adaptive")


def test_fixes_are_counted_once_the_next_sentence_or_line_begins(screen):
    assert screen().type("We recieved it. It<wait>").overlay == ["Alt+; 1 fix"]
    assert screen().type(f"{TWO_SLIPS}<wait>").overlay == ["Alt+; 2 fixes"]


def test_one_shortcut_lists_them_one_key_makes_them_and_one_undoes_them(screen):
    field = screen().type(f"{TWO_SLIPS}<Alt+;><0.4>")
    assert field.overlay[:3] == [
        "Tab Make these 2 fixes",
        "Alt+2 We recieved received it. I saw teh",
        "Alt+3 it. I saw teh the dog.",
    ]
    assert field.type("<Tab><wait>").text == "We received it. I saw the dog.\nIt"
    assert not [entry for entry in field.overlay if "fix" in entry]
    assert field.type("<Alt+Z>").text == "We recieved it. I saw teh dog.\nIt"


def test_the_review_goes_on_after_one_fix_is_picked(screen):
    field = screen().type(f"{TWO_SLIPS}<Alt+;><0.4><Alt+3>")
    assert field.overlay[0] == "Tab We recieved received it. I saw the"


def test_the_count_the_review_and_its_undo_reach_beyond_the_snapshot(screen):
    filler = "It is fine. " * 150
    field = screen(style="quiet").type("I realy saw teh dog. ")
    for sentence in filler.split(". ")[:-1]:
        field.before += f"{sentence}. "
        field.report()
    assert field.window_start > 0
    assert field.type("We recieved it. So<wait>").overlay == ["Alt+; 3 fixes"]
    assert field.type("<Alt+;><0.4><Alt+2><0.4>").highlighted == "Tab Make these 2 fixes"
    assert field.type("<Tab><wait>").text == f"I really saw the dog. {filler}We received it. So"
    assert not [entry for entry in field.overlay if "fix" in entry]
    assert field.type(" it<Alt+Z>").text == f"I really saw teh dog. {filler}We recieved it. So it"


@pytest.mark.parametrize(("earlier_fields", "overlay"), [(("empty", "first"), ["Alt+; 1 fix"]), ((), [])])
def test_the_count_goes_on_in_a_new_paragraph_and_not_in_another_field(screen, earlier_fields, overlay):
    field = screen().type("I saw teh dog.")
    field.field = "second"
    field.earlier_fields = earlier_fields
    field.before = ""
    field.report()
    field.leave(Off.AWAY)  # As Chromium does on Wayland.
    field.report()
    assert field.type("It<wait>").overlay == overlay


def test_a_fix_that_was_turned_down_stays_so_in_the_next_paragraph(screen):
    field = screen().type("I saw teh <wait><Esc>dog.")
    field.field = "second"
    field.earlier_fields = ("first",)
    field.before = ""
    field.report()
    field.helper_is_busy = True
    whole = Snapshot(0, "second", "editor", True, -16, "I saw teh dog.\n\n", "", NOWHERE)
    field.type("<Alt+;>").engine.handle(FieldRead(whole))
    assert field.type("<0.4>").overlay[0].endswith("I saw teh the dog. (turned down)")


def test_typing_ends_the_undo_of_a_fix_after_the_caret(screen):
    rest = "\n" + "It is fine. " * 60 + "My mother and I saw {} cat."
    field = screen("Hello. |" + rest.format("teh")).type("<Alt+;><0.4><Tab><wait>So it is good. <Alt+Z>")
    assert (field.text, field.delivered) == ("Hello. So it is good. " + rest.format("the"), ["Alt+Z"])


def test_a_field_that_cannot_be_read_whole_says_so(screen):
    field = screen(TWO_SLIPS)
    field.helper_is_busy = True
    field.type("<Alt+;>").engine.handle(FieldRead(None))
    assert field.overlay == ["The text could not be read"]


def test_a_key_ends_a_review_whose_field_is_still_being_read(screen):
    field = screen(TWO_SLIPS)
    field.helper_is_busy = True
    field.type("<Alt+;>s")
    field.helper_is_busy = False
    field.settle()
    assert field.last_request.purpose is Purpose.TYPING


def test_a_fix_that_cannot_be_made_is_named_and_does_not_block_the_others(screen):
    field = screen(TWO_SLIPS)
    field.ignores_edits = True
    assert field.type("<Alt+;><0.4><Tab>").overlay[-1] == "These could not be made together. Take them one by one"
    assert field.type("<0.4><Tab>").overlay[-1] == "“recieved” could not be changed here"
    field.ignores_edits = False
    assert field.type("<0.4><Tab>").text == TWO_SLIPS.replace("teh", "the")


def test_a_long_review_says_how_much_it_is_checking(screen):
    field = screen("It is fine. " * 400)
    field.worker_is_busy = True
    assert field.type("<Alt+;>").overlay == ["Checking 1,200 words…"]


def test_a_click_on_the_count_opens_the_review(screen):
    field = screen().type(f"{TWO_SLIPS}<wait>")
    field.engine.handle(field.items[0])
    assert field.type("<wait>").highlighted == "Tab Make these 2 fixes"


def test_no_fix_is_made_that_the_review_has_not_listed(screen):
    field = screen("I saw teh dog. " * 9).type("<Alt+;><0.4>")
    assert field.overlay[-1] == f"{9 - MOST_REVIEWED_FIXES} more after these are done"
    assert field.type("<Tab><0.05><Tab>").text.count("teh") == 9 - MOST_REVIEWED_FIXES
    assert field.type("<0.4><Tab>").text == "I saw the dog. " * 9


def test_a_tab_that_comes_while_the_review_is_checking_is_dropped(screen):
    field = screen(TWO_SLIPS)
    field.worker_is_busy = True
    assert (field.type("<Alt+;><1.0><Tab>").overlay, field.text) == (["Checking…"], TWO_SLIPS)
    assert field.type("<Esc><Tab>").text == f"{TWO_SLIPS}\t"


def test_a_fix_that_was_turned_down_is_listed_last_and_not_made_with_the_rest(screen):
    field = screen().type("I saw teh dog<wait><Esc>. We recieved it. It<Alt+;><0.4>")
    assert field.overlay[1] == "Alt+2 I saw teh the dog. We recieved (turned down)"
    assert field.type("<Tab>").text == "I saw teh dog. We received it. It"


def test_esc_turns_the_count_down(screen):
    assert screen().type(f"{TWO_SLIPS}<wait><Esc> is<wait>").content is None


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Ich bin gleich da und wir gehen.", "Not checked: this does not look like English"),
        ("", "No text here to check"),
    ],
)
@pytest.mark.parametrize("shortcut", ["<Alt+.>", "<Alt+;>"])
def test_a_check_claims_no_more_than_it_did(screen, text, note, shortcut):
    assert screen(text).type(shortcut).overlay == [note]


@pytest.mark.parametrize(
    ("keys", "checked"), [("<Alt+.>", "this sentence"), ("<Alt+;>", "the 5 words around the caret")]
)
def test_a_check_that_finds_nothing_says_what_it_covered(screen, keys, checked):
    (note,) = screen("Hello. We received your parcel.").type(keys).overlay
    assert note == f"No spelling errors found in {checked}. Grammar is checked only in part"


def test_a_word_with_no_fix_is_named(screen):
    field = screen("We saw the flombrix there.")
    assert field.type("<Alt+.>").overlay == ["Alt+, No fix found for “flombrix”. Other spellings"]
    assert field.type("<Alt+;>").overlay == ["No fix found for “flombrix”"]


def test_the_review_leaves_a_word_alone_that_is_still_being_typed(screen):
    assert screen().type("I recieved it. We wi<Alt+;><0.4><Tab>").text == "I received it. We wi"


def test_a_fix_that_is_left_far_behind_joins_the_count_and_frees_tab(screen):
    field = screen().type("I sent teh long report to the whole team and I will call you tomo<wait>")
    assert field.overlay == ["Tab tomorrow", "Alt+; 1 fix"]


def test_a_check_that_crashed_says_so(screen):
    field = screen("We recieved it.")
    field.worker_is_busy = True
    field.type("<Alt+.>").engine.handle(SuggestionResult(field.last_request, unchecked=Unchecked.FAULT))
    assert field.overlay == ["Not checked, because of a fault"]


@pytest.mark.parametrize("typed", ["We recieved ", "Thank you for teh "])
def test_a_plain_slip_is_not_offered_for_the_dictionary(screen, typed):
    assert [entry for entry in screen().type(f"{typed}<0.7>").overlay if "Add" in entry] == []


def test_an_added_word_is_named_confirmed_and_undone(screen):
    field = screen().type("I saw the brd<Alt+,>")
    assert field.overlay[-1] == "Alt+0 Add “brd” to my words"
    assert field.type("<Alt+0>").overlay[-1] == "Alt+Z Added “brd”. Undo"
    assert field.dictionary.words() == ["brd"]
    assert field.type("<Alt+Z>").overlay == ["Removed “brd” from your words"]
    assert (field.dictionary.words(), field.text) == ([], "I saw the brd")


def test_a_slow_typist_needs_no_chord(screen):
    field = screen(**vars(settings_with({"slow_typist": True})))
    field.type("We recieved it. I look forw<wait>")
    assert [chord for item in field.items for chord in item.keys if chord.modifiers] == []
    assert field.type("<F10><F12>").overlay == [
        "F1 Fix the sentence",
        "F2 Review the text",
        "F3 Other spellings",
        "F4 Undo",
        "F5 Pause",
    ]
    assert field.type("<F4>").text == "We recieved it. I look forw"
    assert field.type("ard<F12><F2><0.4><F1>").text == "We received it. I look forward"
