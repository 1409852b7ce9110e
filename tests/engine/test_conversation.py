"""A reply is suggested from the conversation, whose names are left alone and which is never learned."""

import pytest

from assistant.protocol.off import Off
from assistant.service.requests import Purpose

# The speller takes this name for a slip.
NAME = "Benjamen"
MESSAGE = f"Could you ask {NAME} about the tortoise?"
# Lines whose first word is all but certain.
CHORUS = "Thanks for the tea.\nThanks for the cake.\nThanks for the lift.\nThanks for the book."


def is_offered(field, word):
    return any(item.text == word for item in field.items)


def test_a_quote_after_the_caret_is_used_before_the_desktop_has_read_on(screen):
    assert not is_offered(screen().type("I asked about the to<wait>"), "tortoise")
    assert is_offered(screen(f"|\n> {MESSAGE}").type("I asked about the to<wait>"), "tortoise")


def test_the_model_reads_the_conversation_before_the_first_key_and_nothing_is_shown(screen):
    field = screen().surround(messages=MESSAGE)
    assert (field.last_request.purpose, field.type("<1.0>").overlay) == (Purpose.READ_AHEAD, [])
    assert field.type("I asked Benj<wait><Tab>").text == f"I asked {NAME} "


def test_a_conversation_that_comes_late_brings_its_words_with_no_further_key(screen):
    field = screen().type("I asked Ben<1.0>")
    assert not is_offered(field, NAME)
    assert field.surround(messages=MESSAGE).type("<wait>").overlay[0] == f"Tab {NAME}"


def test_a_conversation_that_comes_late_does_not_bring_back_what_was_dismissed(screen):
    field = screen().type("I asked Be<wait><Esc>")
    assert (field.kept, field.surround(messages=MESSAGE).type("<1.0>").overlay) == (["Esc"], [])


@pytest.mark.parametrize("part", ["messages", "subject"])
def test_a_name_in_the_conversation_is_not_corrected_and_a_slip_in_it_is(screen, part):
    assert f"{NAME} →" in screen().type(f"I asked {NAME} <wait>").overlay[0]
    field = screen().surround(**{part: MESSAGE})
    assert "→" not in "".join(field.type(f"I asked {NAME} <wait>").overlay)
    assert field.type("and Bnejamen <wait>").overlay[0].endswith(f"→ {NAME}")


@pytest.mark.parametrize("parts", [{"subject": "Re: Invoice Recieved"}, {"messages": "Recieved it, thanks."}])
def test_a_misspelling_in_the_conversation_is_neither_suggested_nor_left_alone(screen, parts):
    field = screen().surround(**parts).type("I have reci<wait>")
    assert "ecieved" not in "".join(field.overlay)
    assert field.type("eved <wait>").overlay[0].endswith("→ received")


def test_a_name_that_the_user_has_misspelt_before_is_still_corrected(screen):
    field = screen().surround(earlier="We met on Wendesday in Phildelphia.\n")
    assert field.type("I like Phildelphia <wait>").overlay[0].endswith("→ Philadelphia")


def test_the_conversation_is_dropped_where_the_assistant_goes_off(screen):
    field = screen().surround(messages=MESSAGE)
    field.leave(Off.AWAY)
    field.report()
    assert not is_offered(field.type("I asked Benj<wait>"), NAME)


def test_nothing_of_the_conversation_is_learned(screen):
    field = screen(learning=True)
    for verb in ("ask", "tell", "call", "see"):
        field.surround(messages=f"Please {verb} Zorvanek.").type(f"I will {verb} him. ")
    field.leave()
    stored = "".join(field.model_set.store.export()).lower()
    assert "will" in stored
    assert "zorvanek" not in stored


def test_a_name_that_only_the_conversation_makes_right_is_not_learned(screen):
    field = screen(learning=True).surround(messages=MESSAGE)
    for verb in ("ask", "tell", "call", "see"):
        field.type(f"I will {verb} {NAME} today. ")
    field.leave()
    assert NAME.lower() not in "".join(field.model_set.store.export()).lower()


def test_the_first_word_of_a_line_takes_its_pick_key_and_tab_still_indents(screen):
    assert screen(CHORUS).type("<Enter><wait><Alt+1>").text == f"{CHORUS}\nThanks "
    assert screen(CHORUS).type("<Enter><wait><Tab>").text == f"{CHORUS}\n\t"


def test_in_the_default_style_the_first_word_of_a_line_waits_for_a_pause(screen):
    field = screen(CHORUS, style="adaptive").type("<Enter><wait>")
    assert field.overlay == []
    assert field.type("<0.5>").overlay[0] == "Alt+1 Thanks"


@pytest.mark.parametrize(("typed", "is_listed"), [(".", True), ("", False)], ids=["by Enter", "by a click"])
def test_a_paragraph_that_is_a_field_of_its_own_gets_its_first_word_only_after_typing(screen, typed, is_listed):
    field = screen("Thanks for the book").type(typed)
    field.field = "second"
    field.earlier_fields = ("first",)
    field.before = ""
    field.report()
    assert is_offered(field.surround(earlier=f"{CHORUS}\n").type("<wait>"), "Thanks") == is_listed


@pytest.mark.parametrize(
    ("keys", "ending"),
    [
        ("", "today? "),
        ("?", "today?"),
        ("!", "today!"),
        ("<Enter>", "today?\n"),
        (" I", "today? I"),
        (",<Alt+Z>", "tod,"),
    ],
)
def test_a_typed_mark_replaces_a_phrases_closing_mark(screen, keys, ending):
    earlier = "How are you today?\n" * 3 + "How are you "
    assert screen(earlier).type(f"tod<wait><Alt+Right><wait>{keys}").text == earlier + ending
