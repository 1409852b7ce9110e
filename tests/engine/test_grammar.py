"""Grammar while the user types: when it is checked, and how its fixes are shown and taken."""

import pytest

from assistant.correction.fix import WORD_KINDS
from assistant.engine.request_schedule import TYPING_PAUSE_S

PAUSE = f"<{TYPING_PAUSE_S + 0.1:.1f}>"


def fixes_on_show(field):
    return [item.text for item in field.items if "→" in item.text]


def test_grammar_waits_for_a_pause(screen):
    field = screen().type("It depends of the weather and ")
    assert fixes_on_show(field) == []
    assert fixes_on_show(field.type(PAUSE)) == ["of → on"]
    assert field.type("<1.0><Tab>").text == "It depends on the weather and "


def test_a_sentence_is_checked_once_it_has_ended(screen):
    field = screen().type("My neighbour has seven dog. ")
    assert fixes_on_show(field) == ["dog → dogs"]
    assert field.type("<wait><Tab>").text == "My neighbour has seven dogs. "


def test_the_last_words_of_an_unfinished_sentence_may_yet_be_right(screen):
    assert fixes_on_show(screen().type(f"My neighbour has seven dog {PAUSE}")) == []


def test_a_fix_stays_while_the_typist_goes_on(screen):
    assert fixes_on_show(screen().type(f"It depends of the cold {PAUSE}weather ")) == ["of → on"]


def test_a_fix_goes_once_its_sentence_is_erased_and_typed_otherwise(screen):
    field = screen().type("My neighbour has three dog. ")
    assert fixes_on_show(field) == ["dog → dogs"]
    field.type("<Backspace>" * len("three dog. ") + "a big dog ")
    assert fixes_on_show(field) == []


def test_several_fixes_are_taken_one_after_another(screen):
    field = screen().type("She is teacher and has seven dog. <wait><Tab><wait><Tab>")
    assert field.text == "She is a teacher and has seven dogs. "


def test_a_fix_that_is_turned_down_stays_away(screen):
    field = screen().type(f"It depends of the cold {PAUSE}<wait><Esc>weather. {PAUSE}")
    assert fixes_on_show(field) == []


def test_autocorrect_makes_no_fix_of_grammar(screen):
    field = screen(autocorrect=True).type(f"It depends of teh weather. {PAUSE}")
    assert field.text == "It depends of the weather. "
    assert fixes_on_show(field) == ["of → on"]


def test_text_that_was_there_before_is_left_alone(screen):
    assert fixes_on_show(screen("It depends of the weather").type(f" today. {PAUSE}")) == []


def test_saved_kinds_keep_the_grammar_check_off(screen):
    assert fixes_on_show(screen(fix_kinds=WORD_KINDS).type(f"It depends of the weather. {PAUSE}")) == []


def test_the_review_and_the_sentence_teach(screen):
    text = "We recieved it, but it depends of you."
    review = screen(text).type("<Alt+;>")
    assert [item.lessons for item in review.items] == [(), (), ("“Depend” takes “on”.",)]
    (sentence,) = screen(text).type("<Alt+.>").items
    assert sentence.lessons == ("“Depend” takes “on”.",)


def test_the_review_puts_a_space_between_two_sentences(screen):
    field = screen("It was very late.We went home.").type("<Alt+;><0.5><Tab>")
    assert field.text == "It was very late. We went home."


@pytest.mark.parametrize("text", ["I saw some thign in the garden today. ", "It is be cuase of the 2³ rule. "])
def test_a_sentence_is_checked_beside_fixes_of_words_that_overlap(screen, text):
    field = screen().type(f"{text}She has seven dog. ")
    assert fixes_on_show(field) == ["dog → dogs"]


def test_a_sentence_whose_check_was_cut_short_has_its_turn_later(screen):
    field = screen().type("She")
    field.worker_is_busy = True
    field.type(" has seven dog. I agree. We")
    field.worker_is_busy = False
    assert "1 fix" in field.type(" ").overlay[-1]
