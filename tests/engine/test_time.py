"""The engine when an edit's answer is late or never comes, and when time passes in the middle of a step."""

from assistant.engine.engine import EDIT_TIMEOUT_S
from assistant.engine.overlay_state import SEEN_AFTER_S


def test_an_edit_that_is_never_answered_is_given_up(screen):
    field = screen()
    field.edit = lambda snapshot, edits: None
    field.type("Thank you very mu<wait><Tab>")
    del field.edit
    field.wait(EDIT_TIMEOUT_S)
    assert field.type("ch, and see you tomo<wait><Tab>").text == "Thank you very much, and see you tomorrow "


def test_an_item_whose_time_comes_just_after_a_step_still_gets_its_key(screen):
    field = screen().type("I will call you tomo")
    field.now += 2 * SEEN_AFTER_S  # Between the step, and the question of when the next one is due.
    assert field.type("<0.0><Tab>").text == "I will call you tomorrow "


def test_a_shortcut_that_comes_during_an_edit_acts_after_it(screen):
    field = screen().type("Thank you very mu<wait>")
    field.helper_is_busy = True
    field.type("<Tab><Alt+.>")
    field.helper_is_busy = False
    assert field.type("<wait>").overlay[0].startswith("No spelling errors")


def test_the_pause_key_does_not_wait_for_an_edit(screen):
    field = screen().type("Thank you very mu<wait>")
    field.helper_is_busy = True
    assert field.type("<Tab><Alt+Super+P>").status == "Paused"
