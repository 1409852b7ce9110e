"""The engine's states, and a window that moves along the text while the user types."""

import pytest

from assistant.engine.engine import State
from assistant.engine.interruption import LONGEST_INTERRUPTION_S
from assistant.protocol.off import Off
from assistant.protocol.reports import EditEnded


@pytest.mark.parametrize(("landed", "state"), [(True, State.EDITED), (False, State.TYPING)])
def test_the_way_through_an_edit(screen, landed, state):
    field = screen().type("Thank you very mu<wait>")
    assert field.engine.state is State.TYPING
    field.helper_is_busy = True
    assert field.type("<Tab>").engine.state is State.EDITING
    field.engine.handle(EditEnded(landed))
    assert field.engine.state is state
    field.report()
    assert field.engine.state is State.TYPING
    field.leave()
    assert field.engine.state is State.OFF


def test_a_fix_and_its_undo_outlive_a_move_of_the_window(screen):
    start = "We walked along the river. " * 58
    field = screen(start).type("Thank you for teh ")
    assert field.window_start == 0
    field.type("nice gift that you sent <wait>")
    assert field.window_start > 0
    assert field.type("<Tab>").text == f"{start}Thank you for the nice gift that you sent "
    assert field.type("<Alt+Z>").text == f"{start}Thank you for teh nice gift that you sent "


@pytest.mark.parametrize(
    ("reason", "overlay"),
    [(Off.STOPPED, ["Tab tomorrow"]), (Off.UNREADABLE, ["Tab tomorrow"]), (Off.NO_FIELD, []), (Off.PASSWORD, [])],
)
def test_keys_that_were_typed_while_we_could_not_see_count_as_typing(screen, reason, overlay):
    field = screen().type("I will call you ")
    field.leave(reason)
    field.before += "tomo"
    field.report()
    assert field.overlay[:1] == overlay


def test_an_interruption_with_no_typing_brings_no_overlay(screen):
    field = screen().type("I will call you tomo")
    field.leave(Off.STOPPED)
    field.report()
    assert field.overlay == []


def test_what_was_pasted_during_an_interruption_is_not_autocorrected(screen):
    field = screen(autocorrect=True).type("See ")
    field.leave(Off.STOPPED)
    field.before += "teh pasted words "
    field.report()
    assert field.type("here ").text == "See teh pasted words here "


def test_a_long_interruption_ends_the_session(screen):
    field = screen().type("I will call you ")
    field.leave(Off.UNREADABLE)
    field.wait(LONGEST_INTERRUPTION_S + 1)
    field.before += "tomo"
    field.report()
    assert field.overlay == []


def test_a_key_that_we_did_not_see_takes_no_space_back(screen):
    field = screen().type("Thank you very mu<wait><Tab>")
    field.leave(Off.UNREADABLE)
    field.before += "- see"
    field.report()
    assert field.text == "Thank you very much - see"
